"""Sheets of lobbies: long, with one player a row, and wide, with one lobby a row in finishing order."""

import re
from collections import defaultdict
from typing import NamedTuple

from bot.errors import UserError
from bot.features.imports.sheets.cells import check_distinct, number, place, shown
from bot.features.imports.sheets.dates import in_playing_order
from bot.features.imports.sheets.groups import Group, Grouper
from bot.features.imports.sheets.model import Entrant, MatchRow, Side
from bot.features.imports.sheets.outcomes import Results
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _
from bot.text.names import name_key

MAX_LOBBY = 32

_TIE = re.compile(r"\s+=\s+")


class _Standing(NamedTuple):
    """Lower is better. It is a place only where the sheet has a place column."""

    order: float
    team: str


def read_wide(scan: Scan) -> None:
    columns = [columns[0] for role, columns in scan.roles.items() if role.startswith("place")]
    numbers = []

    def read(line: int, cells: list[str]) -> None:
        played = scan.played(cells)
        scan.check_width(cells)
        finishers = [
            (position, player)
            for position, column in enumerate(columns, 1)
            for name in _TIE.split(cells[column])
            if (player := scan.roster.player(name))
        ]
        if not finishers:
            scan.sheet.unplayed.append(line)
            return
        check_distinct([player for _position, player in finishers])
        sides = _ranked([(position, (player,)) for position, player in finishers], are_places=True)
        scan.sheet.matches.append(MatchRow(line, played, sides))
        numbers.append(scan.cell(cells, "match"))

    scan.each_row(read)
    scan.sheet.newest_first = in_playing_order(scan.sheet.matches, numbers)


def read_long(scan: Scan) -> None:
    results = Results(scan.values["result"])
    # A "Result" column of 1, 2, 3 holds places.
    ranks = "place" in scan.roles or "3" in scan.values["result"]

    def read(_line: int, _player: Entrant, cells: list[str]) -> _Standing | None:
        team = name_key(scan.cell(cells, "team"))
        if cell := scan.cell(cells, "score"):
            return _Standing(-number(cell, decimal_comma=scan.decimal_comma, signed=True), team)
        if not (cell := scan.cell(cells, "place") or scan.cell(cells, "result")):
            return None
        if ranks:
            return _Standing(place(cell), team)
        if (lead := results.lead(cell)) is None:
            raise UserError(_("“{text}” is neither a result nor a player of this match.", text=shown(cell)))
        return _Standing(-lead, team)

    numbers = []
    for group in Grouper(scan, "match", read).groups():
        try:
            sides = _ranked(_teams(group, by_result="result" in scan.roles and not ranks), are_places=ranks)
        except UserError as error:
            scan.reject(group.line, error.text)
        else:
            scan.sheet.matches.append(MatchRow(group.line, group.played, sides))
            numbers.append(group.name)
    scan.sheet.newest_first = in_playing_order(scan.sheet.matches, numbers)


def _teams(group: Group[_Standing], *, by_result: bool) -> list[tuple[float, tuple[Entrant, ...]]]:
    """Players are one side if they share a team or, with no team named, a win or a loss."""
    members: dict[object, list[Entrant]] = defaultdict(list)
    for player, (order, team) in group.entries.items():
        members[team or (order if by_result and order else player)].append(player)
    for players in members.values():
        if len({group.entries[player].order for player in players}) > 1:
            raise UserError(_("The team of {name} has more than one result.", name=players[0].name))
    return [(group.entries[players[0]].order, tuple(players)) for players in members.values()]


def _ranked(teams: list[tuple[float, tuple[Entrant, ...]]], *, are_places: bool) -> tuple[Side, ...]:
    """Ties may be written 1, 2, 2, 4 or 1, 2, 2, 3. Any other gap means that someone is missing."""
    if len(teams) < 2 or sum(len(players) for _order, players in teams) > MAX_LOBBY:
        raise UserError(_("A match needs at least two sides, and can have at most {limit} players.", limit=MAX_LOBBY))
    sides: list[Side] = []
    above = None
    for position, (order, players) in enumerate(sorted(teams, key=lambda team: team[0]), 1):
        if are_places and order > position:
            raise UserError(_("No one has place {place} in this match.", place=position))
        sides.append(Side(players, sides[-1].place if order == above else position))
        above = order
    return tuple(sides)
