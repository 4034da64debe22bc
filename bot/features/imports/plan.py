"""What every kind of import has in common: a plan is drawn from a snapshot, and then shown or carried out."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import Protocol
from zoneinfo import ZoneInfo

from bot.core.context import Actor
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports.matching import MAX_NEW_PLAYERS, PlayerMatcher
from bot.features.imports.sheets import Entrant, EventRow, MatchRow, Problem, Sheet
from bot.features.imports.summary import ImportSummary, TopRow
from bot.i18n import Text, _, join
from bot.progress import Progress
from bot.questions import Answers, OpenQuestionError
from bot.text.moments import moment_at
from storage import guilds
from storage.engine.database import Reader, Writer
from storage.imports import Import

# It is already tomorrow for a club that lives this far east of its server's time zone.
CLOCK_SLACK = 14 * 3600
# Headers that together show a file to be one of our own.
_EXPORTS = [
    {"match", "date", "result", "sets"},
    {"match", "date", "player", "place", "discord_id"},
    {"event", "addon_price", "discord_id"},
    {"rank", "name", "wins", "discord_id"},
]


@dataclass(frozen=True, slots=True)
class ImportContext:
    """The server's players and time zone at the time of an import, the sheet, and the answers so far."""

    actor: Actor
    now: int
    zone: ZoneInfo
    matcher: PlayerMatcher
    sheet: Sheet
    answers: Answers

    @classmethod
    async def load(
        cls, db: Reader, actor: Actor, now: int, sheet: Sheet, answers: Answers, coming_back: Set[str] = frozenset()
    ) -> "ImportContext":
        zone = (await guilds.get(db, actor.guild_id)).zone
        matcher = await PlayerMatcher.load(db, actor.guild_id, coming_back, answers, has_all_ids=_is_export(sheet))
        return cls(actor, now, zone, matcher, replace(sheet, problems=[*sheet.problems]), answers)

    def moment(self, played: date | None) -> int:
        """A day alone counts from its start, and a row with no date from now."""
        if played is None:
            return self.now
        exact = played if isinstance(played, datetime) else datetime.combine(played, time())
        at = int(exact.replace(tzinfo=exact.tzinfo or self.zone).timestamp())
        if at > self.now + CLOCK_SLACK:
            raise UserError(_("The date {day} is in the future.", day=exact.date()))
        return min(at, self.now)

    def day(self, at: int) -> date:
        return moment_at(at, self.zone).date()

    def today(self) -> int:
        """When it began."""
        return self.moment(self.day(self.now))

    def when(self, at: int) -> Text:
        local = moment_at(at, self.zone)
        return join(" ", [local.date(), None if local.time() == time() else f"{local:%H:%M}"])

    def entrants(self) -> Iterator[Entrant]:
        yield from (player for row in self.sheet.matches for side in row.sides for player in side.players)
        yield from (finish.player for row in self.sheet.events for finish in row.finishes)
        yield from (
            row.player for rows in (self.sheet.ratings, self.sheet.standings, self.sheet.extras) for row in rows
        )

    def span(self, without: Set[int] = frozenset()) -> tuple[date, date] | None:
        """`without` are the lines to leave out."""
        every: Sequence[MatchRow | EventRow] = self.sheet.matches or self.sheet.events
        rows = [row for row in every if row.line not in without] if without else every
        if rows and (first := rows[0].played) and (last := rows[-1].played):
            return date(first.year, first.month, first.day), date(last.year, last.month, last.day)
        return None

    def reject(self, line: int, error: UserError) -> None:
        if isinstance(error, OpenQuestionError):
            raise error
        self.sheet.problems.append(Problem(line, error.text))

    def count_players(self, summary: ImportSummary, ids: set[int]) -> None:
        self.sheet.problems.sort(key=lambda problem: problem.line)
        if summary.span and (bad := {problem.line for problem in self.sheet.problems}):
            summary.span = self.span(bad) or summary.span
        summary.newcomers = [player.name for player in self.matcher.newcomers(ids)]
        summary.adds_guests = any(player.is_guest for player in self.matcher.newcomers(ids))
        summary.deleted = self.matcher.deleted_among(ids)
        summary.matched_players = sum(player > 0 and not self.matcher.players[player].is_deleted for player in ids)
        if len(summary.newcomers) > MAX_NEW_PLAYERS:
            raise UserError(_("One file can bring in at most {limit:,} new players.", limit=MAX_NEW_PLAYERS))


def _is_export(sheet: Sheet) -> bool:
    headers = {column.header for column in sheet.columns}
    return any(own <= headers for own in _EXPORTS)


class SheetPlan(Protocol):
    @property
    def context(self) -> ImportContext: ...

    @property
    def summary(self) -> ImportSummary: ...

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        """The top of the table as it would be."""

    async def write(self, db: Writer, progress: Progress | None) -> Import: ...

    async def remember(self, db: Writer) -> None:
        """With nothing to import, keep what the answers have settled, so that it is not asked again."""
