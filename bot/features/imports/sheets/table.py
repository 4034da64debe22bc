"""Finds the header in a file, and serves the rows under it by role."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from bot.errors import UserError
from bot.features.imports.sheets.cells import content
from bot.features.imports.sheets.grid import Grid, Row
from bot.features.imports.sheets.layout import Headings, Layout, headings_of, named_columns
from bot.features.imports.sheets.model import Column, Shape, Sheet, SheetOptions, signature_of
from bot.i18n import Text, _
from bot.text.names import clean_name

MAX_TITLE_ROWS = 50
SAMPLE_ROWS = 200

_FIGURE_ROLES = ("date", "score", "score1", "score2", "place", "rating")
_FIGURE = re.compile(r"\s*[-+'#=T]?[\d½]|.*\d\D+\d")
_CLOCK = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d(?::[\d.]+)?(?:\s*[ap]m)?", re.IGNORECASE)
_CYRILLIC = re.compile("[а-яА-Я]")

Arrange = Callable[[Headings], Layout | None]


@dataclass(frozen=True, slots=True)
class HeadedGrid:
    grid: Grid
    layout: Layout
    header: list[str]
    first_line: int

    @property
    def decimal_comma(self) -> bool:
        """Whether it was saved where the decimal mark is a comma."""
        return self.grid.separator == ";" or bool(_CYRILLIC.search("".join(self.header)))

    def column(self, role: str) -> int | None:
        return self.layout.roles[role][0] if role in self.layout.roles else None

    def rows(self) -> Iterator[Row]:
        """The rows under the header, each long enough for every role."""
        width = 1 + max(map(max, self.layout.roles.values()))
        for line, cells in self.grid.rows():
            if line >= self.first_line and cells != self.header:
                yield line, cells + [""] * (width - len(cells)) if len(cells) < width else cells

    def sample(self, column: int) -> list[str]:
        return [cell for _line, cells in islice(self.rows(), SAMPLE_ROWS) if (cell := content(cells[column]))]

    def empty_sheet(self) -> Sheet:
        roles = {index: role for role, columns in self.layout.roles.items() for index in columns}
        headers = dict(enumerate(cell.strip() for cell in self.header))
        width = 1 + max(roles.keys() | {index for index, header in headers.items() if header})
        columns = tuple(Column(headers.get(index, ""), roles.get(index)) for index in range(width))
        return Sheet(self.layout.shape, columns, signature=signature_of(self.header))


def find_table(grid: Grid, options: SheetOptions, arrange: Arrange, example: str) -> HeadedGrid:
    named = None
    if options.columns and not (named := arrange(named_columns(options.columns))):
        raise UserError(
            _(
                "Those columns do not say who played and how it ended. A full list looks like {example}.",
                example=example,
            )
        )
    if not (top := list(islice(grid.rows(), MAX_TITLE_ROWS))):
        raise UserError(_not_understood(None, example))
    table = _under_names(grid, top, named) if named else _under_header(grid, top, arrange)
    if table is None:
        raise UserError(_not_understood(max(top[:5], key=lambda row: sum(map(bool, row[1]))), example))
    _check_time(table)
    return table


def _not_understood(row: Row | None, example: str) -> Text:
    if row is None:
        return _("The file is empty.")
    return _(
        "No header says who played and how it ended. Line {line} reads “{cells}”. Add a header, or name each column "
        "in order with the columns option, with - for one to skip: --columns {example}",
        line=row[0],
        cells=clean_name(" | ".join(row[1])[:200]),
        example=example,
    )


def _under_header(grid: Grid, top: list[Row], arrange: Arrange) -> HeadedGrid | None:
    for (line, cells), (_next, below) in pairwise([*top, (0, [])]):
        # Bare numbers can head the places of a lobby, but only with names under them.
        under = {cell: "".join(below[index : index + 1]) for index, cell in enumerate(cells)}
        heads_places = all(re.search(r"[^\W\d]|\d{15}", under.get(place, "")) for place in "123")
        words = cells if heads_places else ["" if cell.strip().isdecimal() else cell for cell in cells]
        if layout := arrange(headings_of(words)):
            return HeadedGrid(grid, layout, cells, line + 1)
    return None


def _under_names(grid: Grid, top: list[Row], layout: Layout) -> HeadedGrid:
    """The user has named the columns, but the file may still have titles and a header of its own."""
    line, cells = next((row for row in top if sum(bool(cell.strip()) for cell in row[1]) > 1), top[0])
    figures = [cells[i] for role in _FIGURE_ROLES for i in layout.roles.get(role, ()) if i < len(cells)]
    figures = [cell for cell in figures if content(cell)]
    if figures:
        is_header = not any(map(_FIGURE.match, figures))
    else:
        # Players called "A" or "Red" are likelier than a header made of such words alone.
        known = [cells[index].strip() for index in headings_of(cells)]
        is_header = len(known) > 1 and (layout.shape is Shape.LOBBIES_WIDE or max(map(len, known)) > 5)
    return HeadedGrid(grid, layout, cells, line + 1) if is_header else HeadedGrid(grid, layout, [], line)


def _check_time(table: HeadedGrid) -> None:
    """A column called "Time" can hold the time of day, the whole date, or how long a game took."""
    if (column := table.column("time")) is None:
        return
    roles, sample = table.layout.roles, table.sample(column)
    if "date" not in roles and any(re.search(r"\d{4}|\d[./]\d+[./]\d", cell) for cell in sample):
        roles["date"] = [column]
    if roles.get("date", [column]) == [column] or not all(map(_CLOCK.fullmatch, sample)):
        del roles["time"]
