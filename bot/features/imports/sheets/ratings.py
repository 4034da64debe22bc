"""Tables with a line for each player: a ladder's starting ratings, and a league's standings."""

from collections.abc import Callable
from typing import TypeVar

from bot.errors import UserError
from bot.features.imports.sheets.cells import count, number, shown
from bot.features.imports.sheets.model import Entrant, RatingRow, StandingRow
from bot.features.imports.sheets.scan import Scan
from bot.i18n import Text, _

MAX_RATING = 100_000
MAX_MATCHES = 1_000_000

Line = TypeVar("Line", RatingRow, StandingRow)


def read_ratings(scan: Scan) -> None:
    def row(line: int, player: Entrant, cells: list[str]) -> RatingRow:
        record = (_count(scan, cells, role) for role in ("matches", "wins", "losses", "draws"))
        matches, wins, losses, draws = record
        peak = _rating(scan, cell) if (cell := scan.cell(cells, "peak")) else None
        return RatingRow(line, player, _rating(scan, scan.cell(cells, "rating")), matches, wins, losses, draws, peak)

    def repeated(name: str, line: int) -> Text:
        return _("{name} already has a rating on line {line}.", name=name, line=line)

    scan.sheet.ratings = _each_player(scan, "rating", row, repeated)


def read_standings(scan: Scan) -> None:
    def row(line: int, player: Entrant, cells: list[str]) -> StandingRow:
        points = number(scan.cell(cells, "points"), decimal_comma=scan.decimal_comma, signed=True)
        return StandingRow(line, player, points, _count(scan, cells, "events"), _count(scan, cells, "wins"))

    def repeated(name: str, line: int) -> Text:
        return _("{name} already has points on line {line}.", name=name, line=line)

    scan.sheet.standings = _each_player(scan, "points", row, repeated)


def _each_player(
    scan: Scan, role: str, row: Callable[[int, Entrant, list[str]], Line], repeated: Callable[[str, int], Text]
) -> list[Line]:
    rows: dict[Entrant, Line] = {}

    def read(line: int, cells: list[str]) -> None:
        scan.check_width(cells)
        player = scan.player(cells)
        if not scan.cell(cells, role):
            scan.sheet.unplayed.append(line)
        elif (first := rows.setdefault(player, row(line, player, cells)).line) != line:
            raise UserError(repeated(player.name, first))

    scan.each_row(read)
    return list(rows.values())


def _rating(scan: Scan, cell: str) -> float:
    # Tables mark a provisional rating with a sign after it.
    rating = number(cell.rstrip("?*"), decimal_comma=scan.decimal_comma, signed=True)
    if abs(rating) > MAX_RATING:
        raise _out_of_range(cell)
    return rating


def _count(scan: Scan, cells: list[str], role: str) -> int | None:
    if not (cell := scan.cell(cells, role)):
        return None
    if (counted := count(cell, decimal_comma=scan.decimal_comma)) > MAX_MATCHES:
        raise _out_of_range(cell)
    return counted


def _out_of_range(cell: str) -> UserError:
    return UserError(_("“{text}” is out of range.", text=shown(cell)))
