"""Whether a file's dates have the day, the month or the year first. Asks where its rows do not show it."""

import re
from datetime import date
from itertools import pairwise

from bot.features.imports.sheets.cells import plain, shown
from bot.features.imports.sheets.model import DateOrder, SheetOptions, question_key
from bot.i18n import Text, _
from bot.questions import Choice, Question

EARLIEST_YEAR = 1800
MAX_DATE_LENGTH = 100
# As in POSIX: 68 is 2068, and 69 is 1969.
FIRST_SHORT_YEAR = 69
# Up to this share of the dates may be slips of the hand.
SLIPS = 0.1
# The wrong order turns days into months, and so spreads the dates out at least this many times.
STRETCH = 10

_GAP = r"(?:\s*[./,-]\s*|\s+)"
_THREE_NUMBERS = re.compile(rf"(?<![\d:./-])(\d\d?){_GAP}(\d\d?){_GAP}(\d{{4}}|\d\d?)(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}[-./]\d\d?[-./]\d")
_SIX_DIGITS = re.compile(r"(\d\d)(\d\d)(\d\d)(?=$|[\sT])")

Reading = dict[str, date]
"""The date of each cell that is one in some order, from the top of the file down."""


def numbers_in(text: str) -> re.Match[str] | None:
    """The three numbers of a date that does not start with its year in full."""
    return None if _YEAR_FIRST.match(text) else _SIX_DIGITS.match(text) or _THREE_NUMBERS.search(text)


def day_of(numbers: re.Match[str], order: DateOrder) -> date | None:
    parts = dict(zip(order, numbers.groups(), strict=True))
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 1900 if year >= FIRST_SHORT_YEAR else 2000
    try:
        return date(year, int(parts["m"]), int(parts["d"])) if year >= EARLIEST_YEAR else None
    except ValueError:
        return None


def date_order(first_lines: dict[str, int], options: SheetOptions, signature: str) -> DateOrder | None:
    """From each distinct date cell and the line that it is first on. None if no date depends on the order."""
    numeric = {
        cell: found
        for cell in sorted(first_lines, key=first_lines.__getitem__)
        if (found := numbers_in(plain(cell[:MAX_DATE_LENGTH])))
    }
    readings = {
        order: reading
        for order in DateOrder
        if (reading := {cell: day for cell, found in numeric.items() if (day := day_of(found, order))})
    }
    if not readings:
        return None
    if options.dates:
        return options.dates
    best = max(readings, key=lambda order: len(readings[order]))
    like_iso = all(re.fullmatch(r"[\d-]+", found[0]) for found in numeric.values())
    possible = {
        order: reading
        for order, reading in readings.items()
        if order is best or _rivals(order, reading, readings[best], like_iso=like_iso)
    }
    if all(reading == readings[best] for reading in possible.values()):
        return best if len(possible) == 1 else None
    return DateOrder(_question(possible, first_lines, signature).answer(options.answers))


def _rivals(order: DateOrder, ours: Reading, best: Reading, *, like_iso: bool) -> bool:
    """Whether another order is still possible beside the one that reads the most cells."""
    against = len(best.keys() - ours.keys())
    few_against = against <= max(1, SLIPS * len(best))
    if order is DateOrder.YMD:
        in_better_order = _disorder(ours) <= _disorder(best) if like_iso else _disorder(ours) == 0 < _disorder(best)
        if in_better_order and not against:
            return True
        return few_against and len(ours) > against and _span(ours) <= _span({c: best[c] for c in ours if c in best})
    if not against or ours.keys() - best.keys():
        return True
    if not few_against or all(best[cell] == day for cell, day in ours.items()):
        return False
    steps = len(ours) - 1
    if _disorder(ours) <= SLIPS * steps and _disorder(ours) < _disorder(best):
        return True
    return steps >= 2 and 0 < STRETCH * _span(ours) < _span({cell: best[cell] for cell in ours})


def _disorder(reading: Reading) -> int:
    """The steps that go against the run of the file, be that oldest first or newest first."""
    steps = [*pairwise(reading.values())]
    return min(sum(above > below for above, below in steps), sum(above < below for above, below in steps))


def _span(reading: Reading) -> int:
    return (max(reading.values()) - min(reading.values())).days if reading else 0


def _question(readings: dict[DateOrder, Reading], first_lines: dict[str, int], signature: str) -> Question:
    def meanings(cell: str) -> tuple[int, int]:
        days = {reading.get(cell) for reading in readings.values()}
        return len(days - {None}), len(days)

    cell = max(first_lines, key=meanings)
    labels = {DateOrder.DMY: _("Day first"), DateOrder.MDY: _("Month first"), DateOrder.YMD: _("Year first")}
    dates = {each for reading in readings.values() for each in reading}

    def outcome(reading: Reading) -> Text:
        if cell not in reading:
            return _("Then it is no date.")
        if lost := dates - reading.keys():
            line = min(first_lines[each] for each in lost)
            return _("{day}, but then line {line} has no date.", day=reading[cell], line=line)
        if not _span(reading):
            return _("It is {day}.", day=reading[cell])
        first, last = min(reading.values()), max(reading.values())
        return _("{day}, and the file runs from {first} to {last}.", day=reading[cell], first=first, last=last)

    return Question(
        question_key(signature, "dates"),
        _("How is the date “{text}” on line {line} written?", text=shown(cell), line=first_lines[cell]),
        tuple(Choice(order.value, labels[order], outcome(readings[order]), f"--dates {order}") for order in readings),
    )
