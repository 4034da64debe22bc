"""A ladder's weekly recap: when it is due, and what it says."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from bot.core import audit, guilds
from bot.core.context import Actor, Core
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.ladders import standings
from bot.i18n import _
from bot.scoring.ratings.decay import DAY, idle_for
from bot.scoring.ratings.standing import whole
from bot.text.moments import moment_at
from storage import matches, players, ratings
from storage.boards import recaps
from storage.boards.recaps import Subscription as Subscription
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder

POSTING_TIME = time(10)
WEEK = timedelta(days=7)
MAX_CLIMBERS = 5
MAX_LISTED = 4
MIN_STREAK = 3
MIN_UPSET_GAP = 25
# More than any change of time zone moves a posting time, so that none brings the same recap round again.
_REST_SECONDS = 3 * DAY

TIMER = Topic[tuple[int, int]]("recap.timer")
"""By a ladder's id and a moment: it waits for the first posting time after that."""
POST = Topic[int]("recap.post", gather_seconds=0)
"""By a ladder's id: its latest recap."""

STARTED = audit.action(
    "recap.started",
    lambda details: audit.in_channel(_("Weekly recap of {name} switched on", name=details["name"]), details),
)
STOPPED = audit.action("recap.stopped", lambda details: _("Weekly recap of {name} switched off", name=details["name"]))


@dataclass(frozen=True, slots=True)
class Tally:
    """A player and a whole number: points gained, wins in a row, or days until decay."""

    name: str
    count: int


@dataclass(frozen=True, slots=True)
class Upset:
    number: int
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    gap: int
    """How much lower the winners were rated."""


@dataclass(frozen=True, slots=True)
class Recap:
    ladder: str
    first_day: date
    last_day: date
    matches: int
    players: int
    climbers: tuple[Tally, ...]
    upset: Upset | None
    streaks: tuple[Tally, ...]
    idle: tuple[Tally, ...]


def last_slot(weekday: int, now: int, zone: ZoneInfo) -> datetime:
    """The latest posting time that is not after now. Adding a `WEEK` to it keeps the hour across a clock change."""
    today = moment_at(now, zone).date()
    slot = datetime.combine(today - timedelta((today.weekday() - weekday) % 7), POSTING_TIME, zone)
    return slot if slot.timestamp() <= now else slot - WEEK


async def of_guild(core: Core, guild_id: int) -> list[Subscription]:
    return await recaps.of_guild(core.db.quick, guild_id)


async def find(core: Core, guild_id: int, ladder_id: int) -> Subscription | None:
    return await _of_ladder(core.db.quick, guild_id, ladder_id)


async def start(core: Core, actor: Actor, ladder: Ladder, channel_id: int, weekday: int) -> bool:
    """Returns whether anything changed."""
    actor.require_moderator()
    async with core.db.write() as db:
        old = await _of_ladder(db, actor.guild_id, ladder.id)
        if old and (old.channel_id, old.weekday) == (channel_id, weekday):
            return False
        await _cancel(db, actor.guild_id, ladder.id)
        await recaps.save(db, Subscription(ladder.id, actor.guild_id, channel_id, weekday))
        await TIMER.add(db, actor.guild_id, (ladder.id, core.now()))
        await STARTED.record(db, actor, core.now(), name=ladder.name, channel_id=channel_id)
    return True


async def stop(core: Core, actor: Actor, ladder: Ladder) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        if not await recaps.delete(db, actor.guild_id, ladder.id):
            raise UserError(_("{name} has no weekly recap.", name=ladder.name))
        await _cancel(db, actor.guild_id, ladder.id)
        await STOPPED.record(db, actor, core.now(), name=ladder.name)


async def keep_time(core: Core, guild_id: int, timer: tuple[int, int]) -> int | None:
    """Returns when the timer runs out. If it has, the recap is owed and a new timer takes over."""
    ladder_id, after = timer
    zone = (await guilds.settings(core, guild_id)).zone
    async with core.db.write() as db:
        subscription = await _of_ladder(db, guild_id, ladder_id)
        if subscription is None or timer not in await recaps.timers(db, guild_id, TIMER.name):
            return None
        if (due_at := int((last_slot(subscription.weekday, after, zone) + WEEK).timestamp())) > core.now():
            return due_at
        latest = int(last_slot(subscription.weekday, core.now(), zone).timestamp())
        await TIMER.cancel(db, guild_id, timer)
        await TIMER.add(db, guild_id, (ladder_id, latest + _REST_SECONDS))
        await POST.add(db, guild_id, ladder_id)
    return None


async def plan(db: Writer, guild_id: int, now: int) -> None:
    """Has every timer worked out afresh, as a new time zone requires, and makes those that are missing."""
    running = dict(await recaps.timers(db, guild_id, TIMER.name))
    for each in await recaps.of_guild(db, guild_id):
        await TIMER.add(db, guild_id, (each.ladder_id, running.get(each.ladder_id, now)))


async def review(core: Core, guild_id: int) -> None:
    if any(each.blocked for each in await of_guild(core, guild_id)):
        async with core.db.write() as db:
            await POST.add_all(
                db, guild_id, [one.ladder_id for one in await recaps.of_guild(db, guild_id) if one.blocked]
            )


async def note_attempt(core: Core, subscription: Subscription, *, blocked: bool) -> None:
    async with core.db.write() as db:
        if subscription in await recaps.of_guild(db, subscription.guild_id):
            await recaps.save(db, replace(subscription, blocked=blocked))
            if not blocked:
                # A review may have asked for it again while it was being posted.
                await POST.cancel(db, subscription.guild_id, subscription.ladder_id)


async def week_before(core: Core, ladder: Ladder, day: datetime) -> Recap:
    """The seven whole days before this one, in its time zone. Hidden and banned players are not named."""
    midnight = datetime.combine(day.date(), time(), day.tzinfo)
    start, end = int((midnight - WEEK).timestamp()), int(midnight.timestamp())
    async with core.db.read() as db:
        table = await standings.table(db, ladder, core.now())
        gains = await recaps.gains(db, ladder.id, start, end)
        active = await players.by_ids(db, ladder.guild_id, gains)
        named = [player.id for player in active.values() if not (player.hidden or player.banned)]
        streaks = await recaps.streaks(db, ladder.id, named, end)
        return Recap(
            ladder.name,
            first_day=(midnight - WEEK).date(),
            last_day=midnight.date() - timedelta(1),
            matches=await recaps.count_matches(db, ladder.id, start, end),
            players=len(gains),
            climbers=_best({player: whole(gains[player]) for player in named}, active, 1, MAX_CLIMBERS),
            upset=await _upset(db, ladder, start, end),
            streaks=_best(streaks, active, MIN_STREAK, MAX_LISTED),
            idle=await _about_to_decay(db, table),
        )


async def _of_ladder(db: Reader, guild_id: int, ladder_id: int) -> Subscription | None:
    return next((each for each in await recaps.of_guild(db, guild_id) if each.ladder_id == ladder_id), None)


async def _cancel(db: Writer, guild_id: int, ladder_id: int) -> None:
    await POST.cancel(db, guild_id, ladder_id)
    for timer in await recaps.timers(db, guild_id, TIMER.name):
        if timer[0] == ladder_id:
            await TIMER.cancel(db, guild_id, timer)


def _best(counts: Mapping[int, int], known: Mapping[int, players.Player], least: int, most: int) -> tuple[Tally, ...]:
    tallies = [Tally(known[player].label, count) for player, count in counts.items() if count >= least]
    return tuple(sorted(tallies, key=lambda tally: (-tally.count, tally.name))[:most])


async def _upset(db: Reader, ladder: Ladder, start: int, end: int) -> Upset | None:
    number, gap = await recaps.biggest_upset(db, ladder.id, start, end) or (0, 0)
    if gap < MIN_UPSET_GAP or not (match := await matches.by_number(db, ladder.guild_id, number)):
        return None
    winners = tuple(seat.player.label for seat in match.participants if seat.place == 1)
    return Upset(number, winners, tuple(seat.player.label for seat in match.participants if seat.place > 1), whole(gap))


async def _about_to_decay(db: Reader, table: standings.LadderTable) -> tuple[Tally, ...]:
    """The best-ranked of those who lose their first point within a week, the soonest first."""
    rules, ladder = table.rules, table.ladder
    if not (rules.decay and rules.decay_per_day and rules.decay_cap):
        return ()
    days_left = {
        player: ceil((idle_for(rules.decay_after_days + 1, last_played, rules) - table.at) / DAY)
        for player, _earned, last_played, *_rest in await ratings.summaries_before(db, ladder.id, table.before)
        if last_played is not None
    }
    ranked = await standings.every_row(table.ranked)
    soon = [placing.player for placing in ranked if 0 < days_left.get(placing.player, 0) <= WEEK.days][:MAX_LISTED]
    known = await players.by_ids(db, ladder.guild_id, soon)
    return tuple(Tally(known[player].label, days_left[player]) for player in sorted(soon, key=days_left.__getitem__))
