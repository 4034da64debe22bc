"""What happens by itself: queues fill, games start, and whatever is left unanswered runs out.

Every use case settles its server first, so the outcome never depends on when the timer last ran.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil

from bot.core import games, pings, rooms
from bot.core.context import Core
from bot.core.outbox import Topic
from bot.features.games.views import still_in
from bot.features.queue import aftermath, drafting, filling, settings, squads
from bot.scoring.ratings.decay import DAY
from storage.engine.database import Writer
from storage.games import LIVE, Answer, Game, Phase
from storage.matches import Status
from storage.queue import queue_games, queues
from storage.queue.queues import Entry, Queue

# For how long **Play again**, or a vote to start short-handed, stands for **Ready**.
EAGER_MINUTES = 10
# How long a game that is over is kept, so that its card can still be drawn.
KEPT_SECONDS = DAY
# After a long stop, nobody wants to be woken with the news that their wait ran out.
NOTICE_SECONDS = 15 * 60
# How long a ready check stays silent when one of its players keeps backing out of them.
LATE_PING_SECONDS = 2 * 60

OWNER = "queue"
GAME_CARD = games.card_topic(OWNER)
TIMER = Topic[int]("queue.timer", needs_discord=False)
PANEL = Topic[tuple[int, int]]("queue.panel", gather_seconds=0)
"""By queue and channel."""
LATE_PING = Topic[int]("queue.late_ping")
"""By the id of a game whose ready check was posted without a ping."""
TIMED_OUT = Topic[tuple[int, ...]]("queue.timed_out", gather_seconds=0)
"""By queue, channel, the moment after which it is no longer news, and then the players."""


def votes_to_call_off(game: Game) -> int:
    return ceil(len(game.seats) / 2)


async def settle(db: Writer, guild_id: int, now: int) -> None:
    if (due_at := await _settle(db, guild_id, now)) is not None:
        await TIMER.add(db, guild_id, 0, due_at)


async def settle_now(core: Core, guild_id: int) -> None:
    async with core.db.write() as db:
        await settle(db, guild_id, core.now())


async def catch_up(core: Core, guild_id: int) -> int | None:
    """Returns when something next runs out."""
    async with core.db.write() as db:
        await queue_games.clear_away(db, guild_id, core.now() - KEPT_SECONDS)
        return await _settle(db, guild_id, core.now())


async def review(core: Core, guild_id: int, player_id: int) -> None:
    """After a change that may put someone out of a queue. It shows where that player does, or with 0 anywhere."""
    async with core.db.write() as db:
        await settle(db, guild_id, core.now())
        if player_id:
            await _redraw_showing(db, guild_id, [player_id])
        else:
            await PANEL.add_all(db, guild_id, await queues.panel_places(db, guild_id))
            await GAME_CARD.add_all(db, guild_id, [game.id for game in await queue_games.live(db, guild_id)])


async def hear(db: Writer, game: Game, now: int) -> None:
    """A place frees its player, and a report all of them.

    If the report is withdrawn the game goes on, unless someone who has no place in it has moved on.
    """
    if game.phase is Phase.PLAYING:
        await _hold_those_left(db, game)
    if game.phase is not Phase.REPORTED or game.match is None:
        return
    if game.match.status is not Status.WITHDRAWN:
        await aftermath.reported(db, game)
        if await queue_games.release(db, game):
            await redraw_panels(db, queue := await queue_games.queue_of(db, game))
            await aftermath.ended(db, game, queue, Phase.REPORTED, now)
        if game.match.status in (Status.CONFIRMED, Status.VOID):
            # Its players may have queued again, with the ratings that they had before.
            await _redraw_showing(db, game.guild_id, game.player_ids)
    elif _is_broken(game) or game.is_overdue(now) or await _moved_on(db, game):
        await end(db, game, Phase.WITHDRAWN, now)
    else:
        await games.move(db, game, Phase.PLAYING, game.deadline)
        await _hold_those_left(db, game)
        await redraw_panels(db, await queue_games.queue_of(db, game))
        await TIMER.add(db, game.guild_id, 0, game.deadline or now)


async def end(db: Writer, game: Game, phase: Phase, now: int) -> None:
    queue = await queue_games.queue_of(db, game)
    await games.move(db, game, phase, deadline=now)
    await queue_games.release(db, game)
    await redraw_panels(db, queue)
    await aftermath.ended(db, game, queue, phase, now)
    if game.phase is Phase.CHECKING or phase is Phase.CALLED_OFF:
        for player in game.answered(Answer.OUT):
            await pings.wasted(db, game.guild_id, player.id, now)
    if game.phase is Phase.CHECKING or phase is Phase.DECLINED:
        keeps_place = [Answer.READY] if phase is Phase.UNANSWERED else [Answer.READY, None]
        # From the deadline, so that a check that ran out while the bot was down starts no fresh wait.
        expires_at = min(now, game.deadline or now) + (await settings.of_queue(db, queue)).wait_minutes * 60
        home_id = await rooms.home_of(db, game)
        for seat in reversed(game.seats):
            if seat.answer in keeps_place:
                await queues.enter(db, Entry(queue, seat.player, home_id, expires_at), in_front=True)


async def take_out(db: Writer, entries: Sequence[Entry]) -> None:
    await queues.remove(db, entries)
    for queue in {entry.queue for entry in entries}:
        await redraw_panels(db, queue)


async def redraw_panels(db: Writer, queue: Queue) -> None:
    guild_id = queue.ladder.guild_id
    await PANEL.add_all(db, guild_id, await queues.panel_places(db, guild_id, queue.id))


async def _redraw_showing(db: Writer, guild_id: int, player_ids: Sequence[int]) -> None:
    for queue in {entry.queue for entry in await queues.entries_of(db, player_ids)}:
        await redraw_panels(db, queue)
    await GAME_CARD.add_all(db, guild_id, [game.id for game in await queue_games.seating(db, player_ids)])


async def _settle(db: Writer, guild_id: int, now: int) -> int | None:
    for game in await queue_games.live(db, guild_id):
        phase = _next_phase(game, now)
        if phase not in LIVE:
            await end(db, game, phase, now)
        elif phase is not game.phase:
            await drafting.begin(db, game, now)
        elif phase is Phase.DRAFTING and game.is_overdue(now):
            await drafting.run_out(db, game, now)
    lapsed = await queues.lapsed(db, guild_id, now)
    await take_out(db, lapsed)
    await take_out(db, await filling.stragglers(db, guild_id, now))
    await _tell(db, guild_id, [entry for entry in lapsed if now - NOTICE_SECONDS < entry.expires_at <= now], now)
    for queue in await queues.in_use(db, guild_id, None):
        await _fill(db, queue, now)
    deadlines = [await queues.next_expiry(db, guild_id), await queue_games.next_deadline(db, guild_id, KEPT_SECONDS)]
    return min(filter(None, deadlines), default=None)


def _next_phase(game: Game, now: int) -> Phase:
    out = len(game.answered(Answer.OUT))
    match game.phase:
        case Phase.CHECKING if game.is_overdue(now):
            return Phase.UNANSWERED
        case Phase.CHECKING if _is_broken(game) or out:
            return Phase.DECLINED
        case Phase.CHECKING if not game.answered(None):
            return Phase.PLAYING
        case Phase.DRAFTING if game.is_overdue(now - drafting.FORSAKEN_SECONDS):
            return Phase.CALLED_OFF
        case Phase.DRAFTING if _is_broken(game):
            return Phase.DECLINED
        case Phase.DRAFTING | Phase.PLAYING if _is_broken(game) or out >= votes_to_call_off(game):
            return Phase.CALLED_OFF
        case Phase.PLAYING if game.is_overdue(now):
            return Phase.ABANDONED
    return game.phase


def _is_broken(game: Game) -> bool:
    """Once someone is out of a lobby, one player's ban or deletion no longer takes the result from the others."""
    has_lost_player = any(seat.player.banned or seat.player.is_guest for seat in game.seats)
    return game.ladder.archived or (has_lost_player and not any(seat.place for seat in game.seats))


async def _hold_those_left(db: Writer, game: Game) -> None:
    left = [player.id for player in still_in(game)]
    await queue_games.release(db, game)
    await take_out(db, await queues.entries_of(db, left))
    await queue_games.hold(db, game, left)


async def _fill(db: Writer, queue: Queue, now: int) -> None:
    while not await queues.is_paused(db, queue.id) and (first := await filling.next_players(db, queue)):
        await call_up(db, queue, first, now)


async def call_up(db: Writer, queue: Queue, first: Sequence[Entry], now: int) -> Game:
    """Make a game of these, who leave every queue."""
    player_ids, minutes = [entry.player.id for entry in first], (await settings.of_queue(db, queue)).ready_minutes
    [(channel_id, _joined_there)] = Counter(entry.channel_id for entry in first).most_common(1)
    await take_out(db, await queues.entries_of(db, player_ids))
    game = await games.schedule(db, OWNER, queue.ladder, player_ids, channel_id, now + minutes * 60)
    await queue_games.add(db, game, queue)
    if venue := settings.venue_of(await settings.of_game(db, game)):
        await rooms.provide(db, game, venue)
    await queue_games.hold(db, game, player_ids)
    await squads.note_wishes(db, game)
    eager = [entry.player.id for entry in first if not minutes or _is_eager(entry, len(first), now)]
    for player_id in eager:
        await games.set_answer(db, game, player_id, Answer.READY)
    if eager == player_ids:
        await drafting.begin(db, game, now)
    elif await pings.held_until(db, player_ids, now):
        await LATE_PING.add(db, game.guild_id, game.id, now + min(LATE_PING_SECONDS, minutes * 60 // 2))
    return game


def _is_eager(entry: Entry, size: int, now: int) -> bool:
    """Nobody is taken to be ready for a smaller lobby than they asked for."""
    return now < (entry.ready_ends_at or 0) and size >= (entry.short_size or filling.capacity(entry.queue))


async def _tell(db: Writer, guild_id: int, timed_out: Sequence[Entry], now: int) -> None:
    together = defaultdict(list)
    for entry in timed_out:
        together[entry.queue.id, entry.channel_id].append(entry.player.id)
    await TIMED_OUT.add_all(db, guild_id, [(*place, now + NOTICE_SECONDS, *ids) for place, ids in together.items()])


async def _moved_on(db: Writer, game: Game) -> bool:
    left = [player.id for player in still_in(game)]
    return bool(await queues.entries_of(db, left) or await queue_games.holding(db, left))
