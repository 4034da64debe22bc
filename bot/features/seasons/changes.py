"""Starting, ending and naming seasons."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core import previews
from bot.core.context import Actor, Core
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.seasons import calendars, posts, repeats, schedule
from bot.features.seasons.model import DEFAULT_KEEP, END, MAX_SEASONS, Activity, Calendar, Period, Podium
from bot.features.seasons.of_ladder import LadderCalendar, Shift
from bot.features.seasons.posts import PodiumPost
from bot.i18n import _
from bot.text.names import checked_name, name_key
from storage.engine.database import Writer


@dataclass(frozen=True, slots=True)
class Change:
    """Its steps are taken in the order of its fields."""

    calendar: Calendar
    running: Period
    closes: bool = False
    keep: float | None = None
    """The reset that follows the closing, or with none, the one that the running season is to have begun with."""
    name: str | None = None
    ends_at: int | None = None
    next_keep: float | None = None


@dataclass(frozen=True, slots=True)
class Prospect:
    """A change, and what is shown of it beforehand."""

    change: Change
    open_reports: int
    podium: Podium | None
    shifts: list[Shift]
    regular_end: int | None = None
    """Of the new season, where seasons repeat."""


@dataclass(frozen=True, slots=True)
class Outcome:
    calendar: Calendar
    running: Period
    post: PodiumPost | None = None
    """For the podium of the season that has ended, unless the actor is in no channel."""


SeasonPlanner = Planner[Prospect, Outcome]


def ending(calendar: Calendar, keep: float | None, moment: int | None = None) -> SeasonPlanner:
    """End the running season, now or at a moment."""

    async def plan(snapshot: Snapshot) -> Plan[Prospect, Outcome]:
        change = await _no_change(snapshot, calendar)
        reset = _reset_after(calendar, change.running, keep)
        if moment is None:
            return await _plan(snapshot, replace(change, closes=True, keep=reset))
        return await _plan(snapshot, replace(change, ends_at=moment, next_keep=reset))

    return plan


def starting(calendar: Calendar, name: str | None, keep: float | None, ends_at: int | None) -> SeasonPlanner:
    """Start a season. A running one that has no results yet becomes it, instead of being left behind empty."""

    async def plan(snapshot: Snapshot) -> Plan[Prospect, Outcome]:
        change = await _no_change(snapshot, calendar)
        running = change.running
        is_used = await calendar.activity(snapshot.db, running.number) != Activity(0)
        # A first season began with no reset, so there is none to change: imported ratings take a new season to reset.
        if is_used or keep is not None:
            change = replace(change, closes=is_used or running.number == 1, keep=_reset_after(calendar, running, keep))
        elif name is None and ends_at is None:
            raise UserError(
                _(
                    "{season} of {owner} is already running, with no results yet. "
                    "Give it a `name` or an end, with `ends`.",
                    season=running.label,
                    owner=calendar.owner.name,
                )
            )
        if ends_at is not None:
            usual = running.keep if change.keep is None and not running.ends_at else change.keep
            change = replace(change, ends_at=ends_at, next_keep=_reset_after(calendar, running, usual))
        return await _plan(snapshot, replace(change, name=checked_name(name) if name else None))

    return plan


async def _no_change(snapshot: Snapshot, calendar: Calendar) -> Change:
    snapshot.actor.require_moderator()
    calendar = await calendars.reloaded(snapshot.db, calendar)
    return Change(calendar, (await calendar.periods(snapshot.db))[-1])


async def _plan(snapshot: Snapshot, change: Change) -> Plan[Prospect, Outcome]:
    db, now, calendar, number = snapshot.db, snapshot.now, change.calendar, change.running.number
    _check(change, await calendar.periods(db))
    _check_moment(change, now)
    _check_differs(change, snapshot.actor.channel_id)
    prospect = Prospect(change, 0, None, [])
    if isinstance(calendar, LadderCalendar) and change.keep is not None:
        shifts = await calendar.shifts(db, number if change.closes else number - 1, now, change.keep)
        prospect = replace(prospect, shifts=shifts)
    if change.closes:
        activity, podium = await calendar.activity(db, number), await calendar.podium(db, number, now)
        prospect = replace(prospect, open_reports=activity.open_reports, podium=podium)
        if change.ends_at is None:
            prospect = replace(prospect, regular_end=await repeats.end_of_next(db, calendar, now))
    return Plan(prospect, partial(_write, snapshot.actor, change))


async def _write(actor: Actor, change: Change, db: Writer, now: int) -> Outcome:
    calendar = change.calendar
    _check_moment(change, now)
    if change.closes:
        await calendar.end(db, actor, now, change.keep or 0)
    elif isinstance(calendar, LadderCalendar) and change.keep is not None:
        await calendar.change_reset(db, actor, now, change.keep)
    if change.name is not None:
        await calendar.rename(db, actor, now, change.name)
    if change.ends_at is not None:
        await calendar.schedule(db, actor, now, change.ends_at, change.next_keep or 0)
        await END.add(db, actor.guild_id, 0, change.ends_at)
    await repeats.follow(db, calendar, now)
    post = None
    if change.closes and actor.channel_id:
        post = await posts.expect(db, calendar, change.running.number, actor.channel_id, asked_at=now)
    return Outcome(calendar, (await calendar.periods(db))[-1], post)


async def rename(core: Core, actor: Actor, calendar: Calendar, name: str) -> Period:
    async def plan(snapshot: Snapshot) -> Plan[Prospect, Outcome]:
        return await _plan(snapshot, replace(await _no_change(snapshot, calendar), name=checked_name(name)))

    return (await previews.apply(core, actor, plan)).running


async def call_off(core: Core, actor: Actor, calendar: Calendar) -> Period:
    """Cancel the scheduled end, and return the season. Where seasons repeat, it takes the next regular end."""
    actor.require_moderator()
    async with core.db.write() as db:
        running = (await calendar.periods(db))[-1]
        if running.ends_at is None:
            raise UserError(
                _("{season} of {owner} has no scheduled end.", season=running.label, owner=calendar.owner.name)
            )
        now, is_regular = core.now(), await repeats.is_regular(db, calendar, running.ends_at)
        await calendar.schedule(db, actor, now, None, 0)
        await repeats.follow(db, calendar, now, after=max(now, running.ends_at) if is_regular else now)
        return (await calendar.periods(db))[-1]


def _check_differs(change: Change, channel_id: int | None) -> None:
    running = change.running
    wanted = [(getattr(change, each), getattr(running, each)) for each in ("name", "keep", "ends_at", "next_keep")]
    # Scheduling the same end in another channel moves its podium there.
    wanted.append((channel_id if change.ends_at else None, running.channel_id))
    if not change.closes and all(new in (None, old) for new, old in wanted):
        owner = change.calendar.owner.name
        raise UserError(
            _("{season} of {owner} is already set up so, and nothing changes.", season=running.label, owner=owner)
        )


def _check_moment(change: Change, now: int) -> None:
    """A season whose scheduled moment has come is over, even if its timer has not closed it yet."""
    if (change.running.ends_at or now + 1) <= now:
        raise UserError(_("That season has ended in the meantime. Run the command again."))
    if change.ends_at is not None:
        schedule.check_ahead(change.ends_at, now)


def _reset_after(calendar: Calendar, running: Period, keep: float | None) -> float | None:
    """The reset asked for, or else the one already scheduled, or else the default."""
    if isinstance(calendar, LadderCalendar):
        return next(each for each in (keep, running.next_keep, DEFAULT_KEEP) if each is not None)
    if keep is not None:
        raise UserError(_("A league's season always starts from zero, so leave out `reset` and `keep`."))
    return None


def _check(change: Change, periods: list[Period]) -> None:
    owner = change.calendar.owner
    if owner.archived:
        raise UserError(_("{owner} is archived. Reopen it to change its seasons.", owner=owner.name))
    if len(periods) + change.closes + (change.ends_at is not None) > MAX_SEASONS:
        raise UserError(_("A ladder or league can have at most {limit} seasons.", limit=MAX_SEASONS))
    for other in periods if change.closes else periods[:-1]:
        if change.name and other.name and name_key(other.name) == name_key(change.name):
            raise UserError(_("{owner} already has a season called “{name}”.", owner=owner.name, name=other.name))
