"""Scheduled ends: reading their moment, and closing the seasons whose moment has come."""

from datetime import time
from operator import itemgetter
from zoneinfo import ZoneInfo

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.seasons import calendars, changes
from bot.features.seasons.changes import Outcome
from bot.features.seasons.model import Calendar
from bot.features.seasons.of_ladder import LadderCalendar
from bot.features.seasons.of_league import LeagueCalendar
from bot.i18n import _
from bot.scoring.ratings.decay import DAY
from bot.text.moments import read_moment
from storage.engine.database import Reader
from storage.leagues import leagues
from storage.seasons import ends as season_ends
from storage.seasons.ends import UnpostedPodium

MAX_YEARS_AHEAD = 5
# Where the clocks go back at midnight, the day has two last seconds.
_LAST_SECOND = time(23, 59, 59, fold=1)


def read_end(text: str, now: int, zone: ZoneInfo) -> int:
    """A date alone means the midnight that ends it."""
    try:
        moment = read_moment(text, now, zone, time_of_day=_LAST_SECOND, ahead=True)
    except UserError:
        raise UserError(
            _("I cannot read “{text}” as a date. Write the year first: `2027-03-31` or `2027-03-31 20:00`.", text=text)
        ) from None
    changes.check_ahead(moment, now)
    if moment > now + MAX_YEARS_AHEAD * 366 * DAY:
        raise UserError(_("An end can be scheduled at most {years} years ahead.", years=MAX_YEARS_AHEAD))
    # A typed time has no seconds.
    return moment + 1 if moment % 60 else moment


async def end_due(core: Core) -> int | None:
    """End each overdue season at its scheduled moment, however late this runs. Returns when the next is due."""
    while (first := await _first_end(core.db.quick)) and first[0] <= core.now():
        async with core.db.write() as db:
            if await _first_end(db) == first:
                moment, calendar = first
                running, guild_id = (await calendar.periods(db))[-1], calendar.owner.guild_id
                await calendar.end(db, Actor.operator(guild_id), core.now(), running.next_keep or 0, moment)
                await season_ends.queue_podium(
                    db, guild_id, *calendars.ids_of(calendar), running.number, running.channel_id
                )
    return first[0] if first else None


async def unposted(core: Core) -> list[UnpostedPodium]:
    return await season_ends.unposted_podiums(core.db.quick)


async def outcome_of(core: Core, podium: UnpostedPodium) -> Outcome:
    calendar = await calendars.get(core, podium.guild_id, podium.ladder_id, podium.league_id)
    async with core.db.read() as db:
        return await changes.outcome_of_end(db, calendar, podium.season_number, core.now())


async def forget(core: Core, podium: UnpostedPodium) -> None:
    async with core.db.write() as db:
        await season_ends.forget_podium(db, podium.id)


async def _first_end(db: Reader) -> tuple[int, Calendar] | None:
    ends: list[tuple[int, Calendar]] = [(at, LeagueCalendar(each)) for at, each in await leagues.scheduled_ends(db)]
    if of_ladder := await season_ends.first_scheduled_end(db):
        ends.append((of_ladder[0], LadderCalendar(of_ladder[1])))
    return min(ends, key=itemgetter(0), default=None)
