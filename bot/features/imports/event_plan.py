"""Importing a league's events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.core.context import off_loop
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports import event_revisions
from bot.features.imports.earlier import History
from bot.features.imports.event_comparison import Compared, Entered, compare
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import TOP_ROWS, ImportSummary, TopRow
from bot.features.leagues import directory, events, formulas, results, seasons
from bot.i18n import _
from bot.progress import Progress
from bot.scoring.formula import Formula, parse
from bot.scoring.league.figures import require_figures
from bot.scoring.league.standings import MAX_EVENTS, Bonus, Result, Rules, standings
from bot.text.names import checked_name
from storage import imports, reimports
from storage.engine.database import Reader, Row, Writer
from storage.imports import Content, Import
from storage.leagues import league_results
from storage.leagues.leagues import League, LeagueSeason
from storage.reimports import Kind, Revision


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
        season, matcher, changed = self.season, self.context.matcher.players, self.compared.pairing.changed
        rules, replaced = seasons.rules_of(season) if season else Rules(), {each.id for each in changed.values()}
        tables = [
            {line.player_id: Result(line.finish.place, line.points or 0) for line in held.lines}
            for held in self.held
            if season and held.event.season_id == season.id and not (held.event.voided or held.event.id in replaced)
        ]
        for index, (_name, at, terms, finishes) in self.compared.entries.items():
            if not (_before(season, at) or (index in changed and changed[index].void)):
                scores = await results.scored(self.formula_at(at), terms, list(finishes.values()), rules.ties)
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
    league = await directory.find(db, context.actor.guild_id, name)
    if (target := league or formula) is None:
        raise UserError(
            _("There is no league called “{name}” yet. Create it first, with its formula.", name=name[:100])
        )
    if isinstance(target, Formula):
        season, held, imported, history = None, [], [], History()
    else:
        await directory.require_open(db, target)
        season, held = await seasons.running(db, target), await results.of_league(db, target)
        imported, history = (
            await reimports.imported_events(db, target.id),
            await History.load(db, target.id, Kind.EVENT),
        )
        text = season.formula
        if formula and formula.text != text:
            raise UserError(_("{name} already has the formula {formula}. Import without one.", name=name, formula=text))

    formula_at = await _formula_by_moment(db, target)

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

    compared = await off_loop(sum(len(row.finishes) for row in rows) + sum(len(each.lines) for each in held), sort_out)
    entries, pairing, title = compared.entries, compared.pairing, league.name if league else checked_name(name)
    summary = ImportSummary(context.sheet, Content.EVENTS, title, league is None, span=context.span())
    summary.new, summary.known = len(entries) - len(pairing.changed), len(pairing.equal)
    summary.revised = summary.corrected = len(pairing.changed)
    summary.left_behind = sorted(each.number for each in pairing.left_behind)
    summary.in_closed_seasons = sum(
        _before(season, min(entry.at, pairing.changed.get(index, entry).at)) for index, entry in entries.items()
    )
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, _players(entries.values())))
    noted = {row[0]: row[2:] for row in imported}
    return EventPlan(context, target, season, summary, held, compared, formula_at, noted)


async def _formula_by_moment(db: Reader, league: League | Formula) -> Callable[[int], str]:
    return (lambda _at: league.text) if isinstance(league, Formula) else await formulas.of_league(db, league)


def _before(season: LeagueSeason | None, at: int) -> bool:
    return season is not None and season.number > 1 and at < season.started_at


def _players(new: Iterable[Entered]) -> set[int]:
    return {player for event in new for player in event.finishes}
