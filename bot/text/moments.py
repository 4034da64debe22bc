"""Moments: from Unix seconds, and as people type them: `last night`, `3h ago`, `в субботу в 7 вечера`, `14 March`."""

import re
from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.i18n import _
from bot.text import moment_words as words

MAX_MOMENT_LENGTH = 50
YEARS = range(1800, 2200)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_STAMP = re.compile(r"<t:(-?[0-9]{1,10})(?::[a-z])?>")
_SPAN = re.compile(r"(?P<ahead>in |через |\+)?(?P<amounts>.+?)(?P<back> ago| назад)?")
_AMOUNT = re.compile(
    rf"(?:(?P<number>[0-9]{{1,4}}(?:[.,][0-9]{{1,2}})?) ?|(?P<count>{words.COUNTS.any})(?: |(?=[а-я]))|(?=[а-я]{{3}}))"
    rf"(?P<unit>{words.UNITS.any})(?![^\W\d])\.?(?: and | и |,? |)"
)
_CLOCK = re.compile(
    r"(?:^|[ ,]+|(?<=[0-9])t)(?P<at>(?:at|around|в|около) )?(?P<hour>[0-9]{1,2})"
    r"(?::(?P<minute>[0-9]{2})(?::[0-9]{2})?|\.(?P<dotted>[0-9]{2}))?(?: час(?:а|ов)?| o'clock)?"
    rf"(?: ?(?P<half>[ap])\.?m\.?| (?P<part>{words.PARTS.any}))?$"
)
_PART = re.compile(rf"(?:^|[ ,]+)(?P<part>{words.PARTS.any})$")
_WEEKDAY = re.compile(rf"(?:(?P<which>{words.WHICH.any}) )?(?P<weekday>{words.WEEKDAYS.any})\.?")
_YEAR_FIRST = re.compile(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-./])([0-9]{1,2})(?:\2([0-9]{4}|[0-9]{2}))?")
_DAY = r"(?:the )?(?P<day>[0-9]{1,2})(?:st|nd|rd|th|-?го|-?е)?"
_MONTH = rf"(?P<month>{words.MONTHS.any})\.?"
_YEAR = r"(?:,? (?P<year>[0-9]{4})(?: ?г\.?| года)?)?"
_IN_WORDS = re.compile(rf"{_DAY} ?(?:of )?{_MONTH}{_YEAR}"), re.compile(rf"{_MONTH} {_DAY}{_YEAR}")


def moment_at(at: float, zone: tzinfo = UTC) -> datetime:
    """In place of `datetime.fromtimestamp`, which on Windows fails before 1970."""
    return (_EPOCH + timedelta(seconds=at)).astimezone(zone)


def read_moment(text: str, now: int, zone: ZoneInfo, *, time_of_day: time | None = None, ahead: bool = False) -> int:
    """Unix seconds. A day alone gets `time_of_day`, or else the present one.

    What does not say whether it is past or to come, such as `Saturday`, `14.03` or `3d`, is past unless `ahead`.
    """
    typed = " ".join(text.casefold().replace("ё", "е").split())
    try:
        if len(typed) > MAX_MOMENT_LENGTH:
            raise ValueError(typed)
        moment = _read(words.spelt_out(typed), moment_at(now, zone), time_of_day, ahead)
        if moment.year not in YEARS:
            raise ValueError(moment)
    except (ValueError, OverflowError):
        shown = text[:MAX_MOMENT_LENGTH]
        raise UserError(
            _("I cannot read “{text}” as a date. Try `3d`, `Sunday` or `2027-03-31 20:00`.", text=shown)
            if ahead
            else _("I cannot read “{text}” as a date. Try `yesterday`, `3h ago` or `2026-03-14 19:30`.", text=shown)
        ) from None
    return int(moment.timestamp())


def _read(typed: str, present: datetime, time_of_day: time | None, ahead: bool) -> datetime:
    if stamp := _STAMP.fullmatch(typed):
        return moment_at(int(stamp[1]))
    if moment := _after_span(typed, present, ahead):
        return moment
    typed, clock = _without_clock(typed)
    part = None
    if found := _PART.search(typed):
        typed, part = typed[: found.start()], words.PARTS[found["part"]]
    elif found := re.match(rf"(?P<part>{words.PARTS.any}) ", typed):
        typed, part = typed[found.end() :], words.PARTS[found["part"]]
    day = _read_day(typed, present, ahead) if typed or not (clock or part) else present.date()
    if clock:
        return _at_clock(clock, part, day, present, ahead)
    if part:
        return _in_part(part, day, present, ahead)
    return datetime.combine(day, time_of_day or present.time(), present.tzinfo)


def _after_span(typed: str, present: datetime, ahead: bool) -> datetime | None:
    """`1h 30m ago`, `через две недели`. Days keep the time on the clock, though the clocks change meanwhile."""
    if not (span := _SPAN.fullmatch(typed)) or (span["ahead"] and span["back"]):
        return None
    amounts = list(_AMOUNT.finditer(span["amounts"]))
    if "".join(amount[0] for amount in amounts) != span["amounts"]:
        return None
    sign = 1 if span["ahead"] or (ahead and not span["back"]) else -1
    if sign > 0 and len(amounts) == 1 and amounts[0]["unit"] in ("m", "м"):
        raise UserError(_("“{text}” could be minutes or months. Write the word in full.", text=typed))
    moment = present
    for amount in amounts:
        count = words.COUNTS[amount["count"]] if amount["count"] else float((amount["number"] or "1").replace(",", "."))
        months, days, seconds = (sign * count * each for each in words.UNITS[amount["unit"]])
        year, month = divmod(moment.year * 12 + moment.month - 1 + int(months), 12)
        moment = moment.replace(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))
        if days := days + (months - int(months)) * 30:
            moment += timedelta(days=days)
        moment = moment_at(moment.timestamp() + seconds, present.tzinfo or UTC)
    return moment


def _without_clock(typed: str) -> tuple[str, re.Match[str] | None]:
    """A bare number, or a pair with a dot, is a time only where something else shows that it is no date."""
    if not (clock := _CLOCK.search(typed)):
        return typed, None
    rest = typed[: clock.start()]
    follows_a_day = clock["dotted"] and rest and not _WEEKDAY.fullmatch(re.sub(r"^(?:on|во?) ", "", rest))
    is_time = clock["minute"] or clock["half"] or clock["at"] or follows_a_day
    if clock["part"] and not is_time:
        is_time = not (clock["dotted"] or re.search(rf"\b{_MONTH}$", rest))
    return (rest, clock) if is_time else (typed, None)


def _at_clock(clock: re.Match[str], part: words.Part | None, day: date, present: datetime, ahead: bool) -> datetime:
    hour, minute = int(clock["hour"]), int(clock["minute"] or clock["dotted"] or 0)
    of_hour = words.PARTS[clock["part"]] if clock["part"] else part
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p") if hour <= 12 else hour
    elif of_hour is words.NIGHT and hour <= 12:
        hour = hour % 12 + 12 * (6 < hour < 12)
    elif of_hour and of_hour.usual >= 12 and hour < 12:
        hour += 12
    elif not of_hour and not clock["minute"] and not clock["dotted"] and 0 < hour < 12:
        raise UserError(_("“{text}” could be morning or evening. Write it like 07:00 or 19:00.", text=clock[0].strip()))
    # "Last night at 1am" is in the small hours of today.
    if part is words.NIGHT and hour < 6 and (ahead or day < present.date()):
        day += timedelta(days=1)
    return datetime.combine(day, time(hour, minute), present.tzinfo)


def _in_part(part: words.Part, day: date, present: datetime, ahead: bool) -> datetime:
    """Its usual hour, or now if the part is under way and that hour is still to come."""
    midnight = datetime.combine(day, time(), present.tzinfo)
    moment = midnight + timedelta(hours=part.usual)
    if ahead or day != present.date() or moment <= present:
        return moment
    if present.hour >= part.start:
        return present
    if part is words.NIGHT or part is words.MIDNIGHT:
        return min(present, midnight + timedelta(hours=2 * (part is words.NIGHT)))
    return moment


def _read_day(typed: str, present: datetime, ahead: bool) -> date:
    today = present.date()
    typed = re.sub(r"^(?:on|во?) ", "", typed)
    if typed in words.DAYS_AHEAD:
        return today + timedelta(days=words.DAYS_AHEAD[typed])
    if found := _WEEKDAY.fullmatch(typed):
        return _weekday(found, today, ahead)
    if found := _WEEKDAY.fullmatch(re.split("[ ,]", typed)[0]):
        day = read_date(typed[found.end() :].lstrip(", "), today, ahead)
        if day.weekday() != words.WEEKDAYS[found["weekday"]]:
            raise UserError(_("The weekday and the date in “{text}” do not agree.", text=typed))
        return day
    moment = _after_span(typed, present, ahead)
    return moment.date() if moment else read_date(typed, today, ahead)


def _weekday(found: re.Match[str], today: date, ahead: bool) -> date:
    which = words.WHICH[found["which"]] if found["which"] else 0
    sign = which or (1 if ahead else -1)
    days = sign * (words.WEEKDAYS[found["weekday"]] - today.weekday()) % 7
    if not days and not found["which"]:
        raise UserError(_("“{text}” could be today or a week away. Write `today`, or the date.", text=found[0]))
    return today + timedelta(days=sign * (days or 7 * abs(which)))


def read_date(typed: str, today: date, ahead: bool) -> date:
    """From text in lower case. With no year, the nearest such day. Raises `ValueError` for what is no date."""
    if found := _YEAR_FIRST.fullmatch(typed):
        return date(int(found[1]), int(found[2]), int(found[3]))
    if found := _IN_WORDS[0].fullmatch(typed) or _IN_WORDS[1].fullmatch(typed):
        day, month, year = int(found["day"]), words.MONTHS[found["month"]], found["year"]
    elif found := _YEAR_LAST.fullmatch(typed):
        day, month, year = int(found[1]), int(found[3]), found[4]
        # Dotted dates are day-first everywhere; slashes and dashes are not.
        if found[2] != "." and day != month and max(day, month) <= 12:
            raise UserError(
                _("“{text}” could be day-first or month-first. Write the year first: 2026-03-14.", text=typed)
            )
        if found[2] != "." and month > 12:
            day, month = month, day
    else:
        raise ValueError(typed)
    if year:
        return date(int(year) + (2000 if len(year) == 2 else 0), month, day)
    shift = (month, day) < (today.month, today.day) if ahead else -((month, day) > (today.month, today.day))
    return date(today.year + shift, month, day)
