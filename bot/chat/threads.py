"""The threads that the bot makes for games. It reopens and archives no others."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.client import ChatClient
from bot.core.rooms import ARCHIVE, ARCHIVE_SECONDS


def is_own(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.owner_id == channel.guild.me.id


def home_of(channel: object) -> int | None:
    """The channel that a game's thread is in, or None for any other place."""
    return channel.parent_id if isinstance(channel, discord.Thread) and is_own(channel) else None


async def reopen(bot: ChatClient, guild_id: int, found: Mapping[str, Any]) -> bool:
    """For a channel as Discord describes it. Returns whether it is a thread of the bot's, and now open.

    An archived thread takes no edit and no deletion. It is archived again afterwards.
    """
    state = found.get("thread_metadata", {})
    is_ours = bot.user is not None and (found.get("guild_id"), found.get("owner_id")) == (
        str(guild_id),
        str(bot.user.id),
    )
    if not is_ours or state.get("locked"):
        return False
    if state.get("archived"):
        async with bot.core.db.write() as db:
            await ARCHIVE.add(db, guild_id, int(found["id"]), bot.core.now() + ARCHIVE_SECONDS)
        await bot.http.edit_channel(found["id"], archived=False)
    return True
