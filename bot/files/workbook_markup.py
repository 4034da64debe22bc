"""What calamine does not tell: which cells hold errors, and whether one lies so far out that a tab cannot be loaded."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from xml.etree import ElementTree
from xml.parsers import expat

from bot.errors import UserError
from bot.files.old_excel import SOME_ERROR, ErrorCells, error_cells
from bot.files.uploads import damaged
from bot.i18n import _

MAX_CELLS = 20_000_000

# Any cell with content from column AA on, or from row 100,000 on.
_FAR_CELL = re.compile(rb' r="([A-Z]{2,3}|[A-Z](?=\d{6}))(\d{1,9})"[^<>]{0,200}(?<!/)>(?!\s{0,99}</)')
_ERROR_TYPE = re.compile(rb' t="e"[^<>]{0,200}(?<!/)>')
_ADDRESS = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"')
_ERROR_VALUE = re.compile(rb">(#[A-Z/0_]{1,20}[!?]?)</")


class Markup:
    """The insides of an xlsx, an ods or an xls. Of an xlsb it knows nothing."""

    def __init__(self, data: bytes) -> None:
        self._parts: dict[str, str] = {}
        self._errors: dict[str, ErrorCells] = {}
        if not data.startswith(b"PK"):
            self._errors = error_cells(data)
            return
        with _or_damaged():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            if "xl/workbook.xml" in self._archive.namelist():
                self._parts = self._tab_parts()
            elif "content.xml" in self._archive.namelist():
                # calamine loads every tab of an ods as it opens it.
                self._errors = _OpenDocument(self._archive.read("content.xml")).errors

    def survey(self, tab: str, max_rows: int, max_columns: int) -> ErrorCells:
        if tab not in self._parts:
            return self._errors.get(tab, {})
        with _or_damaged():
            xml = self._archive.read(self._parts[tab])
        for found in _FAR_CELL.finditer(xml):
            row, column = int(found[2]), _column(found[1])
            if row > max_rows or column >= max_columns or row * column > MAX_CELLS:
                raise _stray(tab, row, column)
        return _excel_errors(xml)

    def _tab_parts(self) -> dict[str, str]:
        by_file = {PurePosixPath(name).name: name for name in self._archive.namelist() if "/worksheets/" in name}
        links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): by_file.get(PurePosixPath(link.get("Target", "")).name) for link in links}
        return {
            tab.get("name", ""): part
            for tab in ElementTree.fromstring(self._archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
            for attribute, link in tab.items()
            if attribute.endswith("}id") and (part := parts.get(link))
        }


def _excel_errors(xml: bytes) -> ErrorCells:
    errors: ErrorCells = defaultdict(list)
    for found in _ERROR_TYPE.finditer(xml):
        start = xml.rfind(b"<", max(0, found.start() - 200), found.start())
        if start >= 0 and (address := _ADDRESS.search(xml, start, found.end())):
            value = _ERROR_VALUE.search(xml[found.end() : found.end() + 1000].partition(b"c>")[0])
            errors[int(address[2])].append((_column(address[1]), value[1].decode() if value else SOME_ERROR))
    return errors


class _OpenDocument:
    """Walks the cells of an ods, where a run of equal rows or cells is written once, with a count."""

    def __init__(self, xml: bytes) -> None:
        self.errors: dict[str, ErrorCells] = {}
        self._tab = ""
        self._rows, self._column = range(1, 1), 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(xml, True)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._tab, self._rows = attributes.get("table:name", ""), range(1, 1)
        elif tag == "table:table-row":
            first = self._rows.stop
            self._rows, self._column = range(first, first + int(attributes.get("table:number-rows-repeated", 1))), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = range(self._column, self._column + int(attributes.get("table:number-columns-repeated", 1)))
            self._column = columns.stop
            if "office:value-type" in attributes and (self._rows.stop - 1) * columns.stop > MAX_CELLS:
                raise _stray(self._tab, self._rows.stop - 1, columns.stop - 1)
            if attributes.get("calcext:value-type") == "error":
                for row in self._rows:
                    in_row = self.errors.setdefault(self._tab, {}).setdefault(row, [])
                    in_row.extend((column, SOME_ERROR) for column in columns)


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _stray(tab: str, row: int, column: int) -> UserError:
    return UserError(
        _(
            "Cell {cell} of the tab “{tab}” is too far out to be read. If it is a stray one, clear it. "
            "Otherwise split the tab into parts.",
            cell=_letters(column) + str(row),
            tab=tab,
        )
    )


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ElementTree.ParseError,
        LookupError,
        RuntimeError,
        EOFError,
        ValueError,
        OSError,
    ):
        raise damaged() from None
