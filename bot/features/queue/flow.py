"""What happens by itself: queues fill, games start, and whatever is left unanswered runs out.

Every use case settles its server first, so the outcome never depends on when the background job last ran.
"""

from collections import Counter
from math import ceil

from bot.core.context import Core, off_loop
from bot.features.matches.outlook import outlook_of
from bot.scoring.teams import even_teams
from storage.engine.database import Writer
from storage.queue import queue_games, queues
from storage.queue.queue_games import LIVE, Answer, Game, Phase
from storage.queue.queues import Entry, Queue

WAIT_MINUTES = 60
READY_MINUTES = 5
GAME_HOURS = 4


def votes_to_call_off(game: Game) -> int:
    return ceil(game.queue.capacity / 2)


def next_phase(game: Game, now: int) -> Phase:
    able = [seat for seat in game.seats if not (seat.player.banned or seat.player.is_guest)]
    broken = game.queue.ladder.archived or len(able) < game.queue.capacity
    out, overdue = len(game.answered(Answer.OUT)), game.deadline <= now
    match game.phase:
        case Phase.CHECKING if overdue:
            return Phase.UNANSWERED
        case Phase.CHECKING if broken or out:
            return Phase.DECLINED
        case Phase.CHECKING if not game.answered(None):
            return Phase.PLAYING
        case Phase.PLAYING if game.match_number:
            return Phase.REPORTED
        case Phase.PLAYING if broken or out >= votes_to_call_off(game):
            return Phase.CALLED_OFF
        case Phase.PLAYING if overdue:
            return Phase.ABANDONED
        case Phase.REPORTED if not game.match_number:
            return Phase.WITHDRAWN if broken or overdue else Phase.PLAYING
    return game.phase


def is_spent(game: Game, now: int) -> bool:
    """A reported game is kept until its deadline, in case the report is withdrawn."""
    is_over = game.phase not in LIVE and (game.phase is not Phase.REPORTED or game.deadline <= now)
    return is_over and game.drawn == game.revision


async def settle(db: Writer, guild_id: int, now: int) -> list[Entry]:
    """Returns the entries that timed out."""
    for game in await queue_games.of_guild(db, guild_id):
        if (phase := next_phase(game, now)) is not game.phase:
            await _move(db, game, phase, now)
        elif is_spent(game, now):
            await queue_games.delete(db, game.id)
    lapsed = await queues.lapsed(db, guild_id, now)
    await queues.remove(db, lapsed)
    for queue in await queues.in_use(db, guild_id, None):
        await _fill(db, queue, now)
    return [entry for entry in lapsed if entry.expires_at <= now]


async def catch_up(core: Core, guild_id: int) -> list[Entry]:
    async with core.db.write() as db:
        return await settle(db, guild_id, core.now())


async def guilds_due(core: Core) -> list[int]:
    """The servers with something to settle or to draw."""
    async with core.db.read() as db:
        now = core.now()
        games, behind = await queue_games.everywhere(db), await queues.guilds_behind(db, now)
    due = [g for g in games if g.drawn < g.revision or next_phase(g, now) is not g.phase or is_spent(g, now)]
    return sorted({*behind, *(game.queue.ladder.guild_id for game in due)})


async def next_deadline(core: Core, after: int) -> int | None:
    deadlines = [await queues.next_expiry(core.db.quick), await queue_games.next_deadline(core.db.quick, after)]
    return min(filter(None, deadlines), default=None)


async def _fill(db: Writer, queue: Queue, now: int) -> None:
    while len(first := (await queues.waiting(db, queue.id))[: queue.capacity]) == queue.capacity:
        player_ids = [entry.player.id for entry in first]
        [(channel_id, _joined_there)] = Counter(entry.channel_id for entry in first).most_common(1)
        await queues.remove(db, await queues.entries_of(db, player_ids))
        await queue_games.add(db, queue.id, player_ids, channel_id, now + READY_MINUTES * 60)


async def _move(db: Writer, game: Game, phase: Phase, now: int) -> None:
    if game.phase is Phase.CHECKING and phase is Phase.PLAYING:
        await queue_games.start(db, game, await _sides(db, game, now), now, now + GAME_HOURS * 3600)
        return
    if phase is Phase.PLAYING and await _moved_on(db, game):
        phase = Phase.WITHDRAWN
    await queue_games.set_phase(db, game, phase)
    if game.phase is Phase.CHECKING:
        keeps_place = [Answer.READY] if phase is Phase.UNANSWERED else [Answer.READY, None]
        # From the deadline, so that a check that ran out while the bot was down starts no fresh wait.
        expires_at = min(now, game.deadline) + WAIT_MINUTES * 60
        for seat in reversed(game.seats):
            if seat.answer in keeps_place:
                await queues.enter(db, Entry(game.queue, seat.player, game.channel_id, expires_at), in_front=True)


async def _moved_on(db: Writer, game: Game) -> bool:
    return bool(await queues.entries_of(db, game.player_ids) or await queue_games.holding(db, game.player_ids))


async def _sides(db: Writer, game: Game, now: int) -> list[list[int]]:
    ids = game.player_ids
    if game.queue.is_lobby:
        return [[player] for player in ids]
    ratings = list(map((await outlook_of(db, game.queue.ladder, ids, now)).shown, ids))
    teams = await off_loop(2**game.queue.size, lambda: even_teams(ratings))
    return [[ids[index] for index in team] for team in teams]
