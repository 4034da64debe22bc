"""Importing a league's events."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import off_loop
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports import event_revisions, late_history, league_extras, missing, own_points
from bot.features.imports.earlier import History, Stored
from bot.features.imports.event_comparison import Compared, Entered, compare
from bot.features.imports.league_extras import Extras
from bot.features.imports.league_target import Season, find_league, top_of
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.leagues import directory, events, formulas, results, rewards, seasons
from bot.i18n import Text, _
from bot.progress import Progress
from bot.scoring.formula import Formula, parse
from bot.scoring.league.figures import doubts, require_figures
from bot.scoring.league.points import Ties, score_event
from bot.scoring.league.standings import MAX_EVENTS, Event, Result, Rules
from bot.text.names import checked_name
from storage import imports, reimports
from storage.engine.database import Reader, Row, Writer
from storage.imports import Content, Import
from storage.leagues.leagues import League, LeagueSeason
from storage.matches import Status
from storage.players import Player
from storage.reimports import TAKEN_OUT, Kind, Revision

_MOST_DOUBTS = 3


@dataclass(frozen=True, slots=True)
class EventPlan:
    context: ImportContext
    league: League | Formula
    """The formula stands for a league that does not exist yet."""
    season: LeagueSeason | None
    summary: ImportSummary
    compared: Compared
    formula_at: Callable[[int], str]
    noted: Mapping[int, Row]
    """By id, the fingerprints of the events that imports brought."""
    extras: Extras
    voided: list[Stored]

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        changed = self.compared.pairing.changed
        gone = frozenset(each.id for each in (*changed.values(), *self.voided))
        season = await Season.load(snapshot.db, self.league, gone)
        tables, finals = [*season.events], {*season.finals}
        for index, entry in self.compared.entries.items():
            if not (_before(self.season, entry.at) or (index in changed and changed[index].void)):
                if entry.terms.is_final:
                    finals.add(len(tables))
                tables.append(await _results(entry, self.formula_at, season.rules.ties))
        return await top_of(self.context, self.extras.added_to(season._replace(events=tables, finals=finals)))

    async def remember(self, db: Writer) -> None:
        for index, stored in (self.compared.pairing.changed | self.compared.pairing.doubtful).items():
            await reimports.set_event_fingerprint(db, stored.id, *self.compared.fingerprints[index])

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        actor, now, summary, league = self.context.actor, self.context.now, self.summary, self.league
        if isinstance(league, Formula):
            league = await directory.add(db, actor, now, summary.target, league)
        facts = {"made_target": summary.makes_target, "dated": summary.span is not None}
        record = await imports.add(db, actor.guild_id, now, Content.EVENTS, summary.new, league_id=league.id, **facts)
        entries, pairing, fingerprints = self.compared.entries, self.compared.pairing, self.compared.fingerprints
        real = await self.context.matcher.enrol(db, actor.guild_id, _players(entries.values()) | self.extras.players)
        everyone = await event_revisions.people_of(db, actor.guild_id, real)
        await reimports.describe(db, record.id, self.compared.digest, summary.revised)
        await reimports.note_repeats(db, record.id, Kind.EVENT, pairing.stored_ids())
        await reimports.add_revisions(db, record.id, Kind.EVENT, self._as_they_were())
        async with events.impartially(db, actor, league):
            for index, stored in pairing.changed.items():
                await events.overwrite(db, league, stored.number, entries[index].draft(everyone), now)
            for stored in self.voided:
                await events.set_voided(db, league, stored.number, True, now)
                await reimports.set_event_fingerprint(db, stored.id, TAKEN_OUT, None)
        await self.extras.write(db, league, record, real)
        for done, (index, entry) in enumerate(entries.items(), 1):
            if index not in pairing.changed:
                event = await events.add(db, league, entry.draft(everyone), now)
                await imports.note_event(db, record.id, event.id, *fingerprints[index])
            if progress:
                progress(done, len(entries))
        await self.remember(db)
        return record

    def _as_they_were(self) -> list[Revision]:
        def was(key: int) -> Revision:
            return event_revisions.revision_of(key, self.compared.stored[key], *self.noted.get(key, (None, None)))

        replaced = [was(each.id) for each in self.compared.pairing.changed.values()]
        return [*replaced, *(was(each.id)._replace(status=Status.CONFIRMED) for each in self.voided)]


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
    voided = missing.offer(summary, pairing.left_behind, partial(compared.words, context), context.answers)
    places: dict[int, dict[Player, int]] = _corrected_places(context, compared) | {each.id: {} for each in voided}
    if league and (moved := await rewards.count_moved(db, league, places)):
        summary.notes.append(rewards.moved_note(moved))
    extras = await league_extras.plan(db, context, league)
    summary.extras = len(extras.bonuses) + len(extras.totals)
    summary.known += sum(map(len, extras.repeated.values()))
    running = await Season.load(db, target)
    fresh = [each for index, each in entries.items() if index not in pairing.changed and not _before(season, each.at)]
    scored = [(each.at, await _results(each, formula_at, ties)) for each in fresh if running.openings]
    shrunk = await late_history.of_league(db, context, summary, running, scored)
    extras.totals |= {(running.id, player): total for player, total in shrunk.items()}
    summary.in_closed_seasons = sum(
        _before(season, min(entry.at, pairing.changed.get(index, entry).at)) for index, entry in entries.items()
    ) + sum(_before(season, each.at) for each in voided)
    players = _players(entries.values()) | extras.players
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, players))
    noted = {row[0]: row[2:] for row in imported}
    return EventPlan(context, target, season, summary, compared, formula_at, noted, extras, voided)


async def _results(event: Entered, formula_at: Callable[[int], str], ties: Ties) -> Event:
    scores = await results.scored(formula_at(event.at), event.terms, list(event.finishes.values()), ties)
    pairs = zip(event.finishes.items(), scores, strict=True)
    return {player: Result(finish.place, 0 if score.failure else score.points) for (player, finish), score in pairs}


def _corrected_places(context: ImportContext, compared: Compared) -> dict[int, dict[Player, int]]:
    known, entries = context.matcher.players, compared.entries
    return {
        stored.id: {known[player]: finish.place for player, finish in entries[index].finishes.items()}
        for index, stored in compared.pairing.changed.items()
    }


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
