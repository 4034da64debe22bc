"""Moments: from Unix seconds, and as people type them: `yesterday`, `3h ago`, `2026-03-14`, `14.03 19:30`."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.i18n import _

MAX_MOMENT_LENGTH = 50
YEARS = range(1800, 2200)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DAYS_BACK = {"today": 0, "yesterday": 1, "tomorrow": -1, "сегодня": 0, "вчера": 1, "позавчера": 2, "завтра": -1}
_UNITS = {
    timedelta(minutes=1): r"m|mins?|minutes?|м|мин|минут[уы]?",
    timedelta(hours=1): r"h|hrs?|hours?|ч|час|часа|часов",
    timedelta(days=1): r"d|days?|д|дн|день|дня|дней",
    timedelta(weeks=1): r"w|weeks?|нед|недел[юиь]",
}
_AGO = re.compile(r"([0-9]{1,4}) ?([^\W\d]+)(?: ago| назад)?")
_CLOCK = re.compile(r"(?:(?:^|[ t,]+)(?:at |в )?([0-9]{1,2}):([0-9]{2})(?::[0-9]{2})? ?([ap]m)?)$")
_YEAR_FIRST = re.compile(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-./])([0-9]{1,2})(?:\2([0-9]{4}|[0-9]{2}))?")


def moment_at(at: float, zone: tzinfo = UTC) -> datetime:
    """In place of `datetime.fromtimestamp`, which on Windows fails before 1970."""
    return (_EPOCH + timedelta(seconds=at)).astimezone(zone)


def read_moment(text: str, now: int, zone: ZoneInfo, *, time_of_day: time | None = None, ahead: bool = False) -> int:
    """Unix seconds. A date alone gets `time_of_day`, or else the present one.

    A date with no year is the latest that is not after today, or with `ahead` the first that is not before it.
    """
    typed = " ".join(text[:MAX_MOMENT_LENGTH].casefold().split())
    if ago := _AGO.fullmatch(typed):
        for unit, spellings in _UNITS.items():
            if re.fullmatch(spellings, ago[2]):
                return now - int(ago[1]) * int(unit.total_seconds())
    present = moment_at(now, zone)
    try:
        if clock := _CLOCK.search(typed):
            hour = int(clock[1]) if not clock[3] else int(clock[1]) % 12 + 12 * (clock[3] == "pm")
            typed, time_of_day = typed[: clock.start()] or "today", time(hour, int(clock[2]))
        day = _read_day(typed, present, ahead)
        if day.year not in YEARS:
            raise ValueError(day)
        return int(datetime.combine(day, time_of_day or present.time(), zone).timestamp())
    except (ValueError, OverflowError):
        raise UserError(
            _("I cannot read “{text}” as a date. Try `yesterday`, `3h ago` or `2026-03-14 19:30`.", text=text[:50])
        ) from None


def _read_day(typed: str, present: datetime, ahead: bool) -> datetime:
    if typed in _DAYS_BACK:
        return present - timedelta(days=_DAYS_BACK[typed])
    if found := _YEAR_FIRST.fullmatch(typed):
        return present.replace(int(found[1]), int(found[2]), int(found[3]))
    if not (found := _YEAR_LAST.fullmatch(typed)):
        raise ValueError(typed)
    day, month = int(found[1]), int(found[3])
    # Dotted dates are day-first everywhere; slashes and dashes are not.
    if found[2] != "." and day != month and max(day, month) <= 12:
        raise UserError(_("“{text}” could be day-first or month-first. Write the year first: 2026-03-14.", text=typed))
    if found[2] != "." and month > 12:
        day, month = month, day
    if found[4]:
        return present.replace(int(found[4]) + (2000 if len(found[4]) == 2 else 0), month, day)
    today = (present.month, present.day)
    shift = (month, day) < today if ahead else -((month, day) > today)
    return present.replace(present.year + shift, month, day)
