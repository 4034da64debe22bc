"""The exact distribution of what a pack of free spins pays."""

import math
from fractions import Fraction

import numpy as np

from bot.scoring.wheel.distribution import NEGLIGIBLE, Distribution
from bot.scoring.wheel.effort import Effort, TooHardError
from bot.scoring.wheel.model import FreeSpins, Payout

_MAX_GRID_STRIDE = 200_000
_MAX_GRID_CELLS = 2_000_000
# Adding whole arrays is this much cheaper for each cell than sorting.
_CELLS_A_STEP = 60


def payout_distribution(payout: Payout) -> Distribution:
    return Distribution.of(*zip(*payout.table, strict=True))


def free_spins_distribution(spins: FreeSpins, limit: float, effort: Effort) -> Distribution:
    counts = _count_chances(spins, effort)
    if len(spins.payout.table) == 1:
        total = Distribution.of([count * spins.payout.mean for count in counts], [*counts.values()])
    else:
        total = _sum_on_grid(spins.payout, counts, limit / spins.multiplier, effort) or _sum_one_by_one(
            spins.payout, counts, limit / spins.multiplier, effort
        )
    return total.times(spins.multiplier).capped(limit)


def _count_chances(spins: FreeSpins, effort: Effort) -> dict[int, float]:
    """The chance of each number of spins in all. By the hitting-time theorem it is N/k · Binomial(j; k, q)."""
    if not spins.growth:
        return {spins.count: 1.0}
    chances: dict[int, float] = {}
    count, retriggers, chance = spins.count, 0, 1.0
    while count <= spins.mean_count or chance > NEGLIGIBLE:
        effort.spend(20)
        misses = count - retriggers
        ways = math.lgamma(count + 1) - math.lgamma(retriggers + 1) - math.lgamma(misses + 1)
        path = retriggers * math.log(spins.retrigger_chance) + misses * math.log1p(-spins.retrigger_chance)
        chance = chances[count] = spins.count / count * math.exp(ways + path)
        count, retriggers = count + spins.retrigger_spins, retriggers + 1
    return chances


def _sum_on_grid(payout: Payout, counts: dict[int, float], limit: float, effort: Effort) -> Distribution | None:
    """Payouts are nearly always multiples of one small step, which makes adding a spin a few array shifts."""
    amounts = [Fraction(str(amount)) for amount, _chance in payout.table]
    denominator = math.lcm(*(amount.denominator for amount in amounts))
    step = Fraction(math.gcd(*(int(amount * denominator) for amount in amounts)) or 1, denominator)
    last = math.ceil(min(limit / step, _MAX_GRID_CELLS))
    strides = [min(int(amount / step), last) for amount in amounts]
    if max(strides) > _MAX_GRID_STRIDE:
        return None

    cells, total = np.ones(1), np.zeros(1)
    for played in range(1, max(counts) + 1):
        grown = np.zeros(len(cells) + max(strides))
        if len(grown) > _MAX_GRID_CELLS:
            raise TooHardError
        effort.spend((len(grown) // _CELLS_A_STEP + 30) * (len(strides) + 3))
        for stride, (_amount, chance) in zip(strides, payout.table, strict=True):
            grown[stride : stride + len(cells)] += chance * cells
        if len(grown) > last:
            grown[last] = grown[last:].sum()
        cells = grown[: np.flatnonzero(grown[: last + 1] > NEGLIGIBLE)[-1] + 1]
        if played in counts:
            total = np.append(total, np.zeros(max(0, len(cells) - len(total))))
            total[: len(cells)] += counts[played] * cells
    effort.spend(int(np.count_nonzero(total)))
    return Distribution.of(np.arange(len(total), dtype=np.float64) * float(step), total)


def _sum_one_by_one(payout: Payout, counts: dict[int, float], limit: float, effort: Effort) -> Distribution:
    one, running, parts = payout_distribution(payout), Distribution.uniform(0, 0), []
    for played in range(1, max(counts) + 1):
        running = running.plus(one, effort).capped(limit)
        if played in counts:
            parts.append((counts[played], running))
    return Distribution.mixture(parts)
