"""Exact distributions: mixtures of single amounts and uniform ranges."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bot.scoring.wheel.chain import Floats
from bot.scoring.wheel.effort import Effort, TooHardError
from bot.scoring.wheel.model import ALMOST

NEGLIGIBLE = 1e-22
"""A chance too small to change a sum of floats."""

_MAX_PAIRS = 2_000_000
_STEPS_TO_START = 1000


@dataclass(frozen=True, slots=True, eq=False)
class Distribution:
    """Outcome `i` is uniform from `starts[i]` over `widths[i]`. The chances may add up to less than 1."""

    starts: Floats
    widths: Floats
    chances: Floats

    @classmethod
    def of(cls, amounts: Sequence[float] | Floats, chances: Sequence[float] | Floats) -> "Distribution":
        return _merged(np.array(amounts, dtype=float), np.zeros(len(amounts)), np.array(chances, dtype=float))

    @classmethod
    def uniform(cls, low: float, high: float) -> "Distribution":
        return cls(np.array([low], dtype=float), np.array([high - low], dtype=float), np.ones(1))

    @classmethod
    def mixture(cls, parts: Iterable[tuple[float, "Distribution"]]) -> "Distribution":
        columns = [(part.starts, part.widths, part.chances * chance) for chance, part in parts]
        return _merged(*map(np.concatenate, zip(*columns, strict=True)))

    @property
    def mass(self) -> float:
        return float(self.chances.sum())

    @property
    def mean(self) -> float:
        return float(np.average(self.starts + self.widths / 2, weights=self.chances / self.mass))

    @property
    def variance(self) -> float:
        squares = (self.starts + self.widths / 2 - self.mean) ** 2 + self.widths**2 / 12
        return float(np.average(squares, weights=self.chances))

    def chance_from(self, amount: float) -> float:
        """The chance of `amount` or more."""
        ranged = self.widths > 0
        part = np.clip(1 - (amount - self.starts[ranged]) / self.widths[ranged], 0, 1)
        single = ~ranged & (self.starts >= amount * ALMOST)
        return float((self.chances[ranged] * part).sum() + self.chances[single].sum())

    def times(self, factor: float) -> "Distribution":
        return Distribution(self.starts * factor, self.widths * factor, self.chances)

    def plus(self, other: "Distribution", effort: Effort) -> "Distribution":
        """The sum of independent draws. Two ranges add up to a shape that this class cannot hold."""
        pairs = len(self.starts) * len(other.starts)
        if pairs > _MAX_PAIRS or (self.widths.any() and other.widths.any()):
            raise TooHardError
        effort.spend(pairs + _STEPS_TO_START)
        return _merged(
            np.add.outer(self.starts, other.starts).ravel(),
            np.add.outer(self.widths, other.widths).ravel(),
            np.multiply.outer(self.chances, other.chances).ravel(),
        )

    def split(self, limit: float) -> tuple["Distribution", float]:
        """The part below `limit`, and the chance of the rest."""
        below = self.starts < limit * ALMOST
        starts, widths = self.starts[below], self.widths[below]
        cut = np.minimum(widths, limit - starts)
        kept = np.divide(cut, widths, out=np.ones(len(cut)), where=widths > 0)
        return Distribution(starts, cut, self.chances[below] * kept), self.chance_from(limit)

    def capped(self, limit: float) -> "Distribution":
        below, reached = self.split(limit)
        if not reached:
            return self
        return Distribution(
            np.append(below.starts, limit), np.append(below.widths, 0), np.append(below.chances, reached)
        )


def _merged(starts: Floats, widths: Floats, chances: Floats) -> Distribution:
    """Sorted, with outcomes that differ only by rounding made one."""
    kept = np.flatnonzero(chances > NEGLIGIBLE)
    if not len(kept):
        return Distribution(starts[kept], widths[kept], chances[kept])
    keys = np.round([widths[kept], starts[kept]], 10)
    order = np.lexsort(keys)
    firsts = np.flatnonzero(np.append(True, np.diff(keys[:, order]).any(axis=0)))
    kept = kept[order]
    return Distribution(starts[kept[firsts]], widths[kept[firsts]], np.add.reduceat(chances[kept], firsts))
