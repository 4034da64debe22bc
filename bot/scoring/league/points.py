"""Turns an event's finishes into points."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from bot.errors import UserError
from bot.i18n import Text, _, raw
from bot.scoring.formula import Formula, FormulaError, round_half_away
from bot.scoring.formula.errors import Fault
from bot.scoring.league.event import Finish, Terms, event_variables, player_variables

MAX_POINTS = 10**12
# A few seconds' work. A formula of up to 200 parts can score 20,000 different places within it.
MAX_STEPS = 4_100_000


class Ties(StrEnum):
    MEAN = "mean"
    BETTER = "better"

    @property
    def summary(self) -> Text:
        if self is Ties.MEAN:
            return _("Tied finishers get the mean of their places' points")
        return _("Tied finishers get the better place's points")


@dataclass(frozen=True, slots=True)
class Score:
    points: float
    failure: Text | None = None
    """Why the formula gave this player nothing."""
    shortfall: Text | None = None
    """Why it gave nothing for some of the places that they share."""


def rounded(points: float) -> float:
    """Points as they are shown and compared."""
    return round_half_away(points, 2)


def shown(points: float, sign: str = "", beside: Iterable[float] = ()) -> Text:
    """Points to two decimals, or with none if they and those beside them are whole. `sign="+"` shows a plus."""
    digits = 2 if any(rounded(value) % 1 for value in (points, *beside)) else 0
    return raw(f"{{points:{sign},.{digits}f}}", points=rounded(points))


class Scorer:
    """Evaluates a formula once for each set of the values that it uses."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._known: dict[tuple[float, ...], float | FormulaError] = {}

    @property
    def steps(self) -> int:
        """An upper bound of the work done so far."""
        return len(self._known) * self._formula.size

    def __call__(self, variables: Mapping[str, float]) -> float | FormulaError:
        key = tuple(variables[name] for name in self._formula.variables)
        if key not in self._known:
            self._known[key] = self._evaluate(variables)
        return self._known[key]

    def _evaluate(self, variables: Mapping[str, float]) -> float | FormulaError:
        try:
            points = self._formula.evaluate(variables)
        except FormulaError as error:
            # Its traceback and context would keep every frame of the evaluation alive.
            error.__context__ = None
            return error.with_traceback(None)
        if abs(points) > MAX_POINTS:
            return FormulaError(Fault("limit", _("One result can earn {limit:,} points at most.", limit=MAX_POINTS)))
        return points


def score_event(formula: Formula, terms: Terms, finishes: Sequence[Finish], ties: Ties = Ties.MEAN) -> list[Score]:
    """A score for each of the settled finishes, in their order."""
    scorer = Scorer(formula)
    shared = event_variables(terms, finishes)
    tied = Counter(finish.place for finish in finishes)

    def score(finish: Finish) -> Score:
        if finish.awarded is not None:
            return Score(finish.awarded)
        if scorer.steps > MAX_STEPS:
            raise UserError(_("The formula is too long to average over so many tied players."))
        variables = shared | player_variables(terms, finish)
        places = range(finish.place, finish.place + (tied[finish.place] if ties is Ties.MEAN else 1))
        outcomes = [scorer(variables | {"f": place}) for place in places]
        reasons = [outcome.reason for outcome in outcomes if isinstance(outcome, FormulaError)]
        if len(reasons) == len(outcomes):
            return Score(0, reasons[0])
        earned = fmean(0 if isinstance(outcome, FormulaError) else outcome for outcome in outcomes)
        return Score(earned * terms.multiplier, shortfall=next(iter(reasons), None))

    return [score(finish) for finish in finishes]
