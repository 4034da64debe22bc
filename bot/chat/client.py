"""What every answer and post needs of the bot."""

import asyncio
from collections.abc import MutableMapping
from typing import Any

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.chat.access import Cooldowns
from bot.chat.arrivals import Arrivals
from bot.chat.controls import MAX_PROMPTS, PROMPT_SECONDS, Prompt, Route
from bot.chat.deliveries import Deliveries
from bot.core.context import Core
from bot.drawing.renderer import Renderer
from bot.errors import UserError
from bot.i18n import _

MAX_IN_FLIGHT = 1000


class ChatClient(commands.AutoShardedBot):
    def __init__(self, core: Core, **options: Any) -> None:
        super().__init__(**options)
        self.core = core
        self.renderer = Renderer()
        self.prompts: MutableMapping[int, Prompt] = TTLCache(MAX_PROMPTS, PROMPT_SECONDS, timer=core.now)
        self.routes: dict[str, Route] = {}
        self.outbox = Deliveries()
        self.arrivals = Arrivals()
        self.left_unseen: dict[int, discord.Guild] = {}
        """Servers that removed the bot between two sessions, which discord.py keeps in its cache."""
        self._cooldowns = Cooldowns()
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._stopping = False

    def add_route(self, route: Route) -> None:
        if self.routes.setdefault(route.name, route) is not route:
            raise ValueError(f"two routes are called {route.name}")

    def joined(self, guild_id: int) -> discord.Guild | None:
        """The server, if the bot is in it."""
        guild = self.get_guild(guild_id)
        return None if self.left_unseen.get(guild_id) is guild else guild

    def channel_in(self, guild_id: int, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
        """If it is cached. Never ask `get_channel`, which searches every server."""
        guild = self.get_guild(guild_id)
        return guild.get_channel_or_thread(channel_id) if guild else None

    def admit(self, user_id: int) -> None:
        """Count the current task as work that a shutdown waits for, unless it has to be refused."""
        if self._stopping:
            raise UserError(_("The bot is restarting. Try again in a moment."))
        if not self.arrivals.note() or len(self._in_flight) >= MAX_IN_FLIGHT:
            raise UserError(_("The bot is very busy right now, so nothing was done. Try again in a few seconds."))
        self._cooldowns.spend(user_id, self.core.clock().timestamp())
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
