"""Fetches what users attach to commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat import Call
from bot.errors import UserError
from bot.i18n import _


@asynccontextmanager
async def received(call: Call, *files: discord.Attachment) -> AsyncIterator[list[bytes]]:
    """The files' contents, in the user's turn. That comes first, as they wait for a worker in the bot's own memory."""
    with call.core.workers.turn(call.actor.discord_id, holding=sum(file.size for file in files)):
        yield [await _download(file) for file in files]


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise UserError(_("Discord would not hand over {name}. Attach it again.", name=file.filename)) from None
