"""`/queue`, and the buttons that join and leave one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Access, Call, Reply, command, reach, route
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names
from bot.features.matches.result import MAX_LOBBY, MAX_TEAM
from bot.features.queue import Phase, flow, views, waiting
from bot.features.queue.waiting import InGameError, Wish
from bot.i18n import _, join, raw
from cogs.queue.display import Display, game_link
from cogs.queue.game_card import call_off_button
from cogs.queue.panel import queue_name
from cogs.queue.routes import Press

TeamSize = Range[int, 1, MAX_TEAM]
LobbySize = Range[int, 2, MAX_LOBBY]

_which_queue = app_commands.describe(
    ladder=WHICH_LADDER,
    team_size="Players a side: 1 for 1v1, 5 for 5v5. If left out, the ladder's usual",
    lobby_size="Players in an Auto Chess lobby. If left out, the ladder's usual",
)


class Queues(commands.GroupCog, group_name="queue"):
    """Find a pick-up game."""

    @command(Access.PLAYER)
    @_which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def join(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Wait for a game. When the queue fills, you get a ping and even teams."""
        reach.require_view(call.interaction)
        wish = Wish(ladder, team_size, lobby_size)
        await call.defer()
        await _join(call, (await waiting.choose(call.core, call.actor, wish)).id)

    @command(Access.PLAYER)
    @app_commands.describe(ladder="Only this ladder")
    @app_commands.autocomplete(ladder=ladder_names)
    async def leave(self, call: Call, ladder: LadderName | None = None) -> None:
        """Stop waiting for a game."""
        await call.defer(private=True)
        async with _pointing_to_the_game(call):
            left = await waiting.leave(call.core, call.actor, call.person, ladder=ladder)
            await call.whisper(_("You have left the queue: {queues}.", queues=join(", ", map(queue_name, left))))
            await Display.of(call).refresh()

    @command(Access.PLAYER)
    @_which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def show(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Post a queue's panel: who is waiting, with buttons to join and leave."""
        reach.require_view(call.interaction)
        wish = Wish(ladder, team_size, lobby_size)
        await call.defer()
        await flow.catch_up(call.core, call.guild.id)
        await Display.of(call).place_panel(call, (await waiting.choose(call.core, call.actor, wish)).id)


@route(Press.JOIN, Access.PLAYER)
async def join_from_panel(call: Call, queue_id: int) -> None:
    reach.require_view(call.interaction)
    await call.defer_update()
    await _join(call, queue_id, clicked=True)


@route(Press.REJOIN, Access.PLAYER)
async def join_again(call: Call, queue_id: int) -> None:
    reach.require_view(call.interaction)
    await call.defer_update()
    await _join(call, queue_id)


@route(Press.LEAVE, Access.PLAYER)
async def leave_from_panel(call: Call, queue_id: int) -> None:
    await call.defer_update()
    async with _pointing_to_the_game(call):
        await waiting.leave(call.core, call.actor, call.person, queue_id=queue_id)
        await Display.of(call).place_panel(call, queue_id, clicked=True)


async def _join(call: Call, queue_id: int, *, clicked: bool = False) -> None:
    async with _pointing_to_the_game(call):
        was_waiting = await waiting.join(call.core, call.actor, call.person, queue_id)
        await Display.of(call).place_panel(call, queue_id, clicked=clicked)
        if was_waiting and clicked:
            await call.aside(_("You keep your place for another {minutes} min.", minutes=flow.WAIT_MINUTES))


@asynccontextmanager
async def _pointing_to_the_game(call: Call) -> AsyncIterator[None]:
    """Someone whom a game holds gets a link to its card, which is posted again if it was deleted."""
    try:
        yield
    except InGameError as held:
        await views.mark_stale(call.core, held.game)
        await Display(call.bot, call.guild.id).refresh()
        game = await views.game(call.core, held.game)
        refusal = join(" ", [raw("⚠️ {cause}", cause=held.text), game_link(game)])
        await call.aside(Reply(refusal, controls=[call_off_button(game)] * (game.phase is Phase.PLAYING)))
