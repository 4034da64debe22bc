"""Strangers and leavers in a sheet of lobbies."""

import re
from collections import defaultdict

from bot.errors import UserError
from bot.features.imports.sheets.cells import plain
from bot.features.imports.sheets.layout import Form
from bot.features.imports.sheets.model import Entrant, MatchRow
from bot.features.imports.sheets.outcomes import flag
from bot.features.imports.sheets.scan import Scan
from bot.features.imports.sheets.table import Table
from bot.i18n import _
from bot.text.roster.notation import LEFT

_NOTED = re.compile(r"(.+?)\s*\(([^()]+)\)\s*")


def without_leaver_note(scan: Scan, cell: str) -> tuple[str, bool]:
    """`Otter (left)`, on a ladder that marks leavers."""
    found = _NOTED.fullmatch(cell) if scan.marks_leavers else None
    return (found[1], True) if found and LEFT.fullmatch(found[2]) else (cell, False)


def strangers_apart(row: MatchRow) -> MatchRow:
    seated = tuple(side for side in row.sides if not any(player.is_stranger for player in side.players))
    if len(seated) == len(row.sides):
        return row
    if any(len(side.players) > 1 for side in row.sides):
        raise UserError(_("A lobby has no teams: give each player a place."))
    if len(seated) < 2:
        raise UserError(_("A lobby needs at least two players who are not bots or strangers."))
    return row._replace(sides=seated, strangers=tuple(side.place for side in row.sides if side not in seated))


def read_leavers(scan: Scan, table: Table, column: int | None) -> None:
    """With one player a row: those ticked in the column, or with `DNF` for a place on a ladder that marks leavers."""
    is_long = table.layout.form is Form.ROWS and table.layout.has("player")
    if not (is_long and (column is not None or scan.marks_leavers)):
        return
    leavers: dict[int, set[Entrant]] = defaultdict(set)
    read = {match.line for match in scan.sheet.matches}
    for line, cells in table.rows():
        if (first := scan.first_lines.get(line)) in read:
            is_ticked = column is not None and column < len(cells) and flag(cells[column])
            if is_ticked or (scan.marks_leavers and LEFT.fullmatch(plain(scan.cell(cells, "place")))):
                leavers[first].add(scan.player(cells))
    scan.sheet.matches[:] = [
        match._replace(leavers=frozenset(leavers[match.line])) if match.line in leavers else match
        for match in scan.sheet.matches
    ]
