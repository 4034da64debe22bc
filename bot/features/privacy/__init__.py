"""What a person can do about their own data: take a copy, hide from the boards, or have it deleted."""

from bot.features.privacy.choices import accounts, export
from bot.features.privacy.deleting import delete_member, delete_player
from bot.features.privacy.hiding import set_hidden
from bot.features.privacy.record import LIST, list_path
from bot.features.privacy.restoring import check_list, keep_list, reapply, reapply_to_attached, reapply_to_server
from bot.features.privacy.withdrawals import note_nickname, set_named, withdraw

__all__ = [
    "LIST",
    "accounts",
    "check_list",
    "delete_member",
    "delete_player",
    "export",
    "keep_list",
    "list_path",
    "note_nickname",
    "reapply",
    "reapply_to_attached",
    "reapply_to_server",
    "set_hidden",
    "set_named",
    "withdraw",
]
