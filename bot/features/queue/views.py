"""Queues and games as their messages show them, and which of those messages have fallen behind."""

from dataclasses import dataclass

from bot.core.context import Core
from bot.features.queue import figures, waiting
from bot.features.queue.figures import Lineup, Rated
from bot.features.queue.flow import next_phase
from storage.queue import queue_games, queues
from storage.queue.queue_games import Game
from storage.queue.queues import Panel, Queue


@dataclass(frozen=True, slots=True)
class QueueView:
    queue: Queue
    revision: int
    players: list[Rated]
    live_games: int


async def show(core: Core, guild_id: int, queue_id: int) -> QueueView:
    async with core.db.read() as db:
        queue = await waiting.get(db, guild_id, queue_id)
        players = [entry.player for entry in await queues.waiting(db, queue.id)]
        rated = await figures.rated(db, queue, players, core.now())
        live_games = await queue_games.count_live(db, queue.id)
        return QueueView(queue, await queues.revision(db, queue.id), rated, live_games)


async def stale_panels(core: Core, guild_id: int) -> list[Panel]:
    return await queues.stale_panels(core.db.quick, guild_id)


async def stale_games(core: Core, guild_id: int) -> list[tuple[Game, list[Lineup]]]:
    """A game that is about to move on is left until it has."""
    async with core.db.read() as db:
        games = await queue_games.of_guild(db, guild_id)
        stale = [game for game in games if game.drawn < game.revision and next_phase(game, core.now()) is game.phase]
        return [(game, await figures.lineups(db, game, core.now())) for game in stale]


async def note_panel(core: Core, panel: Panel, drawn: int) -> int | None:
    """Returns the message that it takes the place of."""
    async with core.db.write() as db:
        return await queues.put_panel(db, panel, drawn)


async def forget_panel(core: Core, panel: Panel) -> None:
    async with core.db.write() as db:
        await queues.drop_panel(db, panel)


async def note_game(core: Core, game: Game) -> None:
    async with core.db.write() as db:
        await queue_games.note_messages(db, game)


async def mark_stale(core: Core, game: Game) -> None:
    async with core.db.write() as db:
        await queue_games.touch(db, game.id)


async def game(core: Core, earlier: Game) -> Game:
    """The same game as it is now, or as it was if it has been cleared away."""
    return await queue_games.get(core.db.quick, earlier.queue.ladder.guild_id, earlier.id) or earlier
