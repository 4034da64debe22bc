"""Rows of text cells, from CSV, a workbook's tab or JSON records."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.errors import UserError
from bot.features.imports.sheets.model import SheetOptions
from bot.features.imports.sheets.vocabulary import heading, mentions
from bot.files.json_reader import whole_characters
from bot.files.workbooks import Workbook, as_text
from bot.i18n import _
from bot.text.names import COLOUR_CODE

MAX_COLUMNS = 500
MAX_CELL_LENGTH = 10_000
# Each of a record's players repeats its other keys, which must not swell a small file.
MAX_REPEATED_CELLS = 2_000
SEPARATORS = [",", ";", "\t", "|"]
DIALECT_SAMPLE = 8_000

_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_EXAMPLE = '[{"winner": "Otter", "loser": "Marten"}]'

Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Grid:
    """`rows()` starts afresh each time, and yields each row that is not empty with its line number."""

    rows: Callable[[], Iterator[Row]]
    height: int
    separator: str | None = None


def text_grid(text: str, options: SheetOptions) -> Grid:
    height = max(text.count("\n"), text.count("\r"))
    check_height(height, options.max_rows)
    separator = _given_separator(options.separator) if options.separator else _detected_separator(text)
    return Grid(partial(_text_rows, text.encode(errors="replace"), separator), height, separator)


def _detected_separator(text: str) -> str:
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(text[:DIALECT_SAMPLE].splitlines()), delimiters=SEPARATORS)
    return (dialect and dialect.delimiter) or ","


def _given_separator(given: str) -> str:
    separator = _NAMED_SEPARATORS.get(given.lower(), given)
    if len(separator) != 1 or separator in '"\r\n\0':
        raise UserError(_("“{text}” cannot be a separator. Give one character, or the word tab.", text=given[:20]))
    return separator


def _text_rows(utf8: bytes, separator: str) -> Iterator[Row]:
    file = io.TextIOWrapper(io.BytesIO(utf8), encoding="utf-8", newline="")
    # A line this long breaks a limit anyway, and is refused before the whole of it is split into cells.
    lines = iter(partial(file.readline, 3 * MAX_COLUMNS * MAX_CELL_LENGTH), "")
    # Strict, or a quote that is never closed would swallow the rows after it in silence.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if _worth_reading(line, cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(
            _(
                "Line {line} has a stray quotation mark, or a cell of more than {limit:,} characters.",
                line=line,
                limit=MAX_CELL_LENGTH,
            )
        ) from None


def tab_grid(book: Workbook, name: str, options: SheetOptions) -> Grid:
    # The table may start lower than the first row.
    tab = book.tab(name, options.max_rows + 1000, MAX_COLUMNS)
    check_height(tab.height, options.max_rows)
    return Grid(lambda: _with_content(tab.rows()), tab.height)


def records_grid(values: list[Any], options: SheetOptions) -> Grid:
    """The keys are the header, on line 0, so that a record's line is its number."""
    records = _records(values)
    check_height(len(records), options.max_rows)
    flat = [(number, dict(_fields(row))) for number, record in enumerate(records, 1) for row in _rows(number, record)]
    check_height(len(flat), options.max_rows)
    keys = [*{key: None for _number, row in flat for key in row}]
    if len(keys) > MAX_COLUMNS:
        raise UserError(_("The records have more than {limit} different keys.", limit=MAX_COLUMNS))

    def rows() -> Iterator[Row]:
        yield 0, [*map(whole_characters, keys)]
        yield from ((number, [row.get(key, "") for key in keys]) for number, row in flat)

    return Grid(lambda: _with_content(rows()), len(records))


def _records(values: list[Any]) -> list[dict[str, Any]]:
    if len(values) == 1 and isinstance(values[0], dict):
        lists = {key: each for key, each in values[0].items() if _are_records(each)}
        # Lists of like records, such as one for each day, are one list.
        if len(lists) > 1 and len({frozenset(each[0]) for each in lists.values()}) == 1:
            return [{"list": key} | record for key, each in lists.items() for record in each]
        values = [*lists.values()] or values
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    if not all(isinstance(record, dict) for record in values):
        raise UserError(
            _("This JSON is neither one list of records, such as {example}, nor a known tool's file.", example=_EXAMPLE)
        )
    return values


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _are_numbers(values: Iterable[object]) -> bool:
    return {type(each) for each in values} in ({int}, {float}, {int, float})


def _rows(number: int, record: dict[str, Any]) -> list[dict[str, Any]]:
    """A record that holds its players' results gives a row for each player."""
    nested = {key: value for key, value in record.items() if isinstance(value, list | dict) and value}
    lineups = {key: value for key, value in nested.items() if _is_lineup(key, value)}
    # What else a record nests, such as a game's expansions, is about the game.
    nested = lineups if len(lineups) == 1 else nested
    if not nested or not (members := _members(nested)):
        return [record]
    about = {key: value for key, value in record.items() if key not in nested}
    if len(about) * len(members) > MAX_REPEATED_CELLS:
        return [record]
    return [{"match": number} | about | member for member in members]


def _is_lineup(key: str, value: object) -> bool:
    return _are_records(value) and key.lower() in ("players", "participants", "results")


def _members(nested: dict[str, Any]) -> list[dict[str, Any]]:
    """From a list of records, from scores by name, or from a list of names beside a list of their scores."""
    match [*nested.items()]:
        case [(_key, records)] if _are_records(records):
            return list(records)
        case [(key, dict(scores))] if _are_numbers(scores.values()) and not any(map(heading, scores)):
            role = "place" if mentions(key.removesuffix("s")) & {"place", "rank"} else "score"
            return [{"player": name, role: score} for name, score in scores.items()]
        case [("players", list(names)), (key, list(scores))] if _are_numbers(scores) and len(names) == len(scores):
            role = key if heading(key) else key.removesuffix("s")
            return [{"player": name, role: score} for name, score in zip(names, scores, strict=True)]
    return []


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key[:100]} ")
        else:
            yield prefix + key, json_cell(value)


def json_cell(value: object) -> str:
    if isinstance(value, list):
        # A list of names is a team.
        return " & ".join(map(json_cell, value))
    return "" if value is None else COLOUR_CODE.sub("", whole_characters(as_text(value)))


def check_height(height: int, limit: int) -> None:
    # The header is not counted.
    if height > limit + 1:
        raise too_many_rows(limit)


def too_many_rows(limit: int) -> UserError:
    return UserError(_("The file has more than {limit:,} rows. Split it into parts.", limit=limit))


def _with_content(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if _worth_reading(*row))


def _worth_reading(line: int, cells: list[str]) -> bool:
    whole = "".join(cells)
    if len(cells) > MAX_COLUMNS:
        raise UserError(_("Line {line} has more than {limit} columns.", line=line, limit=MAX_COLUMNS))
    if len(whole) > MAX_CELL_LENGTH and max(map(len, cells)) > MAX_CELL_LENGTH:
        raise UserError(
            _("Line {line} has a cell of more than {limit:,} characters.", line=line, limit=MAX_CELL_LENGTH)
        )
    # Rules drawn with dashes, and the fence of a pasted code block, are as good as empty.
    return bool(whole.strip(" \t\r\n\xa0-=_:`\x1a"))
