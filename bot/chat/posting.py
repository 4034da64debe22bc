"""Messages that the bot posts, edits and deletes by itself, in the server's language and never outside that server."""

from contextlib import suppress
from types import SimpleNamespace
from typing import cast

import aiohttp
import discord

from bot.chat.client import ChatClient
from bot.chat.compose import Composed, compose
from bot.chat.reply import Reply
from bot.core import guilds
from bot.i18n import DEFAULT_LANGUAGE, language_of

UNKNOWN_CHANNEL = 10003


async def server_language(bot: ChatClient, guild_id: int) -> str:
    guild = bot.get_guild(guild_id)
    chosen = (await guilds.settings(bot.core, guild_id)).language
    return chosen or (language_of(guild.preferred_locale.value) if guild else DEFAULT_LANGUAGE)


def permissions_in(bot: ChatClient, guild_id: int, channel_id: int) -> discord.Permissions:
    """A channel that is not cached, such as an archived thread, is given the benefit of the doubt."""
    guild = bot.get_guild(guild_id)
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    return channel.permissions_for(guild.me) if guild and channel else discord.Permissions.all()


async def post(bot: ChatClient, guild_id: int, channel_id: int, reply: Reply) -> int:
    """Returns the message's id, or raises `discord.HTTPException`."""
    channel = await _own_channel(bot, guild_id, channel_id)
    message = await _compose(bot, guild_id, channel_id, reply)
    return (await channel.send(**message.to_send())).id


async def edit(bot: ChatClient, guild_id: int, channel_id: int, message_id: int, reply: Reply) -> None:
    channel = await _own_channel(bot, guild_id, channel_id)
    message = await _compose(bot, guild_id, channel_id, reply)
    await channel.get_partial_message(message_id).edit(**message.to_edit())


async def delete(bot: ChatClient, guild_id: int, channel_id: int, message_id: int) -> None:
    """A message that is gone already, or out of reach, is no error."""
    with suppress(discord.HTTPException):
        await (await _own_channel(bot, guild_id, channel_id)).get_partial_message(message_id).delete()


async def _own_channel(bot: ChatClient, guild_id: int, channel_id: int) -> discord.PartialMessageable:
    """Discord takes a channel's id alone, so a stored one is checked here. Another server's counts as deleted."""
    guild = bot.get_guild(guild_id)
    if not (guild and guild.get_channel_or_thread(channel_id)):
        # Archived threads are not cached.
        found = await bot.http.get_channel(channel_id)
        if found.get("guild_id") != str(guild_id):
            response = cast("aiohttp.ClientResponse", SimpleNamespace(status=404, reason="Not Found"))
            raise discord.NotFound(response, {"code": UNKNOWN_CHANNEL, "message": "The channel is in another server"})
    return bot.get_partial_messageable(channel_id)


async def _compose(bot: ChatClient, guild_id: int, channel_id: int, reply: Reply) -> Composed:
    language = await server_language(bot, guild_id)
    return await compose(reply, language, bot.renderer, permissions_in(bot, guild_id, channel_id))
