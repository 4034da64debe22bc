"""Sheets with one match a row, between two sides: singles, doubles and teams."""

import re
from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter

from bot.errors import UserError
from bot.files.sheets.cells import check_distinct, content, shown
from bot.files.sheets.dates import in_playing_order
from bot.files.sheets.model import Column, Entrant, MatchRow, Side
from bot.files.sheets.outcomes import DRAW, FIRST, SECOND, Results, read_score, read_score_pair
from bot.files.sheets.scan import Scan, missing_player
from bot.i18n import _
from bot.names import name_key
from bot.scoring.score import Score

MAX_SIDE = 16
# Fewer rows than this cannot show that a club always writes the winner's points first.
ROWS_TO_SHOW_A_HABIT = 10

_AND = re.compile(r"\s*[&+/;]\s*|\s+(?:and|и)\s+")
_AND_OR_COMMA = re.compile(rf"{_AND.pattern}|\s*,\s*")
_TEAM_HEADER = re.compile(r"team|side|pair|ers\b|команд|пар[аы]|ли\b|ие\b|ки\b", re.IGNORECASE)
_YES = {"1", "x", "y", "yes", "true", "draw", "+", "да", "истина", "ничья"}
_PLACES = {FIRST: (1, 2), DRAW: (1, 1), SECOND: (2, 1)}

Team = tuple[Entrant, ...]
Outcome = tuple[int | None, Score | None]


def read_sides(scan: Scan) -> None:
    reader = _Reader(scan)
    scan.each_row(reader.read)
    scan.sheet.columns = tuple(Column(header, reader.shown_role(role)) for header, role in scan.sheet.columns)
    scan.sheet.newest_first = in_playing_order(scan.sheet.matches, reader.numbers)


def _outcome_cells(scan: Scan) -> Callable[[list[str]], object]:
    roles = ["score", "score1", "score2", "set", "draw"]
    if "winner" in scan.roles or "result" in scan.roles:
        roles += ["winner", "result", "player1", "player2", "team1", "team2"]
    columns = [column for role in roles for column in scan.roles.get(role, ())]
    return itemgetter(*columns) if columns else lambda _cells: None


class _Reader:
    def __init__(self, scan: Scan) -> None:
        self.numbers: list[str] = []
        self._scan = scan
        labels = scan.table.layout.labels
        self._results = {
            role: Results(scan.values[role], labels, names_winner=role == "winner")
            for role in ("winner", "result", "score")
            if role in scan.roles
        }
        self._winner_is_first = labels == ("winner", "loser")
        self._score_is_winners = self._winner_first_scores()
        self._columns = [scan.roles.get(f"player{side}") or scan.roles[f"team{side}"] for side in (1, 2)]
        self._ids = [scan.roles.get(f"id{side}") for side in (1, 2)]
        self._joiner = self._team_joiner()
        # A long history repeats few teams and results, so each is worked out once, from the cells that it depends on.
        self._team_cells = [itemgetter(*self._columns[side], *self._ids[side] or ()) for side in (0, 1)]
        self._outcome_cells = _outcome_cells(scan)
        self._teams: list[dict[object, Team]] = [{}, {}]
        self._outcomes: dict[object, Outcome] = {}
        self._sides: dict[tuple[Team, int], Side] = {}

    def shown_role(self, role: str | None) -> str | None:
        if role not in ("team1", "team2", "player1", "player2"):
            return role
        if self._winner_is_first:
            return "winner" if role.endswith("1") else "loser"
        return role if self._joiner else f"player{role[-1]}"

    def _team_joiner(self) -> re.Pattern[str] | None:
        """Cells hold whole teams only if most do: "Trinidad and Tobago" is one name, as is "Carlsen, Magnus"."""
        table = self._scan.table
        columns = [column for side in (1, 2) if (column := table.column(f"team{side}")) is not None]
        if len(columns) < 2:
            return None
        says_teams = not table.header or _TEAM_HEADER.search(table.header[columns[0]])
        joiner = _AND_OR_COMMA if says_teams else _AND
        samples = map(table.sample, columns)
        return joiner if all(2 * sum(bool(joiner.search(c)) for c in cells) > len(cells) for cells in samples) else None

    def _winner_first_scores(self) -> bool:
        scan = self._scan
        if "winner" not in scan.roles or "score" not in scan.roles:
            return False
        leads = set()
        for cell in scan.values["score"]:
            with suppress(UserError):
                leads.add(read_score(cell).lead)
        return SECOND not in leads and len(scan.table.sample(scan.roles["score"][0])) >= ROWS_TO_SHOW_A_HABIT

    def read(self, line: int, cells: list[str]) -> None:
        scan = self._scan
        played = scan.played(cells)
        scan.check_width(cells)
        first, second = self._known_team(cells, 0), self._known_team(cells, 1)
        if (key := self._outcome_cells(cells)) not in self._outcomes:
            self._outcomes[key] = self._outcome(cells, first, second)
        lead, score = self._outcomes[key]
        if lead is None or not (first and second):
            if lead is not None and "bye" not in map(name_key, cells):
                raise missing_player()
            scan.sheet.unplayed.append(line)
            return
        check_distinct([*first, *second])
        first_place, second_place = _PLACES[lead]
        sides = self._side(first, first_place), self._side(second, second_place)
        scan.sheet.matches.append(MatchRow(line, played, sides, score))
        if "match" in scan.roles:
            self.numbers.append(scan.cell(cells, "match"))

    def _side(self, team: Team, place: int) -> Side:
        # Shared between rows, which halves the memory that a long history takes.
        return self._sides.get((team, place)) or self._sides.setdefault((team, place), Side(team, place))

    def _known_team(self, cells: list[str], side: int) -> Team:
        known, key = self._teams[side], self._team_cells[side](cells)
        return known.get(key) or known.setdefault(key, self._team(cells, side))

    def _team(self, cells: list[str], side: int) -> Team:
        player, columns, ids = self._scan.roster.player, self._columns[side], self._ids[side]
        if self._joiner:
            members = [player(name) for name in self._joiner.split(cells[columns[0]])]
        elif ids:
            members = [player(cells[name], cells[id_]) for name, id_ in zip(columns, ids, strict=True)]
        else:
            members = [player(cells[name]) for name in columns]
        if len(team := tuple(filter(None, members))) > MAX_SIDE:
            raise UserError(_("A side has more than {limit} players.", limit=MAX_SIDE))
        return team

    def _outcome(self, cells: list[str], first: Team, second: Team) -> Outcome:
        """Who led, if the row says, and the score. Every column that speaks of the result must agree."""
        score = self._spread_score(cells)
        stated = {DRAW} if self._scan.cell(cells, "draw").lower() in _YES else set()
        for role, results in self._results.items():
            if not (cell := self._scan.cell(cells, role)):
                continue
            if (lead := self._named(cell, first, second, results, role)) is not None:
                stated.add(lead)
            elif role == "winner" or not any(map(str.isdigit, cell)):
                raise UserError(_("“{text}” is neither a result nor a player of this match.", text=shown(cell)))
            else:
                score = read_score(cell)
        if self._winner_is_first and not stated and not (score and score.lead == DRAW):
            stated = {FIRST}
        if score and self._score_is_winners and stated == {SECOND}:
            score = score.flipped()
        return self._agreed(stated, score), score

    def _agreed(self, stated: set[int], score: Score | None) -> int | None:
        if len(stated) > 1 or (self._winner_is_first and SECOND in stated):
            raise UserError(_("The columns disagree about who won."))
        if not stated:
            return score.lead if score else None
        if score and not score.allows(*stated):
            raise UserError(_("The score {score} contradicts the result.", score=str(score)))
        return stated.pop()

    def _named(self, cell: str, first: Team, second: Team, results: Results, role: str) -> int | None:
        lead = results.lead(cell)
        if role == "winner" or (role == "result" and lead is None):
            names = {name_key(name) for name in (self._joiner.split(cell) if self._joiner else [cell])}
            names = {name.removeprefix("'").strip("<@!>") for name in names}
            for team, its_lead in ((first, FIRST), (second, SECOND)):
                if names <= {player.key.removeprefix("'").strip("<@!>") for player in team}:
                    return its_lead
        return lead

    def _spread_score(self, cells: list[str]) -> Score | None:
        """A score in two cells, or in one cell for each set."""
        first, second = self._scan.cell(cells, "score1"), self._scan.cell(cells, "score2")
        if first or second:
            return read_score_pair(first, second)
        sets = [read_score(cells[column]) for column in self._scan.roles.get("set", ()) if content(cells[column])]
        return read_score(" ".join(map(str, sets))) if sets else None
