"""Seasons that repeat: whenever the running one has no scheduled end, it is given the next regular one."""

from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from bot.core import audit, competitions
from bot.core.context import Actor, Core
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.seasons import calendars
from bot.features.seasons.cycle import LADDER_SETTINGS, LEAGUE_SETTINGS, Cycle, in_zone
from bot.features.seasons.model import END, MAX_SEASONS, Calendar, Period
from bot.i18n import _, raw
from bot.scoring.ratings.decay import DAY
from bot.scoring.settings import Settings, Values, changes_in_words, check_stored, values_of
from storage import guilds
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.seasons import repeats
from storage.seasons.repeats import Repeat

NOTICE = Topic[tuple[int, int]]("season.notice")
"""By the ids of a ladder and a league, one of which is 0."""

# Notice waits for a season's first result, since one with none does not end.
EMPTY_RETRY_SECONDS = 60 * 60

CHANGED = audit.action(
    "season.repeats",
    lambda details: raw(
        "{name}: {changes}",
        name=details["name"],
        changes=changes_in_words(LADDER_SETTINGS, details["was"], details["now"]),
    ),
)


@dataclass(frozen=True, slots=True)
class Notice:
    owner: str
    season: Period
    due_at: int


def settings_for(calendar: Calendar) -> Settings:
    return LADDER_SETTINGS if isinstance(calendar.owner, Ladder) else LEAGUE_SETTINGS


async def current(core: Core, calendar: Calendar) -> tuple[Cycle, Period]:
    """With the running season."""
    async with core.db.read() as db:
        return Cycle(**(await _stored(db, calendar)).settings), (await calendar.periods(db))[-1]


async def change(core: Core, actor: Actor, calendar: Calendar, wanted: Values) -> Values:
    """Returns the settings as they were. An end that was scheduled by hand stays."""
    actor.require_moderator()
    check_stored(settings_for(calendar), wanted)
    async with core.db.write() as db:
        calendar, now = await calendars.reloaded(db, calendar), core.now()
        owner, stored = calendar.owner, await _stored(db, calendar)
        old = values_of(Cycle(**stored.settings))
        if not (new := {name: value for name, value in wanted.items() if value != old[name]}):
            return old
        cycle, running = Cycle(**{**old, **new}), (await calendar.periods(db))[-1]
        if owner.archived and cycle.is_on:
            raise UserError(_("{owner} is archived. Reopen it to change its seasons.", owner=owner.name))
        if (running.ends_at or now + 1) <= now:
            raise UserError(_("That season has ended in the meantime. Run the command again."))
        channel_id = actor.channel_id if "repeat" in new else stored.channel_id
        stored = replace(stored, settings={**stored.settings, **new}, channel_id=channel_id)
        await repeats.save(db, stored)
        ladder_id, league_id = competitions.ids_of(owner)
        details: audit.Details = {"name": owner.name, "was": {name: old[name] for name in new}, "now": new}
        await CHANGED.record(db, actor, now, ladder_id=ladder_id, league_id=league_id, **details)
        if running.ends_at and running.ends_at == stored.planned_at:
            if not cycle.is_on:
                await calendar.schedule(db, actor, now, None, 0)
                await repeats.save(db, replace(stored, planned_at=None))
            elif "repeat" in new:
                await _schedule(db, calendar, now, cycle.end_after(now, running.started_at, await _zone(db, calendar)))
            elif "repeat_keep" in new:
                await _schedule(db, calendar, now, running.ends_at)
        await follow(db, calendar, now)
    return old


async def end_of_next(db: Reader, calendar: Calendar, now: int) -> int | None:
    """When a season that began now would end."""
    cycle = Cycle(**(await _stored(db, calendar)).settings)
    return cycle.end_after(now, now, await _zone(db, calendar)) if cycle.is_on else None


async def is_regular(db: Reader, calendar: Calendar, end: int | None) -> bool:
    """Whether a scheduled end came from the settings, and not from a moderator's command."""
    return end is not None and end == (await _stored(db, calendar)).planned_at


async def is_dormant(db: Reader, calendar: Calendar, end: int) -> bool:
    """Whether a regular end is passed over. A break would bring empty podiums, and an archived table has to stay."""
    return calendar.owner.archived or not await calendar.has_results(db, end)


async def follow(db: Writer, calendar: Calendar, now: int, after: int | None = None) -> None:
    """Call it when a season has begun, or its end has changed. A new end comes after the moment `after`, or now."""
    cycle = Cycle(**(await _stored(db, calendar)).settings)
    if not cycle.is_on:
        return
    periods = await calendar.periods(db)
    if periods[-1].ends_at is None and len(periods) < MAX_SEASONS:
        end = cycle.end_after(after or now, periods[-1].started_at, await _zone(db, calendar))
        await _schedule(db, calendar, now, end)
    ladder_id, league_id = competitions.ids_of(calendar.owner)
    await NOTICE.add(db, calendar.owner.guild_id, (ladder_id or 0, league_id or 0))


async def run_on(db: Writer, calendar: Calendar, now: int, end: int) -> None:
    """Pass over a regular end, for the one after it."""
    cycle = Cycle(**(await _stored(db, calendar)).settings)
    await _schedule(db, calendar, now, cycle.end_after(end, end, await _zone(db, calendar)))
    await follow(db, calendar, now)


async def plan(db: Writer, guild_id: int, now: int) -> None:
    """A server has arrived, or has moved to another time zone."""
    for stored in await repeats.of_guild(db, guild_id):
        calendar = calendars.of(await competitions.followed_by(db, stored))
        end = (await calendar.periods(db))[-1].ends_at
        if end and end > now and end == stored.planned_at:
            # That midnight may have passed in the new zone.
            moved = max(in_zone(end, await _zone(db, calendar)), now + 60 - now % 60)
            if moved != end:
                await _schedule(db, calendar, now, moved)
        await follow(db, calendar, now)


async def next_notice(core: Core, guild_id: int, ladder_id: int, league_id: int) -> Notice | None:
    """None is given of an end that has passed."""
    async with core.db.read() as db:
        stored, now = await repeats.get(db, guild_id, ladder_id, league_id), core.now()
        cycle = Cycle(**stored.settings)
        if not (cycle.is_on and cycle.notice_days):
            return None
        calendar = calendars.of(await competitions.followed_by(db, stored))
        running = (await calendar.periods(db))[-1]
        if (end := running.ends_at) is None or end <= now or end == stored.noticed_at:
            return None
        due_at = end - cycle.notice_days * DAY
        if due_at <= now and end == stored.planned_at and await is_dormant(db, calendar, end):
            due_at = now + EMPTY_RETRY_SECONDS
        return Notice(calendar.owner.name, running, due_at)


async def note_notice(core: Core, guild_id: int, ladder_id: int, league_id: int, notice: Notice) -> None:
    async with core.db.write() as db:
        if (stored := await repeats.get(db, guild_id, ladder_id, league_id)).settings:
            await repeats.save(db, replace(stored, noticed_at=notice.season.ends_at))


async def _schedule(db: Writer, calendar: Calendar, now: int, end: int) -> None:
    stored = await _stored(db, calendar)
    actor = replace(Actor.operator(stored.guild_id), channel_id=stored.channel_id)
    await calendar.schedule(db, actor, now, end, Cycle(**stored.settings).repeat_keep / 100)
    await repeats.save(db, replace(stored, planned_at=end))
    await END.add(db, stored.guild_id, 0, end)


async def _stored(db: Reader, calendar: Calendar) -> Repeat:
    return await repeats.get(db, calendar.owner.guild_id, *competitions.ids_of(calendar.owner))


async def _zone(db: Reader, calendar: Calendar) -> ZoneInfo:
    return (await guilds.get(db, calendar.owner.guild_id)).zone
