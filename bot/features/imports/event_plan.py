"""Importing a league's events."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from bot.core import people
from bot.core.context import Person, off_loop
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports.drafts import draft_from
from bot.features.imports.fingerprints import event_fingerprint, recognise
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets import EventRow
from bot.features.imports.summary import TOP_ROWS, ImportSummary, TopRow
from bot.features.leagues import directory, events, formulas, results, seasons
from bot.i18n import _
from bot.progress import Progress
from bot.scoring.formula import Formula, parse
from bot.scoring.league.event import Finish, settled
from bot.scoring.league.figures import require_figures
from bot.scoring.league.standings import MAX_EVENTS, Bonus, Result, Rules, standings
from bot.text.names import checked_name, name_key
from storage import imports, players
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.leagues import league_results
from storage.leagues.leagues import League, LeagueSeason


class _New(NamedTuple):
    """`finishes` is by the matcher's player ids, and stands for the draft's own finishers."""

    draft: events.Draft
    at: int
    finishes: dict[int, Finish]
    fingerprint: int
    formula: str


@dataclass(frozen=True, slots=True)
class EventPlan:
    context: ImportContext
    league: League | Formula
    """The formula stands for a league that does not exist yet."""
    season: LeagueSeason | None
    summary: ImportSummary
    held: Sequence[results.Held]
    new: list[_New]

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        season, matcher = self.season, self.context.matcher.players
        rules = seasons.rules_of(season) if season else Rules()
        tables = [
            {line.player_id: Result(line.finish.place, line.points or 0) for line in held.lines}
            for held in self.held
            if season and held.event.season_id == season.id and not held.event.voided
        ]
        for draft, at, finishes, _fingerprint, formula in self.new:
            if not _before(season, at):
                scores = await results.scored(formula, draft.terms, list(finishes.values()), rules.ties)
                pairs = zip(finishes.items(), scores, strict=True)
                tables.append({p: Result(finish.place, 0 if s.failure else s.points) for (p, finish), s in pairs})
        earned = await league_results.bonuses(snapshot.db, season.id) if season else []
        bonuses = [Bonus(bonus.player_id, bonus.points, 0) for bonus in earned]
        rows = await off_loop(sum(map(len, tables)), lambda: standings(tables, bonuses, rules))
        top = [row for row in rows if not (matcher[row.player].hidden or matcher[row.player].banned)][:TOP_ROWS]
        # Counted afresh, so that someone hidden leaves no gap.
        ranks = [row.rank or -index for index, row in enumerate(top)]
        return [
            TopRow(ranks.index(rank) + 1, matcher[row.player].name, row.points)
            for rank, row in zip(ranks, top, strict=True)
        ]

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        actor, now, summary, league = self.context.actor, self.context.now, self.summary, self.league
        if isinstance(league, Formula):
            league = await directory.add(db, actor, now, summary.target, league)
        facts = {"made_target": summary.makes_target, "dated": summary.span is not None}
        record = await imports.add(db, actor.guild_id, now, Content.EVENTS, summary.new, league_id=league.id, **facts)
        real = await self.context.matcher.enrol(db, actor.guild_id, _players(self.new))
        stored = await players.by_ids(db, actor.guild_id, real.values())
        for done, (draft, _at, finishes, fingerprint, _formula) in enumerate(self.new, 1):
            finishers = [(people.person_of(stored[real[player]]), finish) for player, finish in finishes.items()]
            event = await events.add(db, league, replace(draft, finishers=finishers), now)
            await imports.note_event(db, record.id, event.id, fingerprint)
            if progress:
                progress(done, len(self.new))
        return record


async def plan_events(db: Reader, context: ImportContext, name: str, formula: Formula | None) -> EventPlan:
    rows = context.sheet.events
    if len(rows) > MAX_EVENTS:
        raise UserError(_("One file can hold at most {limit:,} events.", limit=MAX_EVENTS))
    league = await directory.find(db, context.actor.guild_id, name)
    if (target := league or formula) is None:
        raise UserError(
            _("There is no league called “{name}” yet. Create it first, with its formula.", name=name[:100])
        )
    if isinstance(target, Formula):
        season, held, earlier = None, [], []
    else:
        await directory.require_open(db, target)
        season, held = await seasons.running(db, target), await results.of_league(db, target)
        text, earlier = season.formula, await imports.event_fingerprints(db, target.id)
        if formula and formula.text != text:
            raise UserError(_("{name} already has the formula {formula}. Import without one.", name=name, formula=text))

    formula_at = await _formula_by_moment(db, target)

    def sort_out() -> tuple[list[_New], int]:
        known = recognise(list(map(event_fingerprint, rows)), earlier, dated=True)
        accounted_for = set(known.values())
        others = [each for each in held if each.event.id not in accounted_for and not each.event.voided]
        unknown = [row for index, row in enumerate(rows) if index not in known]
        new, repeats = _new_events(context, unknown, others, formula_at)
        return new, len(known) + repeats

    new, known = await off_loop(sum(len(row.finishes) for row in rows) + len(held), sort_out)
    title = league.name if league else checked_name(name)
    summary = ImportSummary(
        context.sheet, Content.EVENTS, title, league is None, new=len(new), known=known, span=context.span()
    )
    summary.in_closed_seasons = sum(_before(season, event.at) for event in new)
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, _players(new)))
    return EventPlan(context, target, season, summary, held, new)


async def _formula_by_moment(db: Reader, league: League | Formula) -> Callable[[int], str]:
    return (lambda _at: league.text) if isinstance(league, Formula) else await formulas.of_league(db, league)


def _before(season: LeagueSeason | None, at: int) -> bool:
    return season is not None and season.number > 1 and at < season.started_at


def _players(new: Iterable[_New]) -> set[int]:
    return {player for event in new for player in event.finishes}


def _new_events(
    context: ImportContext, rows: Sequence[EventRow], held: Iterable[results.Held], formula_at: Callable[[int], str]
) -> tuple[list[_New], int]:
    """Those to add, and how many the league already has by another way."""
    by_day: dict[date, list[results.Held]] = defaultdict(list)
    for each in held:
        by_day[context.day(each.event.played_at)].append(each)
    context.matcher.introduce(finish.player for row in rows for finish in row.finishes)
    new, repeats = [], 0
    for row in rows:
        try:
            event = _checked(context, row, formula_at)
            if row.played and _is_recorded(event, by_day[context.day(event.at)]):
                repeats += 1
            else:
                require_figures(parse(event.formula), event.draft.terms, list(event.finishes.values()))
                new.append(event)
        except UserError as error:
            context.reject(row.line, error)
    return new, repeats


def _checked(context: ImportContext, row: EventRow, formula_at: Callable[[int], str]) -> _New:
    at = context.moment(row.played)
    ids = [context.matcher.id_of(finish.player) for finish in row.finishes]
    context.matcher.check_distinct(ids)
    draft = draft_from(row._replace(name=row.name and checked_name(row.name)), lambda entrant: Person(entrant.name), at)
    finishes = settled(draft.terms, [finish for _person, finish in draft.finishers])
    return _New(draft, at, dict(zip(ids, finishes, strict=True)), event_fingerprint(row), formula_at(at))


def _is_recorded(event: _New, same_day: list[results.Held]) -> bool:
    """Takes the event that answers for this one out of `same_day`."""
    places = {player: finish.place for player, finish in event.finishes.items()}
    for held in same_day:
        if {line.player_id: line.finish.place for line in held.lines} == places:
            same_day.remove(held)
            return True
    for held in same_day:
        if event.draft.name and name_key(held.event.name or "") == name_key(event.draft.name):
            raise UserError(
                _(
                    "Event #{number} has this name and date, but other results. Correct it, or void it first.",
                    number=held.event.number,
                )
            )
    return False
