"""Bytes to rows of text cells, from CSV, TSV or a workbook."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import time, timedelta
from functools import partial
from typing import TYPE_CHECKING

from bot.errors import UserError
from bot.features.imports.sheets.model import SheetOptions
from bot.files.uploads import CODE_PAGES, check_size, damaged, decode, is_workbook, unpack
from bot.i18n import _
from bot.text.names import name_key

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_COLUMNS = 500
MAX_CELL_LENGTH = 10_000
SEPARATORS = [",", ";", "\t", "|"]
DIALECT_SAMPLE = 8_000

Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Grid:
    """`rows()` starts afresh each time, and yields each row that is not empty with its line number."""

    rows: Callable[[], Iterator[Row]]
    height: int
    separator: str | None = None
    encoding: str | None = None
    tab: str | None = None
    encoding_guessed: bool = False


def grids(data: bytes, options: SheetOptions) -> Iterator[Grid]:
    """The one grid of a text file, or one for each visible tab of a workbook."""
    check_size(len(data))
    # Twice, because a workbook inside a zip is an archive too, with a size of its own to check.
    data = unpack(unpack(data))
    if is_workbook(data):
        yield from _workbook_grids(data, options)
    else:
        yield _text_grid(data, options)


def _text_grid(data: bytes, options: SheetOptions) -> Grid:
    from clevercsv import Detector

    text, encoding = decode(data, options.encoding)
    # The dialect detector refuses a NUL.
    text = text.replace("\0", "")
    height = max(text.count("\n"), text.count("\r"))
    _check_height(height, options.max_rows)
    sample = "\n".join(text[:DIALECT_SAMPLE].splitlines())
    dialect = Detector().detect(sample, delimiters=SEPARATORS)
    separator = (dialect and dialect.delimiter) or ","
    rows = partial(_text_rows, text.encode(errors="replace"), separator)
    return Grid(rows, height, separator, encoding, encoding_guessed=encoding in CODE_PAGES and not options.encoding)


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


def _workbook_grids(data: bytes, options: SheetOptions) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        if (wanted := options.sheet) is not None:
            tabs = [tab for tab in book.sheet_names if name_key(tab) == name_key(wanted)]
            if not tabs:
                raise UserError(
                    _("The workbook has no tab “{name}”. It has {tabs}.", name=wanted, tabs=book.sheet_names[:20])
                )
        for tab in tabs:
            sheet = book.get_sheet_by_name(tab)
            _check_height(sheet.height, options.max_rows)
            if sheet.height:
                yield Grid(partial(_workbook_rows, sheet), sheet.height, tab=tab)
    except CalamineError:
        raise damaged() from None


def _workbook_rows(sheet: "CalamineSheet") -> Iterator[Row]:
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = [value if isinstance(value, str) else _as_text(value) for value in values]
        if _worth_reading(line, cells):
            yield line, cells


def _as_text(value: object) -> str:
    match value:
        case float():
            # Six decimals cannot be taken for a group of thousands.
            return f"{value:.15g}" if value.is_integer() else f"{value:.6f}"
        case time():
            return value.isoformat()
        case timedelta():
            # Excel stores a typed score such as 25:23 as a duration.
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return str(value)


def _check_height(height: int, limit: int) -> None:
    # The header is not counted.
    if height > limit + 1:
        raise UserError(_("The file has more than {limit:,} rows. Split it into parts.", limit=limit))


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
