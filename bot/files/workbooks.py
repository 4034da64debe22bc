"""A workbook's tabs as rows of text. calamine reads the values; `workbook_markup` adds what it leaves out."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time, timedelta
from typing import TYPE_CHECKING

from bot.files.old_excel import ErrorCells
from bot.files.uploads import damaged
from bot.files.workbook_markup import Markup

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


@dataclass(frozen=True, slots=True)
class Tab:
    sheet: "CalamineSheet"
    errors: ErrorCells

    @property
    def height(self) -> int:
        return self.sheet.height

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each with its number. An error cell is given as the spreadsheet shows it, such as `#REF!`."""
        if self.sheet.start is None:
            return
        left = self.sheet.start[1]
        for line, values in enumerate(self.sheet.iter_rows(), 1):
            cells = [value if isinstance(value, str) else as_text(value) for value in values]
            for column, error in self.errors.get(line, ()):
                if column >= left:
                    cells += [""] * (column - left + 1 - len(cells))
                    cells[column - left] = error
            yield line, cells


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

        self._markup = Markup(data)
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except CalamineError:
            raise damaged() from None
        self.names = self._book.sheet_names
        self.visible = [tab.name for tab in self._book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]

    def tab(self, name: str, max_rows: int, max_columns: int) -> Tab:
        from python_calamine import CalamineError

        # First, because calamine sets memory aside for every cell up to the furthest one.
        errors = self._markup.survey(name, max_rows, max_columns)
        try:
            return Tab(self._book.get_sheet_by_name(name), errors)
        except CalamineError:
            raise damaged() from None


def as_text(value: object) -> str:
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
