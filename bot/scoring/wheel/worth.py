"""What a prize or a wheel is worth, and how surely each figure is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from bot.scoring.wheel.chain import Floats
from bot.scoring.wheel.distribution import Distribution
from bot.scoring.wheel.moments import Moments, mixed


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that lies from `low` to `high`. `error` is the standard error that simulation adds."""

    low: float
    high: float
    error: float = 0

    @property
    def bounded(self) -> bool:
        """Whether only bounds are known."""
        return not math.isclose(self.low, self.high, rel_tol=1e-11, abs_tol=1e-18)

    def times(self, factor: float) -> "Figure":
        return Figure(self.low * factor, self.high * factor, self.error * factor)

    def exceeds(self, other: "Figure") -> bool:
        """Whether it is surely the larger, allowing for bounds, rounding and three standard errors."""
        margin = 3 * math.hypot(self.error, other.error)
        return self.low - margin > other.high and not math.isclose(self.low, other.high)


class Volatility(IntEnum):
    NONE = 0
    LOW = 1
    MEDIUM = 2
    HIGH = 3
    EXTREME = 4

    @classmethod
    def of(cls, deviation: float, value: float) -> "Volatility":
        """By the standard deviation as a multiple of the value."""
        return cls(sum(deviation > step * value for step in (1e-9, 0.5, 1.5, 4)))


@dataclass(frozen=True, slots=True)
class Worth:
    """In bets."""

    value: Figure
    variance: Figure
    max_win_chance: Figure
    outcomes: Distribution
    """Counts a prize that is known only by its average as paying just that."""
    runs: int = 0
    """How many simulated spins `outcomes` rests on. The figures may be exact even so."""
    simulated: bool = False
    """Whether the figures, too, come from simulation."""
    mean_only: bool = False

    @property
    def deviation(self) -> Figure:
        low, high = math.sqrt(self.variance.low), math.sqrt(self.variance.high)
        return Figure(low, high, self.variance.error / (2 * low) if low else 0)

    @property
    def volatility(self) -> tuple[Volatility, Volatility]:
        """The least and the most that it can be."""
        deviation = self.deviation
        return Volatility.of(deviation.low, self.value.high), Volatility.of(deviation.high, self.value.low)


def combined(parts: list[tuple[float, Worth]], max_win: float) -> Worth:
    """The worth of drawing one of the parts, each with its chance."""

    def mean(pick: Callable[[Worth], float]) -> float:
        return mixed([(chance, Moments(pick(part), 0)) for chance, part in parts]).mean

    def error(pick: Callable[[Worth], float]) -> float:
        return math.hypot(*(chance * pick(part) for chance, part in parts if part.simulated))

    value = Figure(mean(lambda w: w.value.low), mean(lambda w: w.value.high), error(lambda w: w.value.error))
    if value.bounded:
        least, most = _least_variance(parts, value), _most_variance(parts, value, max_win)
    else:
        least = mixed([(chance, Moments(part.value.high, part.variance.low)) for chance, part in parts]).variance
        most = mixed([(chance, Moments(part.value.high, part.variance.high)) for chance, part in parts]).variance
    return Worth(
        value,
        Figure(least, most, error(lambda w: sampling_error(w.outcomes, w.runs, lambda x: (x - value.high) ** 2))),
        Figure(
            mean(lambda w: w.max_win_chance.low),
            mean(lambda w: w.max_win_chance.high),
            error(lambda w: w.max_win_chance.error),
        ),
        Distribution.mixture((chance, part.outcomes) for chance, part in parts),
        runs=sum(part.runs for _chance, part in parts),
        simulated=any(part.simulated for _chance, part in parts),
        mean_only=any(part.mean_only for _chance, part in parts),
    )


def sampling_error(sample: Distribution, runs: int, measure: Callable[[Floats], Floats]) -> float:
    """The standard error of the mean of `measure` over a simulated sample."""
    measured = measure(sample.starts)
    mean = np.average(measured, weights=sample.chances)
    return math.sqrt(np.average((measured - mean) ** 2, weights=sample.chances) / runs)


def _least_variance(parts: list[tuple[float, Worth]], value: Figure) -> float:
    """Variance is the least mean square distance from a centre, and each part's mean may sit as near as it can."""

    def spread(centre: float) -> float:
        return math.fsum(
            chance * (part.variance.low + max(part.value.low - centre, centre - part.value.high, 0) ** 2)
            for chance, part in parts
        )

    left, right = value.low, value.high
    for _step in range(80):
        third = (right - left) / 3
        left, right = (left, right - third) if spread(left + third) < spread(right - third) else (left + third, right)
    return spread(left)


def _most_variance(parts: list[tuple[float, Worth]], value: Figure, max_win: float) -> float:
    square = math.fsum(chance * (part.variance.high + part.value.high**2) for chance, part in parts)
    return min(square - value.low**2, most_variance(value, max_win))


def most_variance(value: Figure, ceiling: float) -> float:
    """The Bhatia–Davis bound: the widest spread pays either nothing or the ceiling."""
    mean = min(max(ceiling / 2, value.low), value.high)
    return max(0, mean * (ceiling - mean)) if mean else 0
