"""Keeps track of which servers the bot is in, so that the data of those it has left is deleted in time."""

import asyncio

import discord
from discord.ext import commands

from bot.client import Ladderkeep
from bot.services import retention

OFFLINE_RETRY_SECONDS = 3600


class Retention(commands.Cog):
    """Absence counts only while every shard is connected. A server in an outage stays in the cache, so is present."""

    def __init__(self, bot: Ladderkeep) -> None:
        self._bot = bot
        self._cached_at_disconnect: dict[int, list[discord.Guild]] = {}
        self._left_unseen: dict[int, discord.Guild] = {}
        self._roll_call = asyncio.Lock()

    async def keep_up(self) -> int | None:
        core = self._bot.core
        if await self._take_roll():
            deadline = await retention.delete_overdue(core)
        else:
            deadline = core.now() + OFFLINE_RETRY_SECONDS
        return min(filter(None, [deadline, await retention.compact_if_due(core)]), default=None)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._cached_at_disconnect[shard_id] = [guild for guild in self._bot.guilds if guild.shard_id == shard_id]

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._cached_at_disconnect.pop(shard_id, None)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replaces each server that it lists. discord.py never drops those that it does not."""
        for guild in self._cached_at_disconnect.pop(shard_id, []):
            if self._bot.get_guild(guild.id) is guild:
                self._left_unseen[guild.id] = guild
        await self._take_roll()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_membership_change(self, guild: discord.Guild) -> None:
        self._left_unseen.pop(guild.id, None)
        await self._take_roll()

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._left_unseen.pop(guild.id, None)

    @commands.Cog.listener()
    async def on_shard_ready(self, _shard_id: int) -> None:
        """An invitation in a session's first seconds brings no `on_guild_join`."""
        await self._take_roll()

    async def _take_roll(self) -> bool:
        async with self._roll_call:
            if self._cached_at_disconnect or not self._bot.is_ready():
                return False
            present = {guild.id for guild in self._bot.guilds if self._left_unseen.get(guild.id) is not guild}
            await retention.take_roll(self._bot.core, present)
            return True


async def setup(bot: Ladderkeep) -> None:
    cog = Retention(bot)
    await bot.add_cog(cog)
    bot.jobs.add(cog.keep_up, after_commit=60)
