"""What the handlers of rooms work with: a server, and a share of Discord's rate limit."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.chat import warnings
from bot.chat.client import ChatClient
from bot.chat.deliveries import Handler
from bot.core.context import Core
from bot.i18n import Text

# Requests in a second. Discord allows the whole bot 50, and a game's start also takes a few that are not counted here.
SERVER_RATE = 15
TOTAL_RATE = 25


class BusyError(Exception):
    """This second's share is spent."""


class Pace:
    """Waiting is left to the outbox, so that a server's other rows, and other servers, get their turns."""

    def __init__(self) -> None:
        self._spent: deque[tuple[float, int]] = deque()

    def take(self, guild_id: int, now: float, requests: int) -> None:
        while self._spent and abs(now - self._spent[0][0]) >= 1:
            self._spent.popleft()
        own = sum(spender == guild_id for _moment, spender in self._spent)
        if own + requests > SERVER_RATE or len(self._spent) + requests > TOTAL_RATE:
            raise BusyError
        self._spent.extend([(now, guild_id)] * requests)


@dataclass(frozen=True)
class Site:
    bot: ChatClient
    guild: discord.Guild
    pace: Pace

    @property
    def core(self) -> Core:
        return self.bot.core

    def spend(self, requests: int = 1) -> None:
        """Call it before they are made."""
        self.pace.take(self.guild.id, self.core.clock().timestamp(), requests)

    async def warn(self, trouble: str, home_id: int, warning: Text) -> None:
        await warnings.warn_once(self.bot, self.guild, (f"rooms.{trouble}", home_id), warning, nearby=home_id)


def on_site(pace: Pace, work: Callable[[Site, int], Awaitable[int | None]]) -> Handler[int]:
    async def handler(bot: ChatClient, guild_id: int, subject: int) -> int | None:
        guild = bot.joined(guild_id)
        try:
            return await work(Site(bot, guild, pace), subject) if guild else bot.core.now() + 1
        except BusyError:
            return bot.core.now() + 1

    return handler
