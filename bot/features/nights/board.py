"""What everyone may see of a night: who is left, who is out, and what each place is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.context import Core, off_loop
from bot.features.leagues import formulas, seasons
from bot.features.nights.state import State, find
from bot.scoring.formula import Formula, FormulaError, parse
from bot.scoring.league.event import Finish, Terms, event_variables, player_variables
from bot.scoring.league.figures import missing
from bot.scoring.league.points import Scorer, Ties, score_event
from storage.leagues.leagues import League
from storage.leagues.nights import Kind, Move, Night
from storage.players import Player


class Row(NamedTuple):
    player: Player
    finish: Finish
    points: float | None = None


class Step(NamedTuple):
    """A move, by its players."""

    id: int
    kind: Kind
    players: Sequence[Player]
    hunters: Sequence[Player]


@dataclass(frozen=True, slots=True)
class Board:
    """Hidden players are counted, and otherwise left out: a name among those still in would give its place away."""

    night: Night
    league: League
    terms: Terms
    size: int
    is_started: bool
    prize_pool: float
    left: Sequence[Row]
    left_count: int
    out: Sequence[Row]
    places: Sequence[float | None]
    """The points of each place that is still to be taken, for a player with nothing else to their name."""
    formula: Formula
    lacks_buy_in: bool
    last: Step | None


def step_of(state: State, move: Move, *, public: bool = False) -> Step:
    def named(seats: Sequence[int]) -> list[Player]:
        return [player for seat, player in state.seats.items() if seat in seats and not (public and player.hidden)]

    return Step(move.id, move.kind, named(move.seats), named(move.hunters))


async def show(core: Core, guild_id: int, night_id: int) -> Board | None:
    async with core.db.read() as db:
        if (state := await find(db, guild_id, night_id)) is None:
            return None
        moment = state.started_at or core.now()
        season = await seasons.at(db, state.league, moment)
        formula = await formulas.at(db, state.league, season, moment)
    return await off_loop(len(state.seats) * len(formula), lambda: _board(state, parse(formula), Ties(season.ties)))


def _board(state: State, formula: Formula, ties: Ties) -> Board:
    terms, left = state.terms, state.tally.left
    # Any order of those who are still in gives the others the same points.
    finishes = state.tally.finishes | {
        seat: replace(state.tally.finishes[seat], place=place) for place, seat in enumerate(left, 1)
    }
    listed = list(finishes.values())
    shared, scorer = event_variables(terms, listed), Scorer(formula)
    lacks_buy_in = bool(missing(formula, terms, listed or [Finish(1)]))

    def worth(place: int) -> float | None:
        points = scorer(shared | player_variables(terms, Finish(place)))
        return None if isinstance(points, FormulaError) else points * terms.multiplier

    rows = {
        seat: Row(state.seats[seat], finish, None if score.failure or lacks_buy_in else score.points)
        for (seat, finish), score in zip(finishes.items(), score_event(formula, terms, listed, ties), strict=True)
        if not state.seats[seat].hidden
    }
    return Board(
        state.night,
        state.league,
        terms,
        size=len(state.seats),
        is_started=state.started_at is not None,
        prize_pool=shared["z"],
        left=[Row(state.seats[seat], state.tally.finishes[seat]) for seat in left if seat in rows],
        left_count=len(left),
        out=[row for seat, row in rows.items() if seat not in left],
        places=[] if lacks_buy_in else [worth(place) for place in range(1, len(left) + 1)],
        formula=formula,
        lacks_buy_in=lacks_buy_in,
        last=step_of(state, state.moves[-1], public=True) if state.moves else None,
    )
