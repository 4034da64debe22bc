"""Who should play whom: even teams, and opponents worth meeting."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.scoring.ratings.decay import DAY

IDEAL_CHANCE = 0.4
REMATCH_DAYS = 14
# Someone met a moment ago ranks like someone whose chance is this much further from the ideal.
REMATCH_PENALTY = 0.15
# In a foursome, a point between its best and its weakest weighs this much against a point between the pairs.
SPREAD_WEIGHT = 0.25


def even_teams(ratings: Sequence[float]) -> tuple[list[int], list[int]]:
    """The indices of two equal teams whose totals differ least. The first team has the first player.

    Exact, by meeting in the middle: each pick from the first half of the players is completed by the best pick from
    the second, found by bisection. Sixteen a side is 98,304 picks, where trying every split would be 300 million.
    """
    size, target = len(ratings) // 2, sum(ratings) / 2 - ratings[0]
    completions = [sorted(picks) for picks in _picks(ratings, range(size, len(ratings)))]
    best_miss, best_team = float("inf"), 0
    for count, picks in enumerate(_picks(ratings, range(1, size))):
        others = completions[size - 1 - count]
        totals = [total for total, _members in others]
        for total, members in picks:
            above = bisect_left(totals, target - total)
            for other_total, other_members in others[max(0, above - 1) : above + 1]:
                if (miss := abs(total + other_total - target)) < best_miss:
                    best_miss, best_team = miss, 1 | members | other_members
    everyone = range(len(ratings))
    return [i for i in everyone if best_team >> i & 1], [i for i in everyone if not best_team >> i & 1]


def _picks(ratings: Sequence[float], among: range) -> list[list[tuple[float, int]]]:
    """Every subset as its total and a bit for each member, listed by its number of members."""
    by_count: list[list[tuple[float, int]]] = [[(0.0, 0)]]
    for index in among:
        joined = [[(total + ratings[index], members | 1 << index) for total, members in picks] for picks in by_count]
        by_count = [without + within for without, within in zip([*by_count, []], [[], *joined], strict=True)]
    return by_count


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
