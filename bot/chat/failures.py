"""Which of Discord's refusals are worth another try."""

import discord

_TOO_MANY_OLD_EDITS = 30046


def will_pass(error: discord.HTTPException) -> bool:
    """Unlike a deleted message, a lost permission or an archived thread."""
    return error.status >= 500 or error.status == 429 or error.code == _TOO_MANY_OLD_EDITS
