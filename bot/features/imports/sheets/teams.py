"""Who plays on each of two sides: one column for each member, or a whole team in one cell."""

import re
from operator import itemgetter

from bot.errors import UserError
from bot.features.imports.sheets.model import Entrant
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _
from bot.text.names import name_key

MAX_SIDE = 16

_SIGN = re.compile(r"\s*[&+/]\s*")
_AND = re.compile(r"\s*[&+/;]\s*|\s+(?:and|и)\s+")
_AND_OR_COMMA = re.compile(rf"{_AND.pattern}|\s*,\s*")
_TEAM_HEADER = re.compile(r"team|side|pair|ers\b|команд|пар[аы]|ли\b|ие\b|ки\b", re.IGNORECASE)

Team = tuple[Entrant, ...]


def check_side(team: Team) -> None:
    if len(team) > MAX_SIDE:
        raise UserError(_("A side has more than {limit} players.", limit=MAX_SIDE))


class Teams:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._columns = [scan.roles.get(f"player{side}") or scan.roles[f"team{side}"] for side in (1, 2)]
        self._ids = [scan.roles.get(f"id{side}", []) for side in (1, 2)]
        self._joiner = self._find_joiner()
        # A long history repeats few teams, so each is worked out once.
        self._cells = [itemgetter(*self._columns[side], *self._ids[side]) for side in (0, 1)]
        self._known: list[dict[object, Team]] = [{}, {}]

    @property
    def share_cells(self) -> bool:
        return self._joiner is not None

    def names_in(self, cell: str) -> list[str]:
        return self._joiner.split(cell) if self._joiner else [cell]

    def of(self, cells: list[str], side: int) -> Team:
        known, key = self._known[side], self._cells[side](cells)
        return known.get(key) or known.setdefault(key, self._read(cells, side))

    def _read(self, cells: list[str], side: int) -> Team:
        player, columns, ids = self._scan.roster.player, self._columns[side], self._ids[side]
        if ids:
            members = [player(cells[name], cells[id_]) for name, id_ in zip(columns, ids, strict=True)]
        else:
            members = [player(name) for column in columns for name in self.names_in(cells[column])]
        check_side(team := tuple(filter(None, members)))
        return team

    def _find_joiner(self) -> re.Pattern[str] | None:
        """Splitting cells takes evidence, because "Trinidad and Tobago" is one name, as is "Carlsen, Magnus".

        Either most cells would split, or several join names that also stand alone.
        """
        table = self._scan.table
        if any(self._ids) or any(len(columns) > 1 for columns in self._columns):
            return None
        samples = [table.sample(column) for [column] in self._columns]
        says_teams = table.layout.has("team1") and (
            not table.header or _TEAM_HEADER.search(table.header[self._columns[0][0]])
        )
        joiner = _AND_OR_COMMA if says_teams else _AND
        if all(2 * sum(bool(joiner.search(cell)) for cell in cells) > len(cells) for cells in samples):
            return joiner
        names = {name_key(cell) for cells in samples for cell in cells}
        joined = [name for name in names if _SIGN.search(name) and names.issuperset(_SIGN.split(name))]
        return _SIGN if len(joined) > 1 else None
