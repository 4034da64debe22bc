"""Scheduled ends: reading their moment, and closing the seasons whose moment has come."""

from datetime import time
from zoneinfo import ZoneInfo

from bot.core import competitions
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.seasons import calendars, posts, repeats
from bot.features.seasons.model import END, Calendar
from bot.i18n import _
from bot.scoring.ratings.decay import DAY
from bot.text.moments import read_moment
from storage.engine.database import Writer
from storage.seasons import ends

MAX_YEARS_AHEAD = 5
# Where the clocks go back at midnight, the day has two last seconds.
_LAST_SECOND = time(23, 59, 59, fold=1)


def read_end(text: str, now: int, zone: ZoneInfo) -> int:
    """A date alone means the midnight that ends it."""
    moment = read_moment(text, now, zone, time_of_day=_LAST_SECOND, ahead=True)
    check_ahead(moment, now)
    if moment > now + MAX_YEARS_AHEAD * 366 * DAY:
        raise UserError(_("An end can be scheduled at most {years} years ahead.", years=MAX_YEARS_AHEAD))
    # Seasons end on a whole minute.
    return moment + -moment % 60


def check_ahead(moment: int, now: int) -> None:
    if moment <= now:
        raise UserError(
            _("That moment has passed. Dates are read in the server's time zone, which an admin sets in `/setup`.")
        )


async def set_timer(db: Writer, guild_id: int, _now: int) -> None:
    if first := await ends.first(db, guild_id):
        await END.add(db, guild_id, 0, first.at)


async def end_due(core: Core, guild_id: int) -> int | None:
    """End each overdue season at its scheduled moment, however late this runs. Returns when the next is due."""
    while (first := await ends.first(core.db.quick, guild_id)) and first.at <= core.now():
        async with core.db.write() as db:
            if await ends.first(db, guild_id) == first:
                await _end(db, calendars.of(await competitions.followed_by(db, first)), core.now(), first.at)
    return first.at if first else None


async def _end(db: Writer, calendar: Calendar, now: int, due_at: int) -> None:
    if await repeats.is_regular(db, calendar, due_at) and await repeats.is_dormant(db, calendar, due_at):
        await repeats.run_on(db, calendar, now, due_at)
        return
    running = (await calendar.periods(db))[-1]
    await calendar.end(db, Actor.operator(calendar.owner.guild_id), now, running.next_keep or 0, due_at)
    await posts.expect(db, calendar, running.number, running.channel_id, due_at, is_scheduled=True)
    await repeats.follow(db, calendar, now, after=due_at)
