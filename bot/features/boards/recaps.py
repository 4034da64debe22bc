"""A ladder's weekly recap: when it is due, and what it says."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from bot.core import audit
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.boards.pictures.recap import Recap, Tally, Upset
from bot.features.ladders import standings
from bot.i18n import DEFAULT_LANGUAGE, _
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.standing import whole
from bot.text.moments import moment_at
from storage import matches, players, ratings, revisions
from storage.boards import recaps
from storage.boards.recaps import Subscription as Subscription
from storage.engine.database import Reader
from storage.ladders import Ladder

POSTING_TIME = time(10)
WEEK = timedelta(days=7)
MAX_CLIMBERS = 5
MAX_LISTED = 4
MIN_STREAK = 3
MIN_UPSET_GAP = 25

STARTED = audit.action("recap.started", lambda details: _("Weekly recap of {name} switched on", name=details["name"]))
STOPPED = audit.action("recap.stopped", lambda details: _("Weekly recap of {name} switched off", name=details["name"]))


def last_slot(weekday: int, now: int, zone: ZoneInfo) -> datetime:
    """The latest posting time that is not after now. Adding a `WEEK` to it keeps the hour across a clock change."""
    today = moment_at(now, zone).date()
    slot = datetime.combine(today - timedelta((today.weekday() - weekday) % 7), POSTING_TIME, zone)
    return slot if slot.timestamp() <= now else slot - WEEK


async def of_guild(core: Core, guild_id: int) -> list[Subscription]:
    return await recaps.of_guild(core.db.quick, guild_id)


async def watched(core: Core) -> revisions.Revisions:
    return await revisions.of_servers_with(core.db.quick, "recaps")


async def start(core: Core, actor: Actor, ladder: Ladder, channel_id: int, weekday: int) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        await recaps.save(db, Subscription(ladder.id, actor.guild_id, channel_id, weekday, core.now()))
        await STARTED.record(db, actor, core.now(), name=ladder.name, channel_id=channel_id)


async def stop(core: Core, actor: Actor, ladder: Ladder) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        if not await recaps.delete(db, actor.guild_id, ladder.id):
            raise UserError(_("{name} has no weekly recap.", name=ladder.name))
        await STOPPED.record(db, actor, core.now(), name=ladder.name)


async def note_attempt(core: Core, subscription: Subscription, *, blocked: bool) -> None:
    """A recap that was blocked stays due."""
    done_at = subscription.done_at if blocked else core.now()
    async with core.db.write() as db:
        if subscription in await recaps.of_guild(db, subscription.guild_id):
            await recaps.save(db, replace(subscription, done_at=done_at, blocked=blocked))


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
            DEFAULT_LANGUAGE,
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


def _best(counts: Mapping[int, int], known: Mapping[int, players.Player], least: int, most: int) -> tuple[Tally, ...]:
    tallies = [Tally(known[player].name, count) for player, count in counts.items() if count >= least]
    return tuple(sorted(tallies, key=lambda tally: (-tally.count, tally.name))[:most])


async def _upset(db: Reader, ladder: Ladder, start: int, end: int) -> Upset | None:
    number, gap = await recaps.biggest_upset(db, ladder.id, start, end) or (0, 0)
    if gap < MIN_UPSET_GAP or not (match := await matches.by_number(db, ladder.guild_id, number)):
        return None
    winners = tuple(seat.player.name for seat in match.participants if seat.place == 1)
    return Upset(number, winners, tuple(seat.player.name for seat in match.participants if seat.place > 1), whole(gap))


async def _about_to_decay(db: Reader, table: standings.Table) -> tuple[Tally, ...]:
    """The best-ranked of those who lose their first point within a week, the soonest first."""
    rules, ladder = table.rules, table.ladder
    if not (rules.decay and rules.decay_per_day and rules.decay_cap):
        return ()
    days_left = {
        player: ceil((last_played - table.at) / DAY) + rules.decay_after_days + 1
        for player, _earned, last_played, *_rest in await ratings.summaries_before(db, ladder.id, table.before)
        if last_played is not None
    }
    soon = [placing.player for placing in table.ranked if 0 < days_left.get(placing.player, 0) <= WEEK.days][
        :MAX_LISTED
    ]
    known = await players.by_ids(db, ladder.guild_id, soon)
    return tuple(Tally(known[player].name, days_left[player]) for player in sorted(soon, key=days_left.__getitem__))
