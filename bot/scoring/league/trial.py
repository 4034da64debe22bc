"""Tries a formula on made-up events before it is saved."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from bot.i18n import Text, _, _n, join
from bot.scoring.formula import Formula, FormulaError, code, parse
from bot.scoring.league.event import Finish, Terms, check_finishers, event_variables, player_variables, settled
from bot.scoring.league.points import MAX_STEPS, Score, Scorer, rounded, score_event, shown

SAMPLE_BUY_IN = 20
SAMPLE_PLAYERS = 12
LARGEST_FIELD = 200
_SPARSE_STEP = 25
_MOST_GUARDS = 6


@dataclass(frozen=True, slots=True)
class Caution:
    kind: Literal["failure", "swallowed_sum", "inversion", "unchecked"]
    text: Text
    guarded: str | None = None
    """The formula with its tables guarded, if they run out."""


def sample_event(players: int, buy_in: float = SAMPLE_BUY_IN) -> tuple[Terms, list[Finish]]:
    """No knockouts or rebuys. The top fifth shares the pool, in equal steps."""
    check_finishers(players)
    paid = math.ceil(players / 5)
    step = players * buy_in / (paid * (paid + 1) / 2)
    finishes = [Finish(place, winnings=step * max(0, paid + 1 - place)) for place in range(1, players + 1)]
    return Terms(buy_in=buy_in), finishes


def points_by_place(formula: Formula, players: int, buy_in: float = SAMPLE_BUY_IN) -> list[Score]:
    terms, finishes = sample_event(players, buy_in)
    return score_event(formula, terms, settled(terms, finishes))


def cautions(formula: Formula) -> list[Caution]:
    """The first failure, a swallowed sum, and the first place to earn more than a better one."""
    scorer = Scorer(formula)
    failure = inversion = unchecked = None
    for players in range(2, LARGEST_FIELD + 1):
        if unchecked and players % _SPARSE_STEP:
            continue
        outcomes = _outcomes(scorer, players, SAMPLE_BUY_IN)
        failure = failure or next(_failures(formula, outcomes), None)
        inversion = inversion or next(_inversions(outcomes), None)
        if failure and inversion:
            break
        if not unchecked and scorer.steps > MAX_STEPS and players < LARGEST_FIELD - 1:
            text = _(
                "This formula is so long that, above {size} players, it was tried only on fields in steps of {step}.",
                size=players,
                step=_SPARSE_STEP,
            )
            unchecked = Caution("unchecked", text)
    found = (failure or _free_event_failure(scorer), _swallowed_sum(formula), inversion, unchecked)
    return [caution for caution in found if caution]


def _outcomes(scorer: Scorer, players: int, buy_in: float) -> list[float | FormulaError]:
    terms, finishes = sample_event(players, buy_in)
    shared = event_variables(terms, finishes)
    return [scorer(shared | player_variables(terms, finish)) for finish in finishes]


def _failures(formula: Formula, outcomes: list[float | FormulaError]) -> Iterator[Caution]:
    for place, outcome in enumerate(outcomes, 1):
        if isinstance(outcome, FormulaError):
            where = _n(
                "With {n} player, place {place} gets no points.",
                "With {n} players, place {place} gets no points.",
                len(outcomes),
                place=place,
            )
            yield Caution(
                "failure",
                join(" ", [where, outcome.reason, _mend(formula, outcome, place, len(outcomes))]),
                _guarded(formula, len(outcomes)),
            )


def _guarded(formula: Formula, players: int) -> str | None:
    mended = formula
    for _table in range(_MOST_GUARDS):
        scorer = Scorer(mended)
        outcomes = (outcome for size in (players, LARGEST_FIELD) for outcome in _outcomes(scorer, size, SAMPLE_BUY_IN))
        guards = (mended.guarded(outcome) for outcome in outcomes if isinstance(outcome, FormulaError))
        if (text := next(filter(None, guards), None)) is None:
            return None if mended is formula else mended.text
        try:
            mended = parse(text)
        except FormulaError:
            break
    return None


def _mend(formula: Formula, error: FormulaError, place: int, players: int) -> Text | None:
    if error.span is None:
        return None
    culprit = formula.text[slice(*error.span)]
    if error.table_size is None:
        return _("Guard {part} with a condition.", part=code(culprit, 60))
    guard = f"{culprit} < {error.table_size + 1}"
    if players > place and "?" in formula.text[: error.span[0]]:
        return _("Its guard is too weak: add {guard} to the condition.", guard=code(f"and {guard}", 60))
    return _("Guard it: {guard}.", guard=code(f"{guard} ? … : 0", 60))


def _free_event_failure(scorer: Scorer) -> Caution | None:
    for outcome in _outcomes(scorer, SAMPLE_PLAYERS, buy_in=0):
        if isinstance(outcome, FormulaError):
            text = _(
                "The formula fails in an event with no buy-in. {reason} If you hold free events, guard it: {guard}.",
                reason=outcome.reason,
                guard=code("b > 0 ? … : 0"),
            )
            return Caution("failure", text)
    return None


def _inversions(outcomes: list[float | FormulaError]) -> Iterator[Caution]:
    scored = ((place, points) for place, points in enumerate(outcomes, 1) if not isinstance(points, FormulaError))
    for (better, fewer), (worse, more) in pairwise(scored):
        if more > fewer and rounded(more) > rounded(fewer):
            text = _n(
                "With {n} player, place {worse} earns more than place {better}: {more} against {fewer}.",
                "With {n} players, place {worse} earns more than place {better}: {more} against {fewer}.",
                len(outcomes),
                worse=worse,
                better=better,
                more=shown(more),
                fewer=shown(fewer),
            )
            yield Caution("inversion", text)


def _swallowed_sum(formula: Formula) -> Caution | None:
    if formula.misreading is None:
        return None
    text = _(
        "A condition swallows a sum. It is read as {as_read}. To add the sum for everyone, write {as_meant}.",
        as_read=code(formula.misreading.as_read),
        as_meant=code(formula.misreading.as_meant),
    )
    return Caution("swallowed_sum", text)
