"""Groups a distribution into a few bars that a person can read."""

import math
from dataclasses import dataclass

import numpy as np

from bot.scoring.wheel.distribution import Distribution
from bot.scoring.wheel.model import ALMOST

MAX_BANDS = 8
# Rarer outcomes at either end share the first or the last band.
_TAIL = 0.002


@dataclass(frozen=True, slots=True)
class Band:
    """From `low` up to, but not including, `high`. The two are equal for a single amount."""

    low: float
    high: float
    chance: float


def bands(outcomes: Distribution) -> list[Band]:
    if len(outcomes.starts) <= MAX_BANDS and not outcomes.widths.any():
        return [
            Band(float(amount), float(amount), float(chance))
            for amount, chance in zip(outcomes.starts, outcomes.chances, strict=True)
        ]
    nothing = (outcomes.starts == 0) & (outcomes.widths == 0)
    found = [Band(0, 0, float(outcomes.chances[nothing].sum()))] if nothing.any() else []
    wins = Distribution(outcomes.starts[~nothing], outcomes.widths[~nothing], outcomes.chances[~nothing])
    edges = [*_edges(wins, MAX_BANDS - len(found)), math.inf]
    tails = [wins.mass, *map(wins.chance_from, edges[1:])]
    found += [Band(edges[i], edges[i + 1], tails[i] - tails[i + 1]) for i in range(len(edges) - 1)]
    return found if found[-1].chance else found[:-1]


def _edges(wins: Distribution, count: int) -> list[float]:
    """Round numbers: evenly spaced, or growing where most wins are far below the largest."""
    least = float(wins.starts.min())
    ends = np.sort(wins.starts + wins.widths)
    running = np.cumsum(wins.chances[np.argsort(wins.starts + wins.widths)]) / wins.mass
    median, top = (float(ends[np.searchsorted(running, share)]) for share in (0.5, 1 - _TAIL))
    if top <= least:
        top = float(ends[-1])
    rounds = [digit * 10.0**power for power in range(-6, 61) for digit in (1, 2, 5)]
    growing = [edge for edge in rounds if max(least, median / 5) < edge <= top]
    if growing and top > 6 * median:
        return [0, *growing[:: math.ceil(len(growing) / (count - 1))]]
    step = next(step for step in rounds if step >= top / 1000 and top // step - least // step < count)
    return [step * index for index in range(int(least / ALMOST // step), int(top / ALMOST // step) + 1)][:count]
