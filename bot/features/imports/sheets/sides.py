"""Sheets with one match a row, between two sides: singles, doubles and teams."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter

from bot.errors import UserError
from bot.features.imports.sheets.cells import check_distinct, content, shown
from bot.features.imports.sheets.dates import in_playing_order
from bot.features.imports.sheets.model import Column, MatchRow, Side
from bot.features.imports.sheets.outcomes import DRAW, FIRST, SECOND, Results, read_score, read_score_pair
from bot.features.imports.sheets.scan import Scan, missing_player
from bot.features.imports.sheets.teams import Team, Teams
from bot.i18n import _
from bot.text.names import name_key
from bot.text.score import Score

# Fewer rows than this cannot show that a club always writes the winner's points first, or every match twice.
ROWS_TO_SHOW_A_HABIT = 10

_YES = {"1", "x", "y", "yes", "true", "draw", "+", "да", "истина", "ничья"}
_PLACES = {FIRST: (1, 2), DRAW: (1, 1), SECOND: (2, 1)}

Outcome = tuple[int | None, Score | None]


def read_sides(scan: Scan) -> None:
    reader = _Reader(scan)
    scan.each_row(reader.read)
    scan.sheet.columns = tuple(Column(header, reader.shown_role(role)) for header, role in scan.sheet.columns)
    scan.sheet.newest_first = in_playing_order(scan.sheet.matches, reader.numbers)
    if "opponent" in scan.table.layout.labels and (halved := _told_once(scan.sheet.matches)):
        scan.sheet.matches, scan.sheet.told_twice = halved, True


def _told_once(rows: list[MatchRow]) -> list[MatchRow] | None:
    """The first row of each pair, if every match has a row from each side's view."""
    awaited: Counter[object] = Counter()
    firsts = []
    for row in rows:
        if awaited[row.played, row.sides, row.score]:
            awaited[row.played, row.sides, row.score] -= 1
        else:
            awaited[row.played, row.sides[::-1], row.score and row.score.flipped()] += 1
            firsts.append(row)
    return firsts if len(rows) >= ROWS_TO_SHOW_A_HABIT and not awaited.total() else None


def _outcome_cells(scan: Scan) -> Callable[[list[str]], object]:
    roles = ["score", "score1", "score2", "set", "draw"]
    if "winner" in scan.roles or "result" in scan.roles:
        roles += ["winner", "result", "player1", "player2", "team1", "team2"]
    columns = [column for role in roles for column in scan.roles.get(role, ())]
    return itemgetter(*columns) if columns else lambda _cells: None


def _bare(key: str) -> str:
    """Without an export's apostrophe or a mention's brackets."""
    return key.removeprefix("'").strip("<@!>")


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
        self._teams = Teams(scan)
        # A long history repeats few results, so each is worked out once, from the cells that it depends on.
        self._outcome_cells = _outcome_cells(scan)
        self._outcomes: dict[object, Outcome] = {}
        self._sides: dict[tuple[Team, int], Side] = {}

    def shown_role(self, role: str | None) -> str | None:
        if role not in ("team1", "team2", "player1", "player2"):
            return role
        if self._winner_is_first:
            return "winner" if role.endswith("1") else "loser"
        return f"team{role[-1]}" if self._teams.share_cells else f"player{role[-1]}"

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
        first, second = self._teams.of(cells, 0), self._teams.of(cells, 1)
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
            names = {_bare(name_key(name)) for name in self._teams.names_in(cell)}
            for team, its_lead in ((first, FIRST), (second, SECOND)):
                if names <= {_bare(player.key) for player in team}:
                    return its_lead
        return lead

    def _spread_score(self, cells: list[str]) -> Score | None:
        """A score in two cells, or in one cell for each set."""
        first, second = self._scan.cell(cells, "score1"), self._scan.cell(cells, "score2")
        if first or second:
            return read_score_pair(first, second)
        sets = [read_score(cells[column]) for column in self._scan.roles.get("set", ()) if content(cells[column])]
        return read_score(" ".join(map(str, sets))) if sets else None
