"""Fetches what users attach to commands."""

import discord

from bot.errors import UserError
from bot.i18n import _


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise UserError(_("Discord would not hand over {name}. Attach it again.", name=file.filename)) from None
