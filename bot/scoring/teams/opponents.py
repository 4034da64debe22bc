"""Opponents worth meeting."""

from collections.abc import Mapping
from itertools import combinations

from bot.scoring.ratings.decay import DAY

IDEAL_CHANCE = 0.4
REMATCH_DAYS = 14
# Someone met a moment ago ranks like someone whose chance is this much further from the ideal.
REMATCH_PENALTY = 0.15
# In a foursome, a point between its best and its weakest weighs this much against a point between the pairs.
SPREAD_WEIGHT = 0.25


def foursome(own: float, others: Mapping[int, float]) -> tuple[int, int, int]:
    """A partner and two opponents out of three or more: even pairs first, and then four who are close in strength."""

    def unevenness(three: tuple[int, int, int]) -> float:
        partner, first, second = ratings = [others[each] for each in three]
        return abs(own + partner - first - second) + SPREAD_WEIGHT * (max(own, *ratings) - min(own, *ratings))

    pairings = ((partner, *pair) for partner in others for pair in combinations(others, 2) if partner not in pair)
    return min(pairings, key=unevenness)


def mismatch(chance: float, last_met: int | None, now: int) -> float:
    """How poor a suggestion an opponent is; 0 is someone slightly stronger who has not been met lately."""
    recency = 0 if last_met is None else max(0, 1 - (now - last_met) / (REMATCH_DAYS * DAY))
    return abs(chance - IDEAL_CHANCE) + REMATCH_PENALTY * recency
