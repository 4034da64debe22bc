"""What reading any tool's file needs: its players, its bad and unplayed records, and the `Sheet` at the end."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from itertools import islice
from typing import TypeVar

from bot.errors import UserError
from bot.features.imports.sheets import Entrant, MatchRow, Problem, RatingRow, Shape, Sheet, SheetOptions, Side
from bot.features.imports.sheets.cells import check_distinct
from bot.features.imports.sheets.dates import in_playing_order
from bot.features.imports.sheets.grid import too_many_rows
from bot.features.imports.sheets.model import signature_of
from bot.i18n import Text, _, lines, raw
from bot.progress import Progress
from bot.questions import Choice, Question
from bot.scoring.ratings.system import MAX_LOBBY
from bot.text.names import MAX_NAME_LENGTH, checked_name, clean_name, name_key
from bot.text.score import Score

MAX_BAD_RECORDS = 50_000
PROGRESS_STEP = 2_000

_DISCORD_ID = re.compile(r"[1-9][0-9]{14,18}")
_ROUNDED_ID = re.compile(r"\d[.,]\d+e\+1[678]", re.IGNORECASE)

Record = TypeVar("Record")
Team = Sequence[Entrant]


class Collector:
    def __init__(self, tool: str, options: SheetOptions, progress: Progress | None, *, has_lines: bool) -> None:
        self.options = options
        self.sheet = Sheet(Shape.SIDES, (), signature=signature_of([tool]))
        self._tool, self._progress, self._has_lines = tool, progress, has_lines
        self._players: dict[tuple[str, str], Entrant] = {}
        self._by_identity: dict[int | str, Entrant] = {}
        self._unplayed = 0

    def numbered(self, records: Iterable[Record], identity: Callable[[Record], Hashable]) -> list[tuple[int, Record]]:
        """Without repeats, since pages overlap if a game ends between two downloads. A false identity is none."""
        first: dict[Hashable, tuple[int, Record]] = {}
        for number, record in enumerate(records, 1):
            first.setdefault((identity(record) or object(),), (number, record))
        return [*first.values()]

    def each(
        self, records: Iterable[tuple[int, Record]], read: Callable[[int, Record], MatchRow | RatingRow | None]
    ) -> None:
        """`read` gives None for a game that was not played, and raises a `UserError` for a bad one."""
        records = [*islice(records, self.options.max_rows + 1)]
        if len(records) > self.options.max_rows:
            raise too_many_rows(self.options.max_rows)
        for done, (line, record) in enumerate(records):
            if self._progress and not done % PROGRESS_STEP:
                self._progress(done, len(records))
            try:
                match read(line, record):
                    case MatchRow() as row:
                        self.sheet.matches.append(row)
                    case RatingRow() as rating:
                        self.sheet.ratings.append(rating)
                    case None:
                        self._unplayed += 1
            except UserError as error:
                self.reject(line, error.text)

    def reject(self, line: int, text: Text) -> None:
        self.sheet.problems.append(Problem(line, text))
        if len(self.sheet.problems) > MAX_BAD_RECORDS:
            too_many = _(
                "More than {limit:,} records of this {tool} file are bad.", limit=MAX_BAD_RECORDS, tool=self._tool
            )
            raise UserError(lines(too_many, self.sheet.list_problems()))

    def player(self, name: str, discord_id: str = "") -> Entrant:
        """Someone with a Discord id keeps the first name that they are given here."""
        if (name, discord_id) not in self._players:
            player = _entrant(name, discord_id)
            self._players[name, discord_id] = self._by_identity.setdefault(player.discord_id or player.key, player)
        return self._players[name, discord_id]

    def note_total(self, held: int, total: int | None) -> None:
        if total and held < total:
            self.sheet.notes.append(
                _(
                    "The file has only {held:,} of {total:,} records: the rest are on other pages.",
                    held=held,
                    total=total,
                )
            )

    def finish(self, *, lobbies: bool) -> Sheet:
        sheet = self.sheet
        if not (sheet.size or sheet.problems):
            raise UserError(_("This {tool} file holds no results.", tool=self._tool))
        sheet.notes.insert(0, _("Recognised as a {tool} file.", tool=self._tool))
        if self._unplayed:
            sheet.notes.append(_("Left out as unfinished, cancelled or not played: {n:,}.", n=self._unplayed))
        if sheet.shape is not Shape.RATINGS:
            if not self._has_lines:
                self._reject_undated()
            self._keep_one_format(lobbies=lobbies)
            sheet.newest_first = in_playing_order(sheet.matches)
        if sheet.problems and not self._has_lines:
            sheet.notes.append(_("A line's number here is that of its record, counted from the top of the file."))
        sheet.problems.sort(key=lambda problem: problem.line)
        return sheet

    def _reject_undated(self) -> None:
        """JSON may list its matches in any order, so one without a time has no place among the others."""
        if dated := [row for row in self.sheet.matches if row.played]:
            for row in self.sheet.matches:
                if not row.played:
                    self.reject(row.line, _("The match has no time, unlike the others."))
            self.sheet.matches = dated

    def _keep_one_format(self, *, lobbies: bool) -> None:
        """A tool may keep duels, team games and free-for-alls on one board, and a ladder cannot."""
        matches = self.sheet.matches
        two_sided = [row for row in matches if len(row.sides) == 2]
        if len(two_sided) == len(matches) and not lobbies:
            return
        solo = [row for row in matches if all(len(side.players) == 1 for side in row.sides)]
        if not two_sided or (lobbies and solo):
            kept = "lobbies"
        elif all(len(row.sides) == 2 for row in solo):
            kept = "sides"
        else:
            kept = Question(
                "format",
                _("The file has both matches of two sides and lobbies. Which should this ladder get?"),
                (
                    Choice("sides", _("Matches of two sides: {n:,}", n=len(two_sided))),
                    Choice("lobbies", _("Lobbies, duels included: {n:,}", n=len(solo))),
                ),
            ).answer(self.options.answers)
        self.sheet.shape = Shape.SIDES if kept == "sides" else Shape.LOBBIES_LONG
        # With nothing to keep, each row goes on to be refused with its reason.
        self.sheet.matches = (two_sided if kept == "sides" else solo) or matches
        if left_out := len(matches) - len(self.sheet.matches):
            self.sheet.notes.append(_("Left out, as they do not fit this kind of ladder: {n:,}.", n=left_out))


def _entrant(name: str, discord_id: str) -> Entrant:
    if _ROUNDED_ID.fullmatch(discord_id):
        raise UserError(
            _("“{text}” is a Discord id that the spreadsheet has rounded. Format the column as text.", text=discord_id)
        )
    if _DISCORD_ID.fullmatch(discord_id) and int(discord_id) < 1 << 63:
        name = clean_name(name)[:MAX_NAME_LENGTH].strip() or discord_id
        return Entrant(name, name_key(name), int(discord_id))
    if not name_key(name):
        raise UserError(_("A player's name is missing."))
    return Entrant(checked_name(name), name_key(name))


def match_row(
    line: int, played: date | None, placed: Sequence[tuple[Team, int]], score: Score | None = None
) -> MatchRow:
    """A lower place is better. Teams with nobody in them are passed over."""
    placed = [(team, place) for team, place in placed if team]
    players = [player for team, _place in placed for player in team]
    if len(placed) < 2 or len(players) > MAX_LOBBY:
        raise UserError(_("A match needs at least two sides, and can have at most {limit} players.", limit=MAX_LOBBY))
    check_distinct(players)
    places = sorted(place for _team, place in placed)
    sides = [Side(tuple(team), bisect_left(places, place) + 1) for team, place in placed]
    return MatchRow(line, played, tuple(sides if len(sides) == 2 else sorted(sides, key=lambda s: s.place)), score)


def two_sides(
    line: int, played: date | None, first: Team, second: Team, lead: int, score: Score | None = None
) -> MatchRow:
    """`lead` is 1 if the first side won, and -1 if it lost. The tool's winner counts, so a score against it goes."""
    fits = score is not None and any(score.totals) and score.allows(lead)
    return match_row(line, played, [(first, -lead), (second, lead)], score if fits else None)


def told_apart(names: dict[str, str]) -> dict[str, str]:
    """One tournament's names by their ids. Namesakes there are different people, so the second becomes `Otter (2)`."""
    seen: Counter[str] = Counter()
    apart = {}
    for number, name in sorted(names.items(), key=lambda item: (len(item[0]), item[0])):
        seen[key := name_key(name)] += 1
        apart[number] = f"{name} ({seen[key]})" if key and seen[key] > 1 else name
    return apart


def named_choice(name: str, records: int) -> Choice:
    return Choice(name, raw("{name}", name=name[:100]), _("Records: {n:,}", n=records))
