"""Changing the running season's formula or counting rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.core import audit, changes
from bot.core.context import off_loop
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.leagues import directory, logged, posts, results, seasons, tables
from bot.features.leagues.results import Held, Line
from bot.features.leagues.tables import Move
from bot.i18n import Text, _, join
from bot.scoring.formula import Formula, parse
from bot.scoring.league.figures import missing
from bot.scoring.league.points import Ties, score_event
from storage import stamps
from storage.engine.database import Reader, Writer
from storage.engine.recording import unrecorded
from storage.leagues import league_results, leagues
from storage.leagues.league_results import Event
from storage.leagues.leagues import League, LeagueSeason

# About a minute's work: the longest formula, on 25,000 results.
MAX_RESCORING_STEPS = 50_000_000


def heading(league: str, *, formula: bool, whole_season: bool = True) -> Text:
    if not formula:
        return _("{league}: new counting rules", league=league)
    if whole_season:
        return _("{league}: new formula for the whole season", league=league)
    return _("{league}: new formula from now on", league=league)


FORMULA_CHANGED = audit.action(
    "league.formula",
    lambda details: join(
        " · ",
        [heading(details["league"], formula=True, whole_season=details["whole_season"]), logged.formula_text(details)],
    ),
)
RULES_CHANGED = audit.action(
    "league.rules", lambda details: join(" · ", [heading(details["league"], formula=False), logged.rules_text(details)])
)

Rescored = dict[tuple[int, Ties], tuple[Held, list[float | None]]]
"""By event id and rule for ties: the event as it was read, and each line's new points."""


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

    @property
    def action(self) -> audit.Action:
        return FORMULA_CHANGED if self.formula else RULES_CHANGED

    def applied_to(self, season: LeagueSeason) -> LeagueSeason:
        rules = asdict(replace(seasons.rules_of(season), **self.rules))
        formula = self.formula.text if self.formula else season.formula
        return replace(season, formula=formula, **{name: rules[name] for name in self.rules})


@dataclass(frozen=True, slots=True)
class Effect:
    season: LeagueSeason
    """As it would be."""
    events: int
    moves: Sequence[Move]
    failures: int
    """How many recorded results would get no points."""
    awarded: int
    """How many keep the points that a sheet gave them."""


def changing(league: League, change: Change) -> Planner[Effect, LeagueSeason]:
    # A later plan redoes only the events that have changed.
    known: Rescored = {}

    async def plan(snapshot: Snapshot) -> Plan[Effect, LeagueSeason]:
        snapshot.actor.require_moderator()
        current = await directory.require_open(snapshot.db, league)
        old = await seasons.running(snapshot.db, league)
        new = change.applied_to(old)
        await stamps.of_league_season(snapshot.db, old.id)
        stamped = unrecorded(snapshot.db)
        held = await results.with_finishes(stamped, await league_results.of_season(stamped, old.id))
        if formula := change.formula_of_past_events:
            _require_figures(formula, held)
        scored = await _rescore(held, change, old, known)
        if new == old and not await _rewrites_past(snapshot.db, change, old, scored):
            raise UserError(_("{league} already counts that way, so nothing changes.", league=current.name))
        counting = [each.event for each in held if not each.event.voided]
        failures = sum(points is None and not event.voided for event, _line, points in scored)
        awarded = sum(line.finish.awarded is not None and not event.voided for event, line, _points in scored)

        changed = [(points, event.id, line.player_id) for event, line, points in scored if points != line.points]
        # Where the formula fails, the post says why.
        redrawn = {event.id for event, line, points in scored if points != line.points or points is None}

        async def moves() -> list[Move]:
            was = [(event.id, line.player_id, line.finish.place, line.points or 0.0) for event, line, _new in scored]
            rows = [(event.id, line.player_id, line.finish.place, points or 0.0) for event, line, points in scored]
            before = await tables.from_results(snapshot.db, current, old, counting, was)
            return tables.moves(before, await tables.from_results(snapshot.db, current, new, counting, rows))

        async def write(db: Writer, now: int) -> LeagueSeason:
            await league_results.set_points(db, changed)
            if formula := change.formula_of_past_events:
                await league_results.set_formula(db, old.id, formula.text)
            elif new.formula != old.formula:
                await leagues.retire_formula(db, old, now)
            await leagues.save_season(db, new)
            await changes.league(db, league.guild_id, league.id)
            await posts.redraw(db, league, redrawn)
            details: dict[str, Any] = {
                "league_id": league.id,
                "league": current.name,
                "was": asdict(old),
                "is": asdict(new),
            }
            await change.action.record(db, snapshot.actor, now, whole_season=change.whole_season, **details)
            return new

        return Plan(Effect(new, len(counting), await snapshot.remember("moves", moves), failures, awarded), write)

    return plan


async def _rewrites_past(
    db: Reader, change: Change, season: LeagueSeason, scored: Sequence[tuple[Event, Line, float | None]]
) -> bool:
    if change.formula_of_past_events is None:
        return False
    differs = any(event.formula != season.formula or points != line.points for event, line, points in scored)
    return differs or bool(await leagues.earlier_formulas(db, season.id))


def _require_figures(formula: Formula, held: Sequence[Held]) -> None:
    lacking = [each.event for each in held if not each.event.voided and missing(formula, each.terms, each.finishes)]
    if lacking:
        raise UserError(
            _(
                "That formula needs a buy-in or a prize pool, and there is none for {events}. "
                "Add it with `/league-admin edit`, or set `scope` to **From now on**.",
                events=results.titles(lacking),
            )
        )


async def _rescore(
    held: Sequence[Held], change: Change, season: LeagueSeason, known: Rescored
) -> list[tuple[Event, Line, float | None]]:
    """Every line, with its new points. What is worked out is added to `known`."""
    formula, ties = change.formula_of_past_events, Ties(change.applied_to(season).ties)
    steps = sum(len(each.lines) for each in held) * (formula.size if formula else len(season.formula))
    if formula and steps > MAX_RESCORING_STEPS:
        raise UserError(_("That formula is too long to rescore a season of this size. Apply it from now on instead."))

    def points(each: Held) -> list[float | None]:
        if formula is None and ties == season.ties:
            return [line.points for line in each.lines]
        key = each.event.id, ties
        if key not in known or known[key][0] != each:
            scores = score_event(formula or parse(each.event.formula), each.terms, each.finishes, ties)
            known[key] = each, [None if score.failure else score.points for score in scores]
        return known[key][1]

    return await off_loop(
        steps,
        lambda: [(each.event, line, new) for each in held for line, new in zip(each.lines, points(each), strict=True)],
    )
