"""The columns of maps, characters and leavers. They decide no result, so they are set aside while the rest is read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.features.imports.sheets.cells import check_no_error, content
from bot.features.imports.sheets.headings import headings_of
from bot.features.imports.sheets.layout import PEOPLE, Form, Purpose
from bot.features.imports.sheets.layouts import layouts
from bot.features.imports.sheets.model import Column, Entrant, MatchRow, RowPicks, SheetOptions
from bot.features.imports.sheets.profile import JOINED, profile_of
from bot.features.imports.sheets.scan import Scan
from bot.features.imports.sheets.seats import read_leavers
from bot.features.imports.sheets.table import Table
from bot.features.imports.sheets.teams import Teams
from bot.features.imports.sheets.vocabulary import heading, meanings, words_of
from bot.files.csv_writer import unguard
from bot.text.names import MAX_NAME_LENGTH, clean_name, is_blank

_WORDS = meanings(
    map="map maps mapname arena карта карты мапа арена karte mapa carte",
    character="character characters char hero heroes agent faction civ civilization deck персонаж персонажа персонажи "
    "герой героя агент фракция колода charakter held personaje héroe personagem herói personnage héros",
)

Labels = tuple[str, ...]
PickColumns = dict[int, Labels | None]
"""By column: None for the map, and for a character the labels that say whose it is, such as ("winner",)."""
_LEFT = ("left",)
"""In place of labels, for the column that ticks a lobby's leavers."""
_LEFT_HEADINGS = ("left", "leaver", "left early", "вышел", "ливер")


def set_aside(table: Table, options: SheetOptions, purpose: Purpose) -> tuple[Table, SheetOptions, PickColumns]:
    """The table and the options as if those columns were empty."""
    if purpose is Purpose.LEAGUE:
        return table, options, {}
    if options.columns:
        told = re.split("[,;]", options.columns)
        found = _among(told)
        return table, replace(options, columns=",".join(_without(told, found, "-"))), found
    found = _among(table.header)
    # Where the header names no players, the decks or the heroes may be what is rated.
    if found and layouts(headings_of(table.header), purpose):
        rows = [_without(cells, found, "") for _line, cells in table.sample]
        return replace(table, profile=profile_of(_without(table.header, found, ""), rows)), options, found
    return table, options, found


def read_picks(scan: Scan, table: Table, found: PickColumns) -> None:
    """After the results. `table` is as the file has it, which `scan` may have turned into one player a row."""
    sheet, layout = scan.sheet, table.layout
    found = {column: labels for column, labels in found.items() if column not in layout.by_column}
    left = next((column for column, labels in found.items() if labels is _LEFT), None)
    read_leavers(scan, table, left)
    if not (found and sheet.matches) or layout.form in (Form.BLOCKS, Form.CROSS):
        return
    maps = [column for column, labels in found.items() if labels is None][:1]
    owners = _Owners(
        scan, table, {column: labels for column, labels in found.items() if labels is not None and labels is not _LEFT}
    )
    by_line = {match.line: match for match in sheet.matches}
    for line, given in table.rows():
        if match := by_line.get(line) or by_line.get(scan.first_lines.get(line, 0)):
            cells = [*given, *[""] * (1 + max(found) - len(given))]
            was = sheet.picks.get(match.line, RowPicks(None, ()))
            picks = RowPicks(
                was.map or next((_name(cells[column]) for column in maps), None),
                (*was.characters, *owners.characters(cells, match)),
            )
            if any(picks):
                sheet.picks[match.line] = picks
    roles = dict.fromkeys(maps, "map") | dict.fromkeys(owners.columns, "character")
    roles |= {} if left is None else {left: "left"}
    width = max(len(sheet.columns), 1 + max(found))
    known = dict(enumerate(each.role for each in sheet.columns))
    sheet.columns = tuple(Column(table.header_of(i), roles.get(i) or known.get(i)) for i in range(width))


class _Owners:
    """Whose character each column has: the column of players with the same labels, or the one just before it."""

    def __init__(self, scan: Scan, table: Table, labelled: dict[int, Labels]) -> None:
        self._scan, self._layout = scan, table.layout
        self._teams = Teams(scan) if table.layout.form is Form.ROWS and table.layout.side(1) else None
        people = sorted(table.layout.people)
        said = {i: h.labels for i in people if (h := heading(table.header_of(i))) and h.noun in (*PEOPLE, "place")}
        self.columns: dict[int, int | str] = {}
        for column, labels in labelled.items():
            alike = [each for each in people if said.get(each) == labels]
            before = [each for each in people if each < column]
            if len(alike) == 1 or len(people) == 1:
                self.columns[column] = (alike or people)[0]
            elif labels in (("winner",), ("loser",)):
                self.columns[column] = labels[0]
            elif len(labels) == 1 and labels[0].isdecimal() and 1 <= int(labels[0]) <= len(people):
                self.columns[column] = people[int(labels[0]) - 1]
            elif not labels and before and before[-1] == column - 1:
                self.columns[column] = before[-1]
        bare = [column for column, labels in labelled.items() if not labels]
        if len(bare) == len(people) and not self.columns.keys() >= {*bare}:
            self.columns |= zip(bare, people, strict=True)

    def characters(self, cells: list[str], match: MatchRow) -> Iterator[tuple[Entrant, str]]:
        playing = {player for side in match.sides for player in side.players}
        for column, owner in self.columns.items():
            if content(cells[column]):
                players = self._players(owner, cells, match)
                parts = JOINED.split(cells[column]) if len(players) > 1 else [cells[column]]
                if len(parts) == len(players):
                    pairs = zip(players, map(_name, parts), strict=True)
                    yield from ((player, name) for player, name in pairs if player and name and player in playing)

    def _players(self, owner: int | str, cells: list[str], match: MatchRow) -> Sequence[Entrant | None]:
        scan, layout = self._scan, self._layout
        if isinstance(owner, str):
            best, *_between, worst = sorted(match.sides, key=lambda side: side.place)
            return (best if owner == "winner" else worst).players
        if layout.form is Form.ROWS and layout.has("player"):
            return [scan.player(cells)]
        for side in (1, 2) if self._teams else ():
            if owner in (columns := layout.side(side)):
                if self._teams and len(columns) == 1:
                    return self._teams.of(cells, side - 1)
                ids = dict(zip(columns, layout.columns(f"id{side}"), strict=False))
                return [scan.roster.player(cells[owner], cells[ids[owner]] if ids else "")]
        return [scan.roster.player(cells[owner])]


def _among(header: Sequence[str]) -> PickColumns:
    found: PickColumns = {}
    for index, cell in enumerate(header):
        words = words_of(cell)
        kinds = [_WORDS[word] for word in words if word in _WORDS]
        rest = [word for word in words if word not in _WORDS and word not in ("name", "my", "played")]
        if kinds == ["map"] and not rest:
            found[index] = None
        elif kinds == ["character"] and (whose := heading(" ".join(["player", *rest]))) and whose.noun in PEOPLE:
            found[index] = whose.labels
    # Alone, a stage is more often a part of a tournament.
    if found and None not in found.values():
        found |= {index: None for index, cell in enumerate(header) if words_of(cell) == ["stage"]}
    # With no places, "left" is more often one of two sides.
    if any((each := heading(cell)) and each.noun == "place" and not each.labels for cell in header):
        found |= {index: _LEFT for index, cell in enumerate(header) if " ".join(words_of(cell)) in _LEFT_HEADINGS}
    return found


def _without(cells: Sequence[str], columns: PickColumns, blank: str) -> list[str]:
    return [blank if index in columns else cell for index, cell in enumerate(cells)]


def _name(cell: str) -> str | None:
    """A spreadsheet's error is no name, and no reason to lose the row's result."""
    name = clean_name(unguard(content(cell)))[:MAX_NAME_LENGTH].strip()
    try:
        check_no_error(name)
    except UserError:
        return None
    return None if is_blank(name) else name
