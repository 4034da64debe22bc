"""Crosstables of a Swiss, where a cell holds one round's opponent by number and the result: `W12`, `12b½` or `+12`."""

import re

from bot.errors import UserError
from bot.features.imports.sheets.cells import content, count, shown
from bot.features.imports.sheets.model import Entrant, MatchRow, Side
from bot.features.imports.sheets.outcomes import DRAW, PLACES, swiss_game
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _

# Byes, forfeits and missed rounds.
_NO_GAME = re.compile(r"[BHUXFZ][ \d-]*|-*[01½]|-+|\d+ *[wbsбч] *[+-]", re.IGNORECASE)


def read_swiss(scan: Scan) -> None:
    rows: dict[int, tuple[int, Entrant, list[str]]] = {}

    def read(line: int, cells: list[str]) -> None:
        written = scan.cell(cells, "number")
        number = count(written, decimal_comma=False) if written else len(rows) + len(scan.sheet.problems) + 1
        player = scan.player(cells)
        if (first := rows.setdefault(number, (line, player, cells))[0]) != line:
            raise UserError(_("{name} already has a row on line {line}.", name=written, line=first))

    scan.each_row(read)
    for column in scan.roles["swiss"]:
        games = {number: swiss_game(content(cells[column])) for number, (_line, _player, cells) in rows.items()}
        for number, (line, player, cells) in rows.items():
            cell = content(cells[column])
            opponent, lead = games[number] or (0, DRAW)
            if opponent != number and games.get(opponent) == (number, -lead):
                if number < opponent:
                    pair = zip((player, rows[opponent][1]), PLACES[lead], strict=True)
                    scan.sheet.matches.append(MatchRow(line, None, tuple(Side((who,), place) for who, place in pair)))
            # A trial sees only the first rows, and so not every opponent.
            elif cell and not _NO_GAME.fullmatch(cell) and not (scan.trial and opponent > len(rows)):
                scan.reject(line, _("No opponent's row agrees with “{text}”.", text=shown(cell)))
