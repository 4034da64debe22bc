"""From standings to a ranked table."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.scoring.ratings.decay import decay_at, idle_days
from bot.scoring.ratings.rules import Rules

Summary = tuple[int, float, int | None, float, int, bool]
"""A player, their earned rating, last match, carried decay, qualifying matches, and whether they are kept off."""

# Equal ratings reached by different sums can differ in the last bits.
SAME_RATING = 1e-9


class Placing(NamedTuple):
    player: int
    rank: int | None
    """None for a player who is off the board."""
    rating: float
    earned: float
    decay: float


def is_idle(last_played: int | None, now: int, rules: Rules) -> bool:
    return 0 < rules.max_idle_days < idle_days(last_played, now, rules)


def rank_table(summaries: Iterable[Summary], rules: Rules, now: int) -> list[Placing]:
    """Everyone, best first. Equal ratings share a rank: 1, 2, 2, 4."""
    rows = []
    for player, earned, last_played, carried, matches, kept_off in summaries:
        decay = decay_at(now, last_played, carried, rules)
        listed = not kept_off and matches >= rules.min_matches and not is_idle(last_played, now, rules)
        rows.append((decay - earned, player, earned, decay, listed))
    rows.sort()

    table = []
    ranked, rank, rating_of_rank = 0, 0, float("inf")
    for _order, player, earned, decay, listed in rows:
        rating = earned - decay
        if listed:
            ranked += 1
            if rating < rating_of_rank - SAME_RATING:
                rank, rating_of_rank = ranked, rating
        table.append(Placing(player, rank if listed else None, rating, earned, decay))
    return table
