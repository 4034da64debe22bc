"""Breaks: spans of days, once or every year, during which nobody grows idle. Their days are those of UTC."""

import re
from bisect import bisect_left, bisect_right
from calendar import monthrange, timegm
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import accumulate
from typing import Any

from bot.errors import UserError
from bot.i18n import Text, _, join, raw
from bot.scoring.settings import Typed
from bot.text.moments import YEARS, read_date

MAX_BREAKS = 10
# The year of a break that comes every year. It is a leap year, and before any that can be typed.
EVERY_YEAR = 1600

_BETWEEN_BREAKS = re.compile(r"[;\n]|,(?! ?[0-9]{4}(?:$|[ ;,–—]))")
_BETWEEN_DATES = re.compile(r" (?:-|to|until|по|до) |[–—]|\.\.+|(?<=\.[0-9]{2})-|(?<=\.[0-9]{4})-|(?<=[a-zа-я])-")
_FILLER = re.compile(r"^(?:from|со?) |every year|каждый год|[()]")


@dataclass(frozen=True, slots=True, order=True)
class Break:
    first: date
    last: date

    def __str__(self) -> str:
        """As it is stored."""
        return f"{self.first}/{self.last}"

    @property
    def is_yearly(self) -> bool:
        return self.first.year == EVERY_YEAR

    @property
    def is_sound(self) -> bool:
        if self.is_yearly:
            return self.last.year == EVERY_YEAR
        return self.first.year in YEARS and self.last.year in YEARS and self.first <= self.last

    def spans(self) -> Iterator[tuple[int, int]]:
        """From its first midnight to the one after its last day."""
        wraps = self.last < self.first
        yearly = ((_in_year(self.first, year), _in_year(self.last, year + wraps)) for year in YEARS)
        for first, last in yearly if self.is_yearly else [(self.first, self.last)]:
            yield timegm(first.timetuple()), timegm((last + timedelta(days=1)).timetuple())


class IdleClock:
    """Time with the breaks cut out."""

    def __init__(self, breaks: Sequence[Break]) -> None:
        self.spans: list[tuple[int, int]] = []
        for start, end in sorted(span for each in breaks for span in each.spans()):
            if self.spans and start <= self.spans[-1][1]:
                start, earlier_end = self.spans.pop()
                end = max(end, earlier_end)
            self.spans.append((start, end))
        self._starts = [start for start, _end in self.spans]
        self._cut = [0, *accumulate(end - start for start, end in self.spans)]
        self._stops = [start - cut for start, cut in zip(self._starts, self._cut, strict=False)]

    def reading(self, moment: int) -> int:
        begun = bisect_right(self._starts, moment)
        return max(self._stops[begun - 1], moment - self._cut[begun]) if begun else moment

    def moment_of(self, reading: int) -> int:
        """The first with that reading."""
        return reading + self._cut[bisect_left(self._stops, reading)]


@lru_cache(maxsize=256)
def clock_of(stored: tuple[str, ...]) -> IdleClock:
    return IdleClock([*map(_stored_break, stored)])


class Breaks(Typed):
    @property
    def allowed(self) -> Text:
        return _("20 Dec 2026 - 10 Jan 2027, or for every year 20 Dec - 10 Jan. Up to {limit}", limit=MAX_BREAKS)

    def fits(self, value: Any) -> bool:
        if not isinstance(value, list | tuple) or len(value) > MAX_BREAKS:
            return False
        try:
            return all(isinstance(each, str) and _stored_break(each).is_sound for each in value)
        except ValueError:
            return False

    def read(self, text: str) -> tuple[str, ...] | None:
        parts = [_FILLER.sub("", part.strip()).strip() for part in _BETWEEN_BREAKS.split(text.casefold())]
        try:
            return tuple(map(str, sorted({_typed_break(part) for part in parts if part})))
        except ValueError:
            return None

    def words(self, value: Sequence[str]) -> Text:
        def one(each: Break) -> Text:
            if each.is_yearly:
                return _("{first:MMMd} – {last:MMMd} every year", first=each.first, last=each.last)
            return raw("{first} – {last}", first=each.first, last=each.last)

        return join("; ", (one(_stored_break(each)) for each in value)) if value else _("no breaks")

    def written(self, value: Sequence[str]) -> Text:
        def one(each: Break) -> str:
            style = "%d.%m" if each.is_yearly else "%Y-%m-%d"
            return f"{each.first:{style}} – {each.last:{style}}"

        return join("; ", (one(_stored_break(each)) for each in value))


def _stored_break(text: str) -> Break:
    first, last = map(date.fromisoformat, text.split("/"))
    return Break(first, last)


def _typed_break(text: str) -> Break:
    """Where only one end has a year, the other is the nearest such day."""
    first, last = (read_date(end.strip(), date(EVERY_YEAR, 1, 1), ahead=True) for end in _BETWEEN_DATES.split(text))
    wraps = (last.month, last.day) < (first.month, first.day)
    if first.year == EVERY_YEAR != last.year:
        first = first.replace(last.year - wraps)
    elif last.year == EVERY_YEAR != first.year:
        last = last.replace(first.year + wraps)
    if last < first and first.year != EVERY_YEAR:
        raise UserError(_("The break “{text}” ends before it begins.", text=text))
    return Break(first, last)


def _in_year(day: date, year: int) -> date:
    return date(year, day.month, min(day.day, monthrange(year, day.month)[1]))
