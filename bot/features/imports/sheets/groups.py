"""Gathers rows of one player each into the lobby or event that they belong to."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Generic, TypeVar

from bot.errors import UserError
from bot.features.imports.sheets.cells import listed_twice, plain
from bot.features.imports.sheets.model import Entrant
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _
from bot.text.names import name_key

_FIRST_PLACE = re.compile(r"\D*1(?!\d)")

Entry = TypeVar("Entry")


@dataclass(slots=True)
class Group(Generic[Entry]):
    line: int
    name: str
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
        self._names = dict.fromkeys(scan.roles.get(role, ()), "")
        self._groups: dict[Hashable, Group[Entry]] = {}
        self._unnamed = 0
        self._first_above = False
        self._last_won: date | None = date.min
        self._above: tuple[tuple[str, ...], Group[Entry]] | None = None
        self._undated: set[tuple[str, ...]] = set()

    def groups(self) -> list[Group[Entry]]:
        self._scan.each_row(self._add)
        for group in self._groups.values():
            if group.entries:
                for line in group.waiting:
                    group.spoiled = True
                    self._scan.reject(line, _("This player has no place, though the others have."))
            else:
                self._scan.sheet.unplayed += group.waiting
        return [group for group in self._groups.values() if group.entries and not group.spoiled]

    def _add(self, line: int, cells: list[str]) -> None:
        for column, above in self._names.items():
            self._names[column] = plain(cells[column]) or above
        # A stray full stop must not split one event in two.
        names = tuple(name_key(name).strip(" .,;:!") for name in self._names.values())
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
            player = self._scan.player(cells)
            if player in group.entries:
                raise listed_twice(player.name)
            if (entry := self._read(line, player, cells)) is None:
                group.waiting.append(line)
            else:
                group.entries[player] = entry
        except UserError:
            group.spoiled = True
            raise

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
        if key not in self._groups:
            self._groups[key] = Group(line, " ".join(self._names.values()), played)
        group = self._groups[key]
        # A row with a bad date may belong to its namesake above, or to the one below.
        group.spoiled |= names in self._undated
        self._undated.clear()
        self._above = names, group
        return group
