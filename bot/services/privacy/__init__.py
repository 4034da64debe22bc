"""What a person can do about their own data: take a copy, hide from the boards, or have it deleted."""

from bot.services.privacy.choices import accounts, export
from bot.services.privacy.deleting import delete_member, delete_player
from bot.services.privacy.hiding import set_hidden
from bot.services.privacy.record import list_path
from bot.services.privacy.restoring import keep_list, reapply, reapply_to_server

__all__ = [
    "accounts",
    "delete_member",
    "delete_player",
    "export",
    "keep_list",
    "list_path",
    "reapply",
    "reapply_to_server",
    "set_hidden",
]
