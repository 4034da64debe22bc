"""The rows of an export that are no results, such as adjustments and bonuses. They have columns of their own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from itertools import islice

from bot.errors import UserError
from bot.features.imports.sheets.cells import Roster, count, number, shown
from bot.features.imports.sheets.dates import Calendar
from bot.features.imports.sheets.grid import Grid, Row
from bot.features.imports.sheets.model import Extra, ExtraRow, Problem, Shape, Sheet, SheetOptions
from bot.features.imports.sheets.ratings import MAX_MATCHES, MAX_RATING
from bot.features.imports.sheets.scan import missing_player
from bot.files.csv_writer import unguard
from bot.i18n import _

_SHARED = ["entry", "entry_date", "entry_player", "entry_id", "entry_points"]
LADDER_COLUMNS = [*_SHARED, "entry_played", "entry_wins", "entry_losses", "entry_draws", "entry_peak", "entry_active"]
LEAGUE_COLUMNS = [*_SHARED, "entry_played", "entry_wins", "entry_reason"]
IDLE_SINCE = "idle_since"


def read_with_extras(grid: Grid, options: SheetOptions, read: Callable[[Grid], Sheet], *, league: bool) -> Sheet:
    """`read` is given the grid without these rows and columns."""
    header = next((cells for _line, cells in grid.rows()), [])
    if IDLE_SINCE in header:
        return _with_idleness(grid, header.index(IDLE_SINCE), options, read)
    if not {*_SHARED} <= {*header}:
        return read(grid)
    if league != ("entry_reason" in header):
        raise UserError(
            _("This file was exported from a ladder. Import it into a ladder.")
            if league
            else _("This file was exported from a league. Import it into a league.")
        )
    own = {index for index, name in enumerate(header) if name in (*LADDER_COLUMNS, *LEAGUE_COLUMNS)}

    def results() -> Iterator[Row]:
        for line, cells in grid.rows():
            if any(rest := [cell for index, cell in enumerate(cells) if index not in own]):
                yield line, rest

    shape = Shape.EVENTS if league else Shape.LOBBIES_LONG if "place" in header else Shape.SIDES
    sheet = read(replace(grid, rows=results)) if [*islice(results(), 1, 2)] else Sheet(shape, ())
    roster, calendar = Roster(options.known_names), Calendar(sheet.date_order or options.dates)
    for line, cells in islice(grid.rows(), 1, None):
        if any(cell.strip() for index, cell in enumerate(cells) if index in own):
            try:
                named = dict(zip(header, cells, strict=False))
                sheet.extras.append(_extra(line, named, roster, calendar, league, grid.separator == ";"))
            except UserError as error:
                sheet.problems.append(Problem(line, error.text))
    return sheet


def _with_idleness(grid: Grid, column: int, options: SheetOptions, read: Callable[[Grid], Sheet]) -> Sheet:
    """An exported table has the earned ratings, and this column brings their decay along."""
    sheet = read(replace(grid, rows=lambda: ((n, cells[:column] + cells[column + 1 :]) for n, cells in grid.rows())))
    given = {line: "".join(cells[column : column + 1]).strip() for line, cells in grid.rows()}
    calendar, rows, sheet.ratings = Calendar(options.dates), sheet.ratings, []
    for row in rows:
        try:
            sheet.ratings.append(row._replace(idle_since=calendar.read(given[row.line])) if given[row.line] else row)
        except UserError as error:
            sheet.problems.append(Problem(row.line, error.text))
    return sheet


def _extra(line: int, cells: dict[str, str], roster: Roster, calendar: Calendar, league: bool, comma: bool) -> ExtraRow:
    def cell(name: str) -> str:
        return cells.get(f"entry_{name}", "").strip()

    def figure(name: str) -> float:
        found = number(cell(name), decimal_comma=comma, signed=True)
        if not league and abs(found) > MAX_RATING:
            raise UserError(_("“{text}” is out of range.", text=shown(cell(name))))
        return found

    def counted(name: str) -> int | None:
        found = count(cell(name), decimal_comma=comma) if cell(name) else None
        if found and found > MAX_MATCHES:
            raise UserError(_("“{text}” is out of range.", text=shown(cell(name))))
        return found

    def moment(name: str) -> date | None:
        return calendar.read(cell(name)) if cell(name) else None

    kinds = (Extra.BONUS, Extra.OPENING) if league else (Extra.ADJUSTMENT, Extra.RATING)
    if (kind := cells.get("entry", "").strip()) not in kinds or not (at := moment("date")):
        text = _("An entry is “{one}” or “{other}”, and has a date.", one=kinds[0].value, other=kinds[1].value)
        raise UserError(text)
    if (player := roster.player(cell("player"), cell("id"))) is None:
        raise missing_player()
    played, wins, losses, draws = map(counted, ("played", "wins", "losses", "draws"))
    peak, reason = figure("peak") if cell("peak") else None, unguard(cell("reason"))
    return ExtraRow(
        line, Extra(kind), at, player, figure("points"), played, wins, losses, draws, peak, moment("active"), reason
    )
