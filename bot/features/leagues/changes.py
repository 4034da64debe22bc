"""Changing the running season's formula or counting rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.core import audit
from bot.core.context import Actor, Core, off_loop
from bot.errors import UserError
from bot.features.leagues import directory, results, seasons, tables
from bot.features.leagues.results import Held
from bot.features.leagues.tables import Move
from bot.i18n import _
from bot.scoring.formula import Formula, parse
from bot.scoring.league.points import Ties, score_event
from storage.engine.database import Reader
from storage.leagues import league_results, leagues
from storage.leagues.leagues import League, LeagueSeason

# About a minute's work: the longest formula, on 25,000 results.
MAX_RESCORING_STEPS = 50_000_000

FORMULA_CHANGED = audit.action(
    "league.formula",
    lambda details: (
        _("{league}: new formula for the whole season", league=details["league"])
        if details["whole_season"]
        else _("{league}: new formula from now on", league=details["league"])
    ),
)
RULES_CHANGED = audit.action(
    "league.rules", lambda details: _("{league}: new counting rules", league=details["league"])
)

Rescored = dict[int, tuple[Held, list[float | None]]]
"""By event id: the event as it was read, and each line's new points."""


@dataclass(frozen=True, slots=True)
class Change:
    formula: Formula | None = None
    whole_season: bool = True
    """Whether the formula also rescores the events already held."""
    rules: Mapping[str, Any] = field(default_factory=dict)
    """New values for fields of `Rules`."""

    @property
    def formula_of_past_events(self) -> Formula | None:
        return self.formula if self.whole_season else None

    def applied_to(self, season: LeagueSeason) -> LeagueSeason:
        rules = replace(seasons.rules_of(season), **self.rules)
        return replace(season, formula=self.formula.text if self.formula else season.formula, **asdict(rules))


@dataclass(frozen=True, slots=True)
class Effect:
    season: LeagueSeason
    """As it would be."""
    events: int
    moves: Sequence[Move]
    failures: int
    """How many recorded results would get no points."""


async def preview(core: Core, actor: Actor, league: League, change: Change) -> Effect:
    actor.require_moderator()
    async with core.db.read() as db:
        await directory.require_open(db, league)
        before = await tables.read(db, league)
        held = await results.with_finishes(db, before.events)
    season = change.applied_to(before.season)
    rescored = await _rescore(held, change, before.season, {})
    rows = [
        (event_id, line.player_id, line.finish.place, points or 0.0)
        for event_id, (each, scores) in rescored.items()
        for line, points in zip(each.lines, scores, strict=True)
    ]
    after = await tables.from_results(core.db.quick, league, season, before.events, rows)
    failures = sum(scores.count(None) for _each, scores in rescored.values())
    return Effect(season, len(held), tables.moves(before, after), failures)


async def save(core: Core, actor: Actor, league: League, season_id: int, change: Change) -> LeagueSeason:
    """`season_id` is the season that was previewed."""
    actor.require_moderator()
    # Every server shares one writer, so the slow part is done first. Only what changes meanwhile is done again.
    async with core.db.read() as snapshot:
        early_season, held = await _running(snapshot, league, season_id)
    early = await _rescore(held, change, early_season, {})
    async with core.db.write() as db:
        old, held = await _running(db, league, season_id)
        rescored = await _rescore(held, change, old, early if old == early_season else {})
        await league_results.set_points(
            db,
            (
                (points, event_id, line.player_id)
                for event_id, (each, scores) in rescored.items()
                for line, points in zip(each.lines, scores, strict=True)
                if points != line.points
            ),
        )
        if formula := change.formula_of_past_events:
            await league_results.set_formula(db, old.id, formula.text)
        new = change.applied_to(old)
        await leagues.save_season(db, new)
        details: dict[str, Any] = {"league_id": league.id, "league": league.name, "was": asdict(old), "is": asdict(new)}
        action = FORMULA_CHANGED if change.formula else RULES_CHANGED
        await action.record(db, actor, core.now(), whole_season=change.whole_season, **details)
    return new


async def _running(db: Reader, league: League, season_id: int) -> tuple[LeagueSeason, list[Held]]:
    await directory.require_open(db, league)
    season = await seasons.running(db, league)
    if season.id != season_id:
        raise UserError(_("That season has ended in the meantime. Run the command again."))
    return season, await results.with_finishes(db, await league_results.of_season(db, season.id))


async def _rescore(held: Sequence[Held], change: Change, season: LeagueSeason, known: Rescored) -> Rescored:
    formula, ties = change.formula_of_past_events, Ties(change.applied_to(season).ties)
    steps = sum(len(each.lines) for each in held) * (formula.size if formula else len(season.formula))
    if formula and steps > MAX_RESCORING_STEPS:
        raise UserError(_("That formula is too long to rescore a season of this size. Apply it from now on instead."))

    def points(each: Held) -> list[float | None]:
        if formula is None and ties == season.ties:
            return [line.points for line in each.lines]
        if each.event.id in known and known[each.event.id][0] == each:
            return known[each.event.id][1]
        scores = score_event(formula or parse(each.event.formula), each.terms, each.finishes, ties)
        return [None if score.failure else score.points for score in scores]

    return await off_loop(steps, lambda: {each.event.id: (each, points(each)) for each in held})
