"""Hears from Discord whenever what the bot may do on a server, or the server's language, may have changed."""

from collections.abc import Awaitable, Callable

import discord
from discord.abc import GuildChannel

from bot.chat.client import ChatClient
from bot.core.context import Core

Review = Callable[[Core, int], Awaitable[None]]


def on_guild_seen(bot: ChatClient, review: Review) -> None:
    """When a server comes into view, since nobody tells of what changed while the bot was away."""

    # These shards' servers are reviewed once all have arrived, one at a time rather than a thousand at once.
    starting: set[int] = set()

    async def of_guild(guild: discord.Guild) -> None:
        if guild.shard_id not in starting:
            await review(bot.core, guild.id)

    async def on_shard_connect(shard_id: int) -> None:
        starting.add(shard_id)

    async def on_shard_ready(shard_id: int) -> None:
        starting.discard(shard_id)
        for guild in [each for each in bot.guilds if each.shard_id == shard_id]:
            await review(bot.core, guild.id)

    bot.add_listener(on_shard_connect)
    bot.add_listener(on_shard_ready)
    for event in ("available", "join"):
        bot.add_listener(of_guild, f"on_guild_{event}")


def on_guild_change(bot: ChatClient, review: Review) -> None:
    """Also when a server comes into view."""

    async def of_guild(guild: discord.Guild, *_after: object) -> None:
        await review(bot.core, guild.id)

    async def of_part(part: discord.Role | GuildChannel, *_after: object) -> None:
        await of_guild(part.guild)

    async def on_guild_channel_update(before: GuildChannel, after: GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            await of_guild(after.guild)

    async def on_member_update(_before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await of_guild(after.guild)

    on_guild_seen(bot, review)
    bot.add_listener(of_guild, "on_guild_update")
    for event in ("role_update", "role_delete", "channel_create", "channel_delete"):
        bot.add_listener(of_part, f"on_guild_{event}")
    for listener in (on_guild_channel_update, on_member_update):
        bot.add_listener(listener)
