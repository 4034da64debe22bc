"""The exact distribution of a prize, and of a whole spin through respins and stages."""

import math
from collections import defaultdict
from functools import cache

from bot.scoring.wheel.distribution import Distribution
from bot.scoring.wheel.effort import Effort
from bot.scoring.wheel.free_spins import free_spins_distribution, payout_distribution
from bot.scoring.wheel.model import Prize, Sector, Wheel

_STILL_SPINNING = 1e-18
"""A loop is followed until the chance of still being in it is below this."""


def prize_distribution(prize: Prize, effort: Effort, limit: float = math.inf) -> Distribution:
    limit = min(limit, prize.cap)
    parts = [
        Distribution.mixture((chance, prize_distribution(option.prize, effort, limit)) for chance, option in pack)
        for pack in prize.draws
    ]
    if prize.free_spins:
        parts.append(free_spins_distribution(prize.free_spins, limit, effort))
    if prize.multiplier:
        parts.append(payout_distribution(prize.multiplier.payout).times(prize.multiplier.factor))
    total = Distribution.uniform(*prize.cash).capped(limit)
    for part in parts:
        total = total.plus(part, effort).capped(limit)
    return total


class Outcomes:
    """Distributions on one wheel, which share the work for its stages."""

    def __init__(self, wheel: Wheel, effort: Effort) -> None:
        self._wheel = wheel
        self._effort = effort
        # Under a multiplier below 1, amounts past the max win still matter.
        shrinks = any(sector.next_multiplier < 1 for _stage, sector in wheel.sectors())
        limit = math.inf if shrinks else wheel.max_win
        self._prize = cache(lambda prize: prize_distribution(prize, effort, limit))
        self._exits = cache(self._stage_exits)
        self._onward = cache(self._spin_from)

    def of(self, sector: Sector) -> Distribution:
        """The total of a spin that first lands on `sector`."""
        total = self._prize(sector.prize)
        if sector.next is not None:
            total = total.plus(self._onward(sector.next, self._wheel.carried(1, sector)), self._effort)
        return total.capped(self._wheel.max_win)

    def _stage_exits(self, stage: str) -> list[tuple[Sector, Distribution]]:
        """Sectors that lead to the same place act as one, whose prize is their mixture."""
        groups = defaultdict(list)
        for chance, sector in self._wheel.odds(stage):
            groups[sector.next, sector.next_multiplier].append((chance, sector))
        return [
            (group[0][1], Distribution.mixture((chance, self._prize(sector.prize)) for chance, sector in group))
            for group in groups.values()
        ]

    def _spin_from(self, start: str, start_multiplier: float) -> Distribution:
        wheel = self._wheel
        spinning = {(start, start_multiplier): Distribution.uniform(0, 0)}
        ended = []
        while sum(so_far.mass for so_far in spinning.values()) > _STILL_SPINNING:
            arrivals = defaultdict(list)
            for (stage, multiplier), so_far in spinning.items():
                for sector, prize in self._exits(stage):
                    below, at_max_win = so_far.plus(prize.times(multiplier), self._effort).split(wheel.max_win)
                    if at_max_win:
                        ended.append((at_max_win, Distribution.of([wheel.max_win], [1])))
                    if sector.next is None:
                        ended.append((1.0, below))
                    elif below.mass:
                        arrivals[sector.next, wheel.carried(multiplier, sector)].append((1.0, below))
            spinning = {state: Distribution.mixture(parts) for state, parts in arrivals.items()}
        return Distribution.mixture(ended)
