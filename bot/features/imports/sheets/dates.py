"""The dates of one file: whether the day or the month comes first, and the order of play."""

import re
from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, time
from itertools import pairwise
from typing import Any, Literal, TypeVar

from babel.dates import get_day_names, get_month_names
from dateutil import parser

from bot.errors import UserError
from bot.features.imports.sheets.cells import plain, shown
from bot.features.imports.sheets.model import DateOrder, EventRow, MatchRow
from bot.i18n import _

EARLIEST_YEAR = 1800
MAX_DATE_LENGTH = 100

_RUSSIAN_FILLERS = ("г", "года", "в")
_GAP = r"(?:\s*[./,-]\s*|\s+)"
_YEAR_LAST = re.compile(rf"(?<![\d:./-])(\d\d?){_GAP}(\d\d?){_GAP}(\d{{4}}|\d\d)(?![\d:])")
_DAY_COUNT = re.compile(r"[345]\d{4}(?:[.,]\d+)?")
# Browsers write "GMT+0100 (Central European Time)"; the parser would stop at the name and turn the offset round.
_ZONE_NAME = re.compile(r"\(.*\)|(?:GMT|UTC)(?=[+-]\d)")
# Stands in for what a cell leaves out, so that a date with no year shows as too early.
_NO_DATE = datetime.combine(date(4, 1, 1), time())

Played = TypeVar("Played", MatchRow, EventRow)


class _EnglishAndRussian(parser.parserinfo):
    def __init__(self) -> None:
        widths: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
        forms = [get_month_names(width, use, "ru") for width in widths for use in ("format", "stand-alone")]
        months: Any = enumerate(self.MONTHS, 1)
        # Excel cuts every name to three letters.
        self.MONTHS = [
            (*english, *(name for form in forms for name in (form[month].rstrip("."), form[month][:3])))
            for month, english in months
        ]
        days = [name for width in widths for name in get_day_names(width, locale="ru").values()]
        self.JUMP = [*self.JUMP, *_RUSSIAN_FILLERS, *days]
        super().__init__()


_PARSER = parser.parser(_EnglishAndRussian())


def date_order(first_lines: dict[str, int], chosen: DateOrder | None) -> DateOrder | None:
    """From each distinct date cell and the line that it is first on. None if no date depends on the order."""
    numeric = {
        cell: (int(found[1]), int(found[2]), int(found[3]))
        for cell in first_lines
        if (found := _YEAR_LAST.search(plain(cell[:MAX_DATE_LENGTH])))
    }
    if not chosen and _may_be_year_first(numeric.values()):
        raise UserError(
            _(
                "Dates such as “{text}” may have the year first. Write years with four digits or, if the day is "
                "first, say so with the dates option: --dates dmy.",
                text=shown(next(iter(numeric))),
            )
        )
    proofs: dict[DateOrder, str] = {}
    doubtful = None
    for cell, (first, second, _year) in numeric.items():
        if min(first, second) <= 12 < max(first, second) <= 31:
            proofs.setdefault(DateOrder.DMY if first > 12 else DateOrder.MDY, cell)
        elif first != second and max(first, second) <= 12:
            doubtful = doubtful or cell
    if not proofs and not doubtful:
        return None
    if chosen or len(proofs) == 1:
        return chosen or next(iter(proofs))
    if doubtful and not proofs:
        raise UserError(
            _(
                "The date “{text}” on line {line} could be day first or month first, and no row settles it. "
                "Say which with the dates option: --dates dmy or --dates mdy.",
                text=shown(doubtful),
                line=first_lines[doubtful],
            )
        )
    raise UserError(
        _(
            "Line {day_line} has the day first, and line {month_line} has the month first. "
            "Mend one, or say which is right with the dates option: --dates dmy or --dates mdy.",
            day_line=first_lines[proofs[DateOrder.DMY]],
            month_line=first_lines[proofs[DateOrder.MDY]],
        )
    )


def _may_be_year_first(dates: Collection[tuple[int, int, int]]) -> bool:
    """As in 25-03-05, 25-03-12, 25-04-02, where the last number changes more than the first."""
    fit = all(first > 12 and last <= 31 for first, _month, last in dates)
    return fit and len({each[2] for each in dates}) > len({each[0] for each in dates})


class Calendar:
    """Reads a date column from top to bottom. An empty cell repeats the date above it."""

    def __init__(self, order: DateOrder | None) -> None:
        self._order = order
        self._known: dict[tuple[str, str], date] = {}
        self._above = ""

    def read(self, cell: str, clock: str = "") -> date | None:
        if cell:
            self._above = cell
        if not self._above:
            return None
        key = self._above, clock
        if key not in self._known:
            self._known[key] = self._parse(self._above, clock)
        return self._known[key]

    def _parse(self, cell: str, clock: str) -> date:
        if _DAY_COUNT.fullmatch(cell):
            raise UserError(
                _(
                    "“{text}” is a spreadsheet's count of days. Format the column as dates, and save again.",
                    text=shown(cell),
                )
            )
        text = _ZONE_NAME.sub("", plain(f"{cell} {clock}")[:MAX_DATE_LENGTH])
        numeric = _YEAR_LAST.search(text)
        day_first = bool(numeric) and self._order is DateOrder.DMY
        try:
            moment = _PARSER.parse(text, _NO_DATE, dayfirst=day_first, tzinfos=lambda _name, offset: offset)
            moment.utcoffset()
        except (ValueError, ArithmeticError):
            moment = _NO_DATE
        # The parser swaps day and month by itself when they do not fit the order that it was given.
        swapped = numeric and moment.day != int(numeric[1 if day_first else 2])
        if not EARLIEST_YEAR <= moment.year < date.max.year or swapped or (text.strip().isdecimal() and len(text) != 8):
            example = {DateOrder.DMY: "31.12.2025", DateOrder.MDY: "12/31/2025", None: "2025-12-31"}[self._order]
            raise UserError(_("“{text}” is not a date. Write it like {example}.", text=shown(cell), example=example))
        return moment.date() if moment.time() == time() else moment


def in_playing_order(rows: list[Played], numbers: Sequence[str] = ()) -> bool:
    """Sort in place, and say whether the file ran newest first. `numbers` are the file's own match numbers."""
    if first_date := next((row.played for row in rows if row.played), None):
        rows[:] = [row if row.played else row._replace(played=first_date) for row in rows]
    moments = {played: _comparable(played) for played in {row.played for row in rows}}
    trend = _trend([moments[row.played] for row in rows])
    if not trend and len(numbers) > 2 and all(text.isdecimal() and len(text) < 20 for text in numbers):
        trend = -all(int(above) > int(below) for above, below in pairwise(numbers))
    if trend < 0:
        rows.reverse()
    rows.sort(key=lambda row: moments[row.played])
    return trend < 0


def _comparable(played: date | None) -> float:
    moment = played if isinstance(played, datetime) else datetime.combine(played or _NO_DATE, time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _trend(moments: list[float]) -> int:
    """-1 if at least three steps in four go back in time, 0 if none moves, else 1."""
    back = sum(above > below for above, below in pairwise(moments))
    forward = sum(above < below for above, below in pairwise(moments))
    return -1 if back and back >= 3 * forward else int(back + forward > 0)
