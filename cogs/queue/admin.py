"""`/queue-admin`."""

from collections.abc import Awaitable, Callable

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.asking import asking
from bot.chat.options import LadderName, ladder_names
from bot.chat.panel import Panel
from bot.chat.panel_card import Configuration
from bot.features.queue import Queue, configuring, settings, waiting
from bot.features.queue.names import queue_name
from bot.features.queue.waiting import QueueOptions
from bot.questions import Answers
from bot.scoring.settings import Values
from cogs.queue.commands import LobbySize, TeamSize, which_queue


class QueueAdmin(commands.GroupCog, group_name="queue-admin"):
    """Set up and run pick-up queues."""

    @command(Access.MODERATOR)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def settings(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """See and change how a queue works: who may join, teams, timers, results and more."""
        await _with_queue(call, QueueOptions(ladder, team_size, lobby_size), _show_settings)


async def _with_queue(call: Call, options: QueueOptions, then: Callable[[Call, Queue], Awaitable[None]]) -> None:
    async def attempt(call: Call, answers: Answers) -> None:
        await call.defer(private=True)
        await then(call, await waiting.choose(call.core, call.actor, options, answers))

    await asking(call, attempt)


async def _show_settings(call: Call, queue: Queue) -> None:
    async def read(call: Call) -> Configuration:
        present, values = await configuring.current(call.core, call.guild.id, queue.id)
        return Configuration(call.say(queue_name(present)), settings.offered(present), values)

    async def save(call: Call, values: Values) -> Values:
        return await configuring.change(call.core, call.actor, queue.id, values)

    await Panel(read, save).show(call)
