"""Gathers rows of one player each into the lobby or event that they belong to."""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Generic, TypeVar

from bot.errors import UserError
from bot.features.imports.sheets.cells import check_no_error, content, listed_twice, plain
from bot.features.imports.sheets.layout import FINISH_FIELDS
from bot.features.imports.sheets.model import Entrant
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _
from bot.questions import Choice
from bot.text.names import name_key

ABSENT_AS_A_HABIT = 3

_FIRST_PLACE = re.compile(r"\D*1(?!\d)")

Entry = TypeVar("Entry")


def _key(name: str) -> str:
    """A stray full stop must not split one event in two."""
    return name if name.isdecimal() else name_key(name).strip(" .,;:!")


def ranks(orders: Sequence[float]) -> list[int]:
    """The place of each, where lower is better, as 1, 2, 2, 4."""
    ranked = sorted(orders)
    return [bisect_left(ranked, order) + 1 for order in orders]


@dataclass(slots=True)
class Group(Generic[Entry]):
    line: int
    name: str
    table: str
    played: date | None = None
    entries: dict[Entrant, Entry] = field(default_factory=dict)
    waiting: list[int] = field(default_factory=list)
    spoiled: bool = False


class Grouper(Generic[Entry]):
    """Rows belong together when they share a day and what `role` calls them; empty cells repeat the ones above.

    `read` gives a row's entry, or None if it has no result yet. One bad row spoils its whole group.
    """

    def __init__(self, scan: Scan, role: str, read: Callable[[int, Entrant, list[str]], Entry | None]) -> None:
        self._scan = scan
        self._read = read
        self._names = dict.fromkeys(scan.table.layout.columns(role, "table", "row"), "")
        self._titles = scan.table.layout.columns(role)
        self._tables = scan.table.layout.columns("table")
        self._groups: dict[Hashable, Group[Entry]] = {}
        self._figures = scan.table.layout.columns(*FINISH_FIELDS)
        self._bare: set[int] = set()
        self._written: list[str] = []
        self._keys: tuple[str, ...] = ()
        self._errors: list[str] = []
        self._unnamed = 0
        self._first_above = False
        self._last_won: date | None = date.min
        self._above: tuple[tuple[str, ...], Group[Entry]] | None = None
        self._undated: set[tuple[str, ...]] = set()

    def groups(self) -> list[Group[Entry]]:
        self._scan.each_row(self._add)
        if self._were_absent():
            for group in self._groups.values():
                self._scan.sheet.unplayed += (line for line in group.waiting if line in self._bare)
                group.waiting = [line for line in group.waiting if line not in self._bare]
        for group in self._groups.values():
            if group.entries:
                for line in group.waiting:
                    group.spoiled = True
                    self._scan.reject(line, _("This player has no place, though the others have."))
            else:
                self._scan.sheet.unplayed += group.waiting
        return [group for group in self._groups.values() if group.entries and not group.spoiled]

    def _were_absent(self) -> bool:
        """A sheet may list every member under each game, and fill in only those who came."""
        lines = [
            line for group in self._groups.values() if group.entries for line in group.waiting if line in self._bare
        ]
        if len(lines) < ABSENT_AS_A_HABIT:
            return False
        answer = self._scan.ask(
            "absent",
            _(
                "Some players have no result where the others have, as on line {line}. Did they stay away?",
                line=lines[0],
            ),
            Choice("yes", _("Yes, leave them out")),
            Choice("no", _("No, results are missing")),
        )
        return answer == "yes"

    def _add(self, line: int, cells: list[str]) -> None:
        names = self._named(cells)
        try:
            played = self._scan.played(cells)
        except UserError:
            self._undated.add(names)
            if self._above and self._above[0] == names:
                self._above[1].spoiled = True
            raise
        group = self._group(line, cells, names, played)
        try:
            self._scan.check_width(cells)
            for name in self._errors:
                check_no_error(name)
            player = self._scan.player(cells)
            if player in group.entries:
                raise listed_twice(player.name)
            if (entry := self._read(line, player, cells)) is None:
                group.waiting.append(line)
                if not any(content(cells[column]).strip("0") for column in self._figures):
                    self._bare.add(line)
            else:
                group.entries[player] = entry
        except UserError:
            group.spoiled = True
            raise

    def _named(self, cells: list[str]) -> tuple[str, ...]:
        """Most rows repeat the one above, so they are not worked out again."""
        if (written := [cells[column] for column in self._names]) != self._written:
            self._written = written
            for column, above in self._names.items():
                self._names[column] = plain(cells[column]) or above
            self._keys = tuple(map(_key, self._names.values()))
            self._errors = [name for name in self._names.values() if name.startswith(("#", "Err:"))]
        return self._keys

    def _joined(self, columns: list[int]) -> str:
        return " ".join(map(self._names.__getitem__, columns))

    def _group(self, line: int, cells: list[str], names: tuple[str, ...], played: date | None) -> Group[Entry]:
        if not names:
            # With nothing to name them by, a first place under a worse one starts the next group.
            first = _FIRST_PLACE.match(self._scan.cell(cells, "place")) is not None
            if first and not self._first_above and self._last_won == played:
                self._unnamed += 1
            self._first_above = first
            self._last_won = played if first else self._last_won
        day = played.date() if isinstance(played, datetime) and names else played
        key = day, names, self._unnamed
        if (group := self._groups.get(key)) is None:
            group = self._groups[key] = Group(line, self._joined(self._titles), self._joined(self._tables), played)
        # A row with a bad date may belong to its namesake above, or to the one below.
        if self._undated:
            group.spoiled |= names in self._undated
            self._undated.clear()
        self._above = names, group
        return group
