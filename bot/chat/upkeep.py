"""Keeping things in Discord in step with a server's tables, and warning its moderators when that fails."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping

import discord

from bot.chat.client import ChatClient
from bot.chat.posting import can_post as can_post
from bot.chat.warnings import warn_moderators as warn_moderators
from bot.core.context import Core

# Writes within this time of the first become one update.
BURST_SECONDS = 10
# The command line is another process, so its writes wake nothing here.
POLL_SECONDS = 30
# Decay moves with no write at all.
RECHECK_SECONDS = 10 * 60
RETRY_SECONDS = 2 * 60

log = logging.getLogger(__name__)


class Rounds:
    """Visits a server when its revision has changed, or when the last visit asked to be repeated by now.

    `revisions` names the servers to watch. `visit` returns the seconds until it is needed again.
    """

    def __init__(
        self,
        bot: ChatClient,
        revisions: Callable[[Core], Awaitable[Mapping[int, object]]],
        visit: Callable[[discord.Guild], Awaitable[float]],
    ) -> None:
        self._bot, self._revisions, self._visit = bot, revisions, visit
        self._visited: dict[int, tuple[object, float]] = {}
        self.locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A command holds its server's lock to keep the rounds away."""
        bot.jobs.add(self._make_round, after_commit=BURST_SECONDS)

    def visit_soon(self, guild_id: int) -> None:
        self._visited.pop(guild_id, None)

    async def _make_round(self) -> float | None:
        core = self._bot.core
        revisions = await self._revisions(core)
        next_round = core.now() + float(POLL_SECONDS)
        for guild_id, revision in revisions.items():
            guild, lock = self._bot.get_guild(guild_id), self.locks[guild_id]
            seen, due = self._visited.get(guild_id, (None, 0))
            if guild is None or guild.unavailable or lock.locked() or (seen == revision and core.now() < due):
                continue
            async with lock:
                due = core.now() + await self._try_visit(guild)
            self._visited[guild_id] = (revision, due)
            next_round = min(next_round, due)
        return next_round if revisions else None

    async def _try_visit(self, guild: discord.Guild) -> float:
        try:
            return await self._visit(guild)
        except Exception:
            # One server's fault must not stop the others' upkeep.
            log.exception("Upkeep of server %d failed", guild.id)
            return RETRY_SECONDS
