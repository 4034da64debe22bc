"""Importing a league's table, as the opening totals of its running season."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core import changes
from bot.core.context import off_loop
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports.league_target import Season, find_league, top_of
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets.model import StandingRow
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.leagues import directory, seasons
from bot.i18n import _
from bot.progress import Progress
from bot.questions import Choice, Question
from bot.scoring.formula import Formula
from bot.scoring.league.points import MAX_POINTS
from bot.scoring.league.standings import MAX_EVENTS, NO_OPENING, Counting, Opening, SeasonTotal, standings
from bot.text.digests import digest
from bot.text.names import checked_name
from storage import imports, reimports
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.leagues import openings
from storage.leagues.leagues import League
from storage.reimports import Kind

# An export has two decimals.
_SAME_POINTS = 0.00501


@dataclass(frozen=True, slots=True)
class OpeningPlan:
    context: ImportContext
    league: League | Formula
    """The formula stands for a league that does not exist yet."""
    season: Season
    summary: ImportSummary
    new: Mapping[int, Opening]
    repeated: list[int]
    """The ids of the stored totals that the file has too."""
    digest: int

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        return await top_of(self.context, self.season._replace(openings={**self.season.openings, **self.new}))

    async def remember(self, db: Writer) -> None:
        pass

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        actor, now, summary, league = self.context.actor, self.context.now, self.summary, self.league
        if isinstance(league, Formula):
            league = await directory.add(db, actor, now, summary.target, league)
        facts = {"made_target": summary.makes_target, "dated": False}
        record = await imports.add(db, actor.guild_id, now, Content.TOTALS, summary.new, league_id=league.id, **facts)
        real = await self.context.matcher.enrol(db, actor.guild_id, set(self.new))
        season = await seasons.running(db, league)
        await openings.add(db, season.id, record.id, [(real[player], *each) for player, each in self.new.items()])
        await reimports.describe(db, record.id, self.digest, 0)
        await reimports.note_repeats(db, record.id, Kind.TOTAL, self.repeated)
        await changes.league(db, actor.guild_id, league.id)
        return record


async def plan_openings(db: Reader, context: ImportContext, name: str, formula: Formula | None) -> OpeningPlan:
    """Raises the question of whether the table includes the season's events, if it has any."""
    rows, league = context.sheet.standings, await find_league(db, context, name, formula)
    season = await Season.load(db, league)
    title = checked_name(name) if isinstance(league, Formula) else league.name
    summary = ImportSummary(context.sheet, Content.TOTALS, title, isinstance(league, Formula))
    given = await off_loop(len(rows), lambda: _by_player(context))
    whole_file = digest(repr([(row.player.key, *row[2:]) for row in rows]))
    new = _changed({player: _as_given(row) for player, row in given.items()}, season.openings)
    if whole_file == await openings.latest_digest(db, season.id):
        new = {}
    elif new and (season.events or season.bonuses):
        if _as_of_when(title).answer(context.answers) == "now":
            size = sum(map(len, season.events))
            recorded = await off_loop(size, lambda: standings(season.events, season.bonuses, season.rules))
            here = {total.player: total for total in recorded}
            new = _changed({player: _less(row, here.get(player)) for player, row in given.items()}, season.openings)
            # Someone whose results are all here needs none.
            whole = here.keys() - season.openings.keys()
            new = {player: each for player, each in new.items() if not (player in whole and _is(each, NO_OPENING))}
            note = _("What is recorded here is taken off each total, and the rest opens the season.")
        else:
            note = _("They open the running season, and its events count on top.")
        summary.notes += [note] if new else []
    elif new:
        summary.notes.append(_("They open the running season, and its events count on top."))
    if new and season.rules.counting is Counting.AVERAGE:
        raise UserError(
            _("{name} ranks by an average, which cannot go on from a total. Import its events instead.", name=title)
        )
    if new and season.rules.counting is not Counting.ALL:
        summary.notes.append(
            _("An opening total counts in full. For earlier results to be dropped too, import their events.")
        )
    summary.new, summary.known = len(new), len(given) - len(new)
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, set(new)))
    in_force = await openings.ids_in_force(db, season.id)
    repeated = [key for player, key in in_force if player in given and player not in new]
    return OpeningPlan(context, league, season, summary, new, repeated, whole_file)


def _as_of_when(league: str) -> Question:
    text = _("{league} already has results this season. Does the file's table include them?", league=league)
    now = Choice("now", _("Yes, it is the table as of now"), _("Each total becomes the file's"))
    return Question("as-of", text, (now, Choice("start", _("No, it is from before them"), _("They count on top"))))


def _as_given(row: StandingRow) -> Opening:
    return Opening(row.points, row.events or 0, row.wins or 0)


def _less(row: StandingRow, recorded: SeasonTotal | None) -> Opening:
    points, events, wins = _as_given(row)
    if recorded is None:
        return Opening(points, events, wins)
    return Opening(points - recorded.points, max(0, events - recorded.events), max(0, wins - recorded.wins))


def _is(one: Opening, other: Opening) -> bool:
    return abs(one.points - other.points) < _SAME_POINTS and one[1:] == other[1:]


def _changed(wanted: Mapping[int, Opening], stored: Mapping[int, Opening]) -> dict[int, Opening]:
    return {player: each for player, each in wanted.items() if not (player in stored and _is(each, stored[player]))}


def _by_player(context: ImportContext) -> dict[int, StandingRow]:
    context.matcher.introduce(row.player for row in context.sheet.standings)
    found: dict[int, StandingRow] = {}
    for row in context.sheet.standings:
        try:
            if abs(row.points) > MAX_POINTS:
                raise UserError(_("“{text}” is out of range.", text=f"{row.points:g}"))
            if max(row.events or 0, row.wins or 0) > MAX_EVENTS:
                raise UserError(_("A season can have at most {limit:,} events.", limit=MAX_EVENTS))
            if (first := found.setdefault(context.matcher.id_of(row.player), row)) is not row:
                raise UserError(_("{name} already has a total on line {line}.", name=row.player.name, line=first.line))
        except UserError as error:
            context.reject(row.line, error)
    return found
