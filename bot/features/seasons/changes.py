"""Starting, ending and naming seasons. A change is planned first, so that it can be shown before it is made."""

from dataclasses import dataclass, replace

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.seasons.model import DEFAULT_KEEP, Activity, Calendar, Period, Podium
from bot.features.seasons.of_ladder import LadderCalendar, Shift
from bot.i18n import _
from bot.text.names import checked_name, name_key
from storage.engine.database import Reader

MAX_SEASONS = 500


@dataclass(frozen=True, slots=True)
class Plan:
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
class Preview:
    open_reports: int
    podium: Podium | None
    shifts: list[Shift]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A season that runs, and the one that has just ended before it, if any."""

    calendar: Calendar
    running: Period
    ended: Period | None = None
    podium: Podium | None = None
    open_reports: int = 0


async def plan_end(core: Core, calendar: Calendar, keep: float | None, moment: int | None = None) -> Plan:
    """End the running season, now or at a moment."""
    periods = await calendar.periods(core.db.quick)
    keep = _reset_after(calendar, periods[-1], keep)
    if moment is None:
        return _checked(Plan(calendar, periods[-1], closes=True, keep=keep), periods)
    return _checked(Plan(calendar, periods[-1], ends_at=moment, next_keep=keep), periods)


async def plan_start(core: Core, calendar: Calendar, name: str | None, keep: float | None, ends_at: int | None) -> Plan:
    """Start a season. A running one that has no results yet becomes it, instead of being left behind empty."""
    periods = await calendar.periods(core.db.quick)
    running = periods[-1]
    is_used = await calendar.activity(core.db.quick, running.number) != Activity(0)
    # A first season began with no reset, so there is none to change: imported ratings take a new season to reset.
    closes = is_used or (keep is not None and running.number == 1)
    if closes or keep is not None:
        keep = _reset_after(calendar, running, keep)
    elif name is None and ends_at is None:
        raise UserError(
            _(
                "{season} of {owner} is already running, with no results yet. Give it a `name` or an end, with `ends`.",
                season=running.label,
                owner=calendar.owner.name,
            )
        )
    next_keep = None
    if ends_at is not None:
        next_keep = _reset_after(calendar, running, running.keep if keep is None and not running.ends_at else keep)
    name = checked_name(name) if name else None
    return _checked(Plan(calendar, running, closes, keep, name, ends_at, next_keep), periods)


async def preview(core: Core, plan: Plan) -> Preview:
    calendar, number, now = plan.calendar, plan.running.number, core.now()
    async with core.db.read() as db:
        shifts = []
        if isinstance(calendar, LadderCalendar) and plan.keep is not None:
            shifts = await calendar.shifts(db, number if plan.closes else number - 1, now, plan.keep)
        if not plan.closes:
            return Preview(0, None, shifts)
        activity = await calendar.activity(db, number)
        return Preview(activity.open_reports, await calendar.podium(db, number, now), shifts)


async def carry_out(core: Core, actor: Actor, plan: Plan) -> Outcome:
    actor.require_moderator()
    async with core.db.write() as db:
        now, calendar = core.now(), await plan.calendar.reloaded(db)
        periods = await _periods_if_still_running(db, calendar, plan.running.number, now)
        _checked(replace(plan, calendar=calendar), periods)
        if plan.ends_at is not None:
            check_ahead(plan.ends_at, now)
        if plan.closes:
            await calendar.end(db, actor, now, plan.keep or 0)
        elif isinstance(calendar, LadderCalendar) and plan.keep is not None:
            await calendar.change_reset(db, actor, now, plan.keep)
        if plan.name is not None:
            await calendar.rename(db, actor, now, plan.name)
        if plan.ends_at is not None:
            await calendar.schedule(db, actor, now, plan.ends_at, plan.next_keep or 0)
        if plan.closes:
            return await outcome_of_end(db, calendar, plan.running.number, now)
        return Outcome(calendar, (await calendar.periods(db))[-1])


async def outcome_of_end(db: Reader, calendar: Calendar, number: int, now: int) -> Outcome:
    ended, following = (await calendar.periods(db))[number - 1 : number + 1]
    podium, activity = await calendar.podium(db, number, now), await calendar.activity(db, number)
    return Outcome(calendar, following, ended, podium, activity.open_reports)


async def rename(core: Core, actor: Actor, calendar: Calendar, name: str) -> Period:
    running = (await calendar.periods(core.db.quick))[-1]
    return (await carry_out(core, actor, Plan(calendar, running, name=checked_name(name)))).running


async def call_off(core: Core, actor: Actor, calendar: Calendar) -> Period:
    """Cancel the scheduled end, and return the season as it was."""
    actor.require_moderator()
    async with core.db.write() as db:
        running = (await calendar.periods(db))[-1]
        if running.ends_at is None:
            raise UserError(
                _("{season} of {owner} has no scheduled end.", season=running.label, owner=calendar.owner.name)
            )
        await calendar.schedule(db, actor, core.now(), None, 0)
    return running


def check_ahead(moment: int, now: int) -> None:
    if moment <= now:
        raise UserError(_("That moment has passed. Dates are read in the server's time zone, set in `/setup`."))


async def _periods_if_still_running(db: Reader, calendar: Calendar, number: int, now: int) -> list[Period]:
    """A season whose scheduled moment has come is over, even if the job has not closed it yet."""
    periods = await calendar.periods(db)
    if periods[-1].number != number or (periods[-1].ends_at or now + 1) <= now:
        raise UserError(_("That season has ended in the meantime. Run the command again."))
    return periods


def _reset_after(calendar: Calendar, running: Period, keep: float | None) -> float | None:
    """The reset asked for, or else the one already scheduled, or else the default."""
    if isinstance(calendar, LadderCalendar):
        return next(each for each in (keep, running.next_keep, DEFAULT_KEEP) if each is not None)
    if keep is not None:
        raise UserError(_("A league's season always starts from zero, so leave out `reset` and `keep`."))
    return None


def _checked(plan: Plan, periods: list[Period]) -> Plan:
    owner = plan.calendar.owner
    if owner.archived:
        raise UserError(_("{owner} is archived. Reopen it to change its seasons.", owner=owner.name))
    if len(periods) + plan.closes + (plan.ends_at is not None) > MAX_SEASONS:
        raise UserError(_("A ladder or league can have at most {limit} seasons.", limit=MAX_SEASONS))
    for other in periods if plan.closes else periods[:-1]:
        if plan.name and other.name and name_key(other.name) == name_key(plan.name):
            raise UserError(_("{owner} already has a season called “{name}”.", owner=owner.name, name=other.name))
    return plan
