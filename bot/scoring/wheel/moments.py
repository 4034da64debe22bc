"""Mean and variance in closed form, which holds wherever no max win cuts the total."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.scoring.wheel.chain import loop_sums
from bot.scoring.wheel.effort import Effort, TooHardError
from bot.scoring.wheel.model import FreeSpins, Prize, Sector, Wheel
from bot.scoring.wheel.outcomes import prize_distribution

_MAX_STATES = 400

State = tuple[str, float]
"""A stage, and the multiplier carried to it where `max_multiplier` makes that matter."""


class Moments(NamedTuple):
    mean: float
    variance: float

    def times(self, factor: float) -> "Moments":
        return Moments(self.mean * factor, self.variance * factor**2)

    def plus(self, other: "Moments") -> "Moments":
        return Moments(self.mean + other.mean, self.variance + other.variance)


def mixed(parts: list[tuple[float, Moments]]) -> Moments:
    """The law of total variance."""
    means = {part.mean for _chance, part in parts}
    mean = means.pop() if len(means) == 1 else math.fsum(chance * part.mean for chance, part in parts)
    return Moments(mean, math.fsum(chance * (part.variance + (part.mean - mean) ** 2) for chance, part in parts))


def prize_moments(prize: Prize, effort: Effort) -> Moments:
    if math.isfinite(prize.cap) and prize.ceiling == prize.cap:
        capped = prize_distribution(prize, effort)
        return Moments(capped.mean, capped.variance)
    low, high = prize.cash
    total = Moments((low + high) / 2, (high - low) ** 2 / 12)
    if prize.free_spins:
        total = total.plus(_free_spins_moments(prize.free_spins))
    if prize.multiplier:
        payout = prize.multiplier.payout
        total = total.plus(Moments(payout.mean, payout.variance).times(prize.multiplier.factor))
    for pack in prize.draws:
        total = total.plus(mixed([(chance, prize_moments(option.prize, effort)) for chance, option in pack]))
    return total


def _free_spins_moments(spins: FreeSpins) -> Moments:
    """A random sum, whose number of terms is the total progeny of a branching process."""
    added_variance = spins.retrigger_spins**2 * spins.retrigger_chance * (1 - spins.retrigger_chance)
    count_variance = spins.count * added_variance / (1 - spins.growth) ** 3
    each = spins.payout
    variance = spins.mean_count * each.variance + count_variance * each.mean**2
    return Moments(spins.mean_count * each.mean, variance).times(spins.multiplier)


def total_ceiling(wheel: Wheel, first: Sector) -> float:
    """No spin that first lands on `first` pays more than this, before the max win."""
    stages = wheel.reachable(first.next)
    moves = {stage: [(sector.prize.ceiling, sector) for _chance, sector in wheel.odds(stage)] for stage in stages}
    most: dict[str | None, float] = dict.fromkeys([None, *stages], 0.0)
    for _turn in range(len(stages) + 1):
        before = dict(most)
        for stage in stages:
            most[stage] = max(own + sector.next_multiplier * most[sector.next] for own, sector in moves[stage])
        if most == before:
            return first.prize.ceiling + first.next_multiplier * most[first.next]
    return math.inf


class StageMoments:
    """Moments on one wheel, as if it had no max win."""

    def __init__(self, wheel: Wheel, effort: Effort) -> None:
        self._wheel = wheel
        self._effort = effort
        self._prize = cache(lambda prize: prize_moments(prize, effort))
        self._onward = cache(self._solve)

    def of(self, sector: Sector) -> Moments:
        """The total of a spin that first lands on `sector`."""
        own = self._prize(sector.prize)
        if sector.next is None:
            return own
        state, factor = self._step(1, sector.next, sector)
        return own.plus(self._onward(state).times(factor))

    def _step(self, multiplier: float, stage: str, sector: Sector) -> tuple[State, float]:
        """Where a sector leads, and by how much it multiplies what follows."""
        if math.isinf(self._wheel.max_multiplier):
            return (stage, 1), sector.next_multiplier
        carried = self._wheel.carried(multiplier, sector)
        return (stage, carried), carried / multiplier

    def _solve(self, start: State) -> Moments:
        states = [start]
        moves = []
        for row, (stage, multiplier) in enumerate(states):
            self._effort.spend(len(states) * 20 + 1000)
            for chance, sector in self._wheel.odds(stage):
                column, factor = 0, 0.0
                if sector.next is not None:
                    state, factor = self._step(multiplier, sector.next, sector)
                    if state not in states:
                        states.append(state)
                    column = states.index(state)
                moves.append((row, column, chance, factor, *self._prize(sector.prize)))
            if len(states) > _MAX_STATES:
                raise TooHardError

        rows, columns, chances, factors, means, variances = map(np.array, zip(*moves, strict=True))
        linear, squared = np.zeros((2, len(states), len(states)))
        np.add.at(linear, (rows, columns), chances * factors)
        np.add.at(squared, (rows, columns), chances * factors**2)
        values = loop_sums(linear, np.bincount(rows, chances * means).astype(float))
        if values is None:
            raise TooHardError
        gaps = means + factors * values[columns] - values[rows]
        spreads = loop_sums(squared, np.bincount(rows, chances * (variances + gaps**2)).astype(float))
        if not values[0]:
            return Moments(0, 0)
        return Moments(float(values[0]), math.inf if spreads is None else float(spreads[0]))
