"""Sheets of starting ratings: a name, a rating and perhaps the matches played."""

from bot.errors import UserError
from bot.features.imports.sheets.cells import count, number, shown
from bot.features.imports.sheets.model import Entrant, RatingRow
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _

MAX_RATING = 100_000
MAX_MATCHES = 1_000_000


def read_ratings(scan: Scan) -> None:
    lines: dict[Entrant, int] = {}

    def read(line: int, cells: list[str]) -> None:
        scan.check_width(cells)
        player = scan.player(cells)
        if not (cell := scan.cell(cells, "rating")):
            scan.sheet.unplayed.append(line)
            return
        # Tables mark a provisional rating with a sign after it.
        rating = number(cell.rstrip("?*"), decimal_comma=scan.decimal_comma, signed=True)
        played = scan.cell(cells, "matches")
        matches = count(played, decimal_comma=scan.decimal_comma) if played else None
        if abs(rating) > MAX_RATING or (matches or 0) > MAX_MATCHES:
            raise UserError(_("“{text}” is out of range.", text=shown(cell if abs(rating) > MAX_RATING else played)))
        if lines.setdefault(player, line) != line:
            raise UserError(_("{name} already has a rating on line {line}.", name=player.name, line=lines[player]))
        scan.sheet.ratings.append(RatingRow(line, player, rating, matches))

    scan.each_row(read)
