"""The way in: a file's bytes to a `Sheet`."""

from functools import partial

from bot.errors import UserError
from bot.features.imports.sheets.events import read_events
from bot.features.imports.sheets.files import Recogniser, read_file
from bot.features.imports.sheets.grid import Grid
from bot.features.imports.sheets.layout import event_layout, ladder_layout
from bot.features.imports.sheets.lobbies import read_long, read_wide
from bot.features.imports.sheets.model import Shape, Sheet, SheetOptions
from bot.features.imports.sheets.ratings import read_ratings
from bot.features.imports.sheets.scan import Scan
from bot.features.imports.sheets.sides import read_sides
from bot.features.imports.sheets.table import Arrange, find_table
from bot.i18n import _
from bot.progress import Progress

_READERS = {
    Shape.SIDES: read_sides,
    Shape.LOBBIES_LONG: read_long,
    Shape.LOBBIES_WIDE: read_wide,
    Shape.EVENTS: read_events,
    Shape.RATINGS: read_ratings,
}


def read_ladder_sheet(
    data: bytes,
    options: SheetOptions,
    lobbies: bool = False,
    recognise: Recogniser | None = None,
    *,
    progress: Progress | None = None,
) -> Sheet:
    """Matches or starting ratings. `lobbies` says that the sheet is meant for an Auto Chess ladder."""
    example = "date,match,player,place" if lobbies else "date,-,player1,player2,score1,score2"
    return read_file(
        data, options, partial(_read, options, partial(ladder_layout, lobbies=lobbies), example, progress), recognise
    )


def read_league_sheet(
    data: bytes, options: SheetOptions, recognise: Recogniser | None = None, *, progress: Progress | None = None
) -> Sheet:
    return read_file(
        data, options, partial(_read, options, event_layout, "event,date,player,place", progress), recognise
    )


def _read(options: SheetOptions, arrange: Arrange, example: str, progress: Progress | None, grid: Grid) -> Sheet:
    table = find_table(grid, options, arrange, example)
    scan = Scan(table, options, progress)
    sheet = scan.sheet
    _READERS[sheet.shape](scan)
    if not (sheet.matches or sheet.events or sheet.ratings or sheet.problems or sheet.unplayed):
        raise UserError(_("The file has a header, but no results under it."))
    sheet.problems.sort(key=lambda problem: problem.line)
    sheet.unplayed.sort()
    return sheet
