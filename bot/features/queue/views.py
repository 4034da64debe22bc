"""Queues as their panels show them, and where those panels are."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.context import Core
from bot.features.games import figures
from bot.features.games.figures import Rated
from bot.features.queue import aftermath, filling, flow, no_shows, settings, waiting
from bot.features.queue.settings import QueueSettings
from bot.scoring.teams.gathering import Lack
from storage import outbox, players
from storage.games import Game
from storage.players import Player
from storage.queue import queue_games, queues
from storage.queue.queues import Panel, Queue


@dataclass(frozen=True, slots=True)
class QueueView:
    queue: Queue
    players: list[Rated]
    live_games: list[Game]
    short_start: filling.ShortStart | None
    settings: QueueSettings
    is_paused: bool
    line: filling.Line
    lack: Lack


async def show(core: Core, guild_id: int, queue_id: int) -> QueueView:
    async with core.db.read() as db:
        queue = await waiting.get(db, guild_id, queue_id)
        in_line = await queues.waiting(db, queue.id)
        rated = await figures.rated(db, queue.ladder, [entry.player for entry in in_line], core.now())
        line = await filling.line_of(db, queue, in_line)
        return QueueView(
            queue,
            rated,
            await queue_games.live_in(db, queue),
            await filling.short_start(db, queue, in_line),
            line.terms,
            await queues.is_paused(db, queue.id),
            line,
            await filling.lack(line),
        )


async def queue_of(core: Core, game: Game) -> Queue:
    return await queue_games.queue_of(core.db.quick, game)


async def terms_of(core: Core, game: Game) -> QueueSettings:
    return await settings.of_game(core.db.quick, game)


async def no_show_minutes(core: Core, game: Game) -> int:
    """The least that missing its ready check costs."""
    return (await terms_of(core, game)).no_show_minutes * await no_shows.are_counted(core.db.quick, game)


async def is_silent(core: Core, game: Game) -> bool:
    """Whether its ready check leaves the ping to `flow.LATE_PING`."""
    return await outbox.get(core.db.quick, flow.LATE_PING.key(game.guild_id, game.id)) is not None


async def cardless_games(core: Core, guild_id: int) -> list[Game]:
    return [game for game in await queue_games.live(core.db.quick, guild_id) if game.card_id is None]


async def still_out(core: Core, guild_id: int, player_ids: Sequence[int]) -> list[Player]:
    """Those of these members who are in no queue or game."""
    async with core.db.read() as db:
        back = {entry.player.id for entry in await queues.entries_of(db, player_ids)}
        out = [each for each in player_ids if each not in back and not await queue_games.holding(db, [each])]
        return [player for player in (await players.by_ids(db, guild_id, out)).values() if not player.is_guest]


async def find(core: Core, guild_id: int, queue_id: int) -> Queue | None:
    return await queues.get(core.db.quick, guild_id, queue_id)


async def find_panel(core: Core, queue_id: int, channel_id: int) -> Panel | None:
    return await queues.panel(core.db.quick, queue_id, channel_id)


async def note_panel(core: Core, panel: Panel, shown: QueueView) -> Panel | None:
    """Returns the one that it takes the place of."""
    earlier = await find_panel(core, panel.queue_id, panel.channel_id)
    if earlier == panel:
        return None
    async with core.db.write() as db:
        await queues.put_panel(db, panel)
        await aftermath.FOOT.cancel(db, shown.queue.ladder.guild_id, (panel.queue_id, panel.channel_id))
    # A channel's first panel hears of no change that came while it was being sent.
    if earlier is None and await show(core, shown.queue.ladder.guild_id, panel.queue_id) != shown:
        await redraw_panels(core, shown.queue)
    return earlier


async def forget_panel(core: Core, panel: Panel) -> None:
    async with core.db.write() as db:
        await queues.drop_panel(db, panel)


async def redraw_panels(core: Core, queue: Queue) -> None:
    async with core.db.write() as db:
        await flow.redraw_panels(db, queue)
