"""Reads a file's dates, and puts its rows in the order of play."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, cached_property
from itertools import pairwise, product
from typing import Any, Literal, TypeVar

from babel.dates import get_day_names, get_month_names
from dateutil import parser

from bot.errors import UserError
from bot.features.imports.sheets.cells import plain, shown
from bot.features.imports.sheets.date_order import EARLIEST_YEAR, MAX_DATE_LENGTH, day_of, numbers_in
from bot.features.imports.sheets.model import DateOrder, EventRow, MatchRow
from bot.i18n import _
from bot.text.moments import moment_at

LANGUAGES = ("ru", "uk", "de", "es", "pt", "fr")

_FILLERS = ("г", "года", "в", "р", "року", "о", "de", "del", "um", "uhr", "à", "às", "le", "er", "feira")
_DAY_COUNT = re.compile(r"[345]\d{4}(?:[.,]\d+)?")
_DAY_ZERO = datetime.combine(date(1899, 12, 30), time())
# What spreadsheets, databases and Unix clocks show for a date of nought.
_NOUGHTS = {(1899, 12, 30), (1899, 12, 31), (1900, 1, 1), (1904, 1, 1), (1969, 12, 31), (1970, 1, 1)}
_LONELY_YEARS = 10
UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
# Browsers write "GMT+0100 (Central European Time)"; the parser would stop at the name and turn the offset round.
_BESIDE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)|(?:(?<=[+-]\d{4})|(?<=[+-]\d\d:\d\d)) (?:\(.*\)|[A-Z]{2,5}$)")
_BRACKETED_ZONE = re.compile(r"(?<=:\d\d)(\s*[AaPp][Mm])?\s*\(([A-Z]{1,4}T|MSK|UTC)\)")
# As in the name of a file, where a colon cannot stand.
_STAMP = re.compile(r"^(\d{4}-?\d\d-?\d\d)[_ T-](\d\d)[-_.h]?(\d\d)(?:[-_.]?(\d\d))?$")
_REMARK = re.compile(r"\(.*\)")
# Stands in for what a cell leaves out, so that a date with no year shows as too early.
_NO_DATE = datetime.combine(date(4, 1, 1), time())
_EXAMPLES = {DateOrder.DMY: "31.12.2025", DateOrder.MDY: "12/31/2025", DateOrder.YMD: "2025-12-31"}

Played = TypeVar("Played", MatchRow, EventRow)


class _Words(parser.parserinfo):
    def __init__(self) -> None:
        widths: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
        uses: tuple[Literal["format", "stand-alone"], ...] = ("format", "stand-alone")
        meanings = defaultdict(set)
        for width, use, language in product(widths, uses, LANGUAGES):
            for month, name in get_month_names(width, use, language).items():
                # Excel cuts every name to three letters.
                for spelling in (name.rstrip("."), name[:3]):
                    meanings[spelling.lower()].add(month)
        months: Any = enumerate(self.MONTHS, 1)
        self.MONTHS = [(*english, *(n for n in meanings if meanings[n] == {month})) for month, english in months]
        days = [get_day_names(width, locale=language).values() for width, language in product(widths, LANGUAGES)]
        words = {re.split(r"[.-]", name.lower())[0] for names in days for name in names}
        self.JUMP = [*self.JUMP, *_FILLERS, *(words - meanings.keys())]
        super().__init__()


@cache
def _parser(*, english: bool) -> parser.parser:
    """Loading the other languages' words takes a moment, which dates in figures are spared."""
    return parser.parser(None if english else _Words())


class Calendar:
    """Reads a date column from top to bottom. An empty cell repeats the date above it.

    `cells` are all that the column holds, which tell a placeholder from a real day in an old history.
    """

    def __init__(self, order: DateOrder | None, cells: Iterable[str] = ()) -> None:
        self._order = order
        self._cells = cells
        self._known: dict[tuple[str, str], date] = {}
        self._above = ""

    def read(self, cell: str, clock: str = "") -> date | None:
        if cell:
            self._above = cell
        if not self._above:
            return None
        key = self._above, clock
        if key not in self._known:
            day = self._parse(self._above, clock)
            if _is_nought(day) and all(abs(year - day.year) > _LONELY_YEARS for year in self._years):
                raise UserError(_("“{text}” stands for an unknown date. Write the real one.", text=shown(self._above)))
            self._known[key] = day
        return self._known[key]

    @cached_property
    def _years(self) -> set[int]:
        years = set()
        for cell in self._cells:
            with suppress(UserError):
                if not _is_nought(day := self._parse(cell, "")):
                    years.add(day.year)
        return years

    def _parse(self, cell: str, clock: str) -> date:
        try:
            moment = _moment(f"{self._year_first(plain(cell[:MAX_DATE_LENGTH]))} {plain(clock[:MAX_DATE_LENGTH])}")
        except (ValueError, ArithmeticError):
            moment = _NO_DATE
        if not EARLIEST_YEAR <= moment.year < date.max.year:
            example = _EXAMPLES[self._order or DateOrder.YMD]
            raise UserError(_("“{text}” is not a date. Write it like {example}.", text=shown(cell), example=example))
        return moment.date() if moment.time() == time() else moment

    def _year_first(self, text: str) -> str:
        """Leaves the parser nothing to guess: it would swap numbers that do not fit the order that it was given."""
        if _DAY_COUNT.fullmatch(text):
            moment = _DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
            return str(moment if moment.time() != time() else moment.date())
        if found := UNIX_TIME.fullmatch(text):
            return moment_at(int(found[1]), UTC).isoformat()
        if found := numbers_in(text):
            days = (day_of(found, order) for order in ([self._order] if self._order else DateOrder))
            if (day := next(filter(None, days), None)) is None:
                raise ValueError(text)
            return f"{text[: found.start()]}{day}{text[found.end() :]}"
        if text.isdecimal() and len(text) != len("20251231"):
            raise ValueError(text)
        return text


def _is_nought(day: date) -> bool:
    return (day.year, day.month, day.day) in _NOUGHTS


def _moment(text: str) -> datetime:
    text = _STAMP.sub(
        lambda found: f"{found[1]} {found[2]}:{found[3]}:{found[4] or '00'}", text.strip().replace(" @ ", " ")
    )
    text = _REMARK.sub("", _BRACKETED_ZONE.sub(r"\1 \2", _BESIDE_OFFSET.sub("", text)))
    # The parser would take 2025-13-01 for the 13th of January.
    if (found := re.match(r"\d{4}[-./](\d\d?)[-./]", text)) and int(found[1]) > 12:
        raise ValueError(text)
    moment = _parser(english=not re.search(r"[^\W\dTZ]", text)).parse(text, _NO_DATE, tzinfos=_offset)
    moment.utcoffset()
    return moment


def _offset(name: str | None, offset: int | None) -> int | None:
    """A name such as CST or IST stands for several zones."""
    if name not in (None, "UTC", "GMT", "Z"):
        raise UserError(
            _("The time zone “{name}” is not understood. Write an offset such as -08:00, or no zone.", name=name)
        )
    return offset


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
