"""What a person can do about their own data: take a copy, hide from the boards, or have it deleted."""

from bot.services.privacy.choices import accounts, export, set_hidden
from bot.services.privacy.erasure import delete_member, delete_player

__all__ = ["accounts", "delete_member", "delete_player", "export", "set_hidden"]
