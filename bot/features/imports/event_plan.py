"""Importing a league's events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.context import off_loop
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports import event_revisions, own_points
from bot.features.imports.earlier import History
from bot.features.imports.event_comparison import Compared, Entered, compare
from bot.features.imports.league_target import Season, find_league, top_of
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.leagues import directory, events, formulas, results, seasons
from bot.i18n import Text, _
from bot.progress import Progress
from bot.scoring.formula import Formula, parse
from bot.scoring.league.figures import doubts, require_figures
from bot.scoring.league.points import Ties, score_event
from bot.scoring.league.standings import MAX_EVENTS, Result, Rules
from bot.text.names import checked_name
from storage import imports, reimports
from storage.engine.database import Reader, Row, Writer
from storage.imports import Content, Import
from storage.leagues.leagues import League, LeagueSeason
from storage.reimports import Kind, Revision

_MOST_DOUBTS = 3


@dataclass(frozen=True, slots=True)
class EventPlan:
    context: ImportContext
    league: League | Formula
    """The formula stands for a league that does not exist yet."""
    season: LeagueSeason | None
    summary: ImportSummary
    held: Sequence[results.Held]
    compared: Compared
    formula_at: Callable[[int], str]
    noted: Mapping[int, Row]
    """By id, the fingerprints of the events that imports brought."""

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        changed = self.compared.pairing.changed
        season = await Season.load(snapshot.db, self.league, frozenset(each.id for each in changed.values()))
        tables = [*season.events]
        for index, (_name, at, terms, finishes) in self.compared.entries.items():
            if not (_before(self.season, at) or (index in changed and changed[index].void)):
                scores = await results.scored(self.formula_at(at), terms, list(finishes.values()), season.rules.ties)
                pairs = zip(finishes.items(), scores, strict=True)
                tables.append({p: Result(finish.place, 0 if s.failure else s.points) for (p, finish), s in pairs})
        return await top_of(self.context, season._replace(events=tables))

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        actor, now, summary, league = self.context.actor, self.context.now, self.summary, self.league
        if isinstance(league, Formula):
            league = await directory.add(db, actor, now, summary.target, league)
        facts = {"made_target": summary.makes_target, "dated": summary.span is not None}
        record = await imports.add(db, actor.guild_id, now, Content.EVENTS, summary.new, league_id=league.id, **facts)
        entries, pairing, fingerprints = self.compared.entries, self.compared.pairing, self.compared.fingerprints
        real = await self.context.matcher.enrol(db, actor.guild_id, _players(entries.values()))
        everyone = await event_revisions.people_of(db, actor.guild_id, real)
        await reimports.describe(db, record.id, self.compared.digest, summary.revised)
        await reimports.note_repeats(db, record.id, Kind.EVENT, pairing.stored_ids())
        await reimports.add_revisions(db, record.id, Kind.EVENT, self._as_they_were())
        for done, (index, entry) in enumerate(entries.items(), 1):
            if stored := pairing.changed.get(index):
                await event_revisions.rewrite(db, actor, league, stored.number, entry.draft(everyone), now)
            else:
                event = await events.add(db, league, entry.draft(everyone), now)
                await imports.note_event(db, record.id, event.id, *fingerprints[index])
            if progress:
                progress(done, len(entries))
        for index, stored in (pairing.changed | pairing.doubtful).items():
            await reimports.set_event_fingerprint(db, stored.id, *fingerprints[index])
        return record

    def _as_they_were(self) -> list[Revision]:
        replaced = {each.id for each in self.compared.pairing.changed.values()}
        return [
            event_revisions.revision_of(held.event.id, Entered.of(held), *self.noted.get(held.event.id, (None, None)))
            for held in self.held
            if held.event.id in replaced
        ]


async def plan_events(db: Reader, context: ImportContext, name: str, formula: Formula | None) -> EventPlan:
    rows = context.sheet.events
    if len(rows) > MAX_EVENTS:
        raise UserError(_("One file can hold at most {limit:,} events.", limit=MAX_EVENTS))
    target = await find_league(db, context, name, formula)
    league = None if isinstance(target, Formula) else target
    if isinstance(target, Formula):
        season, held, imported, history = None, [], [], History()
    else:
        season, held = await seasons.running(db, target), await results.of_league(db, target)
        imported, history = (
            await reimports.imported_events(db, target.id),
            await History.load(db, target.id, Kind.EVENT),
        )

    formula_at = await _formula_by_moment(db, target)
    size = sum(len(row.finishes) for row in rows) + sum(len(each.lines) for each in held)
    own = {each.event.id for each in held if any(line.finish.awarded is not None for line in each.lines)}
    earlier = {fingerprint: event_id in own for event_id, _import_id, fingerprint, _figures in imported}
    ties = (seasons.rules_of(season) if season else Rules()).ties
    chosen = await off_loop(size, lambda: own_points.choose(context, formula_at, ties, earlier))
    context = replace(context, sheet=replace(context.sheet, events=chosen.events))

    def sort_out() -> Compared:
        compared = compare(context, held, imported, history)
        for index, entry in list(compared.entries.items()):
            try:
                require_figures(parse(formula_at(entry.at)), entry.terms, list(entry.finishes.values()))
            except UserError as error:
                context.reject(rows[index].line, error)
                del compared.entries[index]
                compared.pairing.changed.pop(index, None)
        return compared

    compared = await off_loop(size, sort_out)
    entries, pairing, title = compared.entries, compared.pairing, league.name if league else checked_name(name)
    summary = ImportSummary(context.sheet, Content.EVENTS, title, league is None, span=context.span())
    summary.new, summary.known = len(entries) - len(pairing.changed), len(pairing.equal)
    summary.notes += [chosen.note] if chosen.note and entries else []
    summary.notes += await off_loop(size, lambda: _oddities(context, compared, formula_at, ties))
    summary.revised = summary.corrected = len(pairing.changed)
    summary.left_behind = sorted(each.number for each in pairing.left_behind)
    summary.in_closed_seasons = sum(
        _before(season, min(entry.at, pairing.changed.get(index, entry).at)) for index, entry in entries.items()
    )
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, _players(entries.values())))
    noted = {row[0]: row[2:] for row in imported}
    return EventPlan(context, target, season, summary, held, compared, formula_at, noted)


def _oddities(context: ImportContext, compared: Compared, formula_at: Callable[[int], str], ties: Ties) -> list[Text]:
    """Figures that do not add up, and results that the formula fails."""
    notes, failed = [], 0
    for index, entry in compared.entries.items():
        finishes, line = list(entry.finishes.values()), context.sheet.events[index].line
        notes += [_("Line {line}: {problem}", line=line, problem=why) for why in doubts(entry.terms, finishes).values()]
        scores = score_event(parse(formula_at(entry.at)), entry.terms, finishes, ties)
        failed += sum(score.failure is not None for score in scores)
    more = len(notes) - _MOST_DOUBTS
    return [
        *notes[:_MOST_DOUBTS],
        *([_("More figures that do not add up: {count:,}.", count=more)] if more > 0 else []),
        *([_("Results for which the formula has no points: {count:,}.", count=failed)] if failed else []),
    ]


async def _formula_by_moment(db: Reader, league: League | Formula) -> Callable[[int], str]:
    return (lambda _at: league.text) if isinstance(league, Formula) else await formulas.of_league(db, league)


def _before(season: LeagueSeason | None, at: int) -> bool:
    return season is not None and season.number > 1 and at < season.started_at


def _players(new: Iterable[Entered]) -> set[int]:
    return {player for event in new for player in event.finishes}
