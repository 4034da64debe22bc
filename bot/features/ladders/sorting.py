"""A ladder's ranked players, ordered by one figure of their season other than the rating."""

from math import ceil
from statistics import median

from bot.core import ledger
from bot.features.ladders.model import Sort, Sorting
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.standing import Standing, whole
from bot.scoring.ratings.table import Placing
from storage import ratings
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import Position

WEEK = 7 * DAY
FEWEST_FOR_A_RATE = 5

Figures = dict[int, float]
"""By player id."""


async def figures_of(
    db: Reader, sort: Sort, ladder: Ladder, players: list[int], start: Position, before: Position, at: int
) -> tuple[Sorting, Figures]:
    """Over the part of a season from `start` to `before`. Whoever has no such figure is left out."""
    if sort is Sort.STREAK:
        return Sorting(sort), {**await ratings.winning_streaks(db, ladder.id, players, start, before)}
    if sort is Sort.GAIN:
        gains = await ratings.gains(db, ladder.id, players, max(start, (at - WEEK + 1, 0)), before)
        return Sorting(sort), {player: whole(gains[player]) for player in players if player in gains}
    standings = await ledger.standings_before(db, ladder, before, players)
    if sort is Sort.WIN_RATE:
        return _win_rates(standings)
    return Sorting(sort), {player: whole(getattr(standing, sort.value)) for player, standing in standings.items()}


def reranked(ranked: list[Placing], figures: Figures) -> list[Placing]:
    """Equal figures share a rank, and keep the order of their ratings."""
    order = sorted((each for each in ranked if each.player in figures), key=lambda each: -figures[each.player])
    ranks: dict[float, int] = {}
    return [each._replace(rank=ranks.setdefault(figures[each.player], n)) for n, each in enumerate(order, 1)]


def _win_rates(standings: dict[int, Standing]) -> tuple[Sorting, Figures]:
    """It takes half as many matches as the median player has, and five or more once anyone has five."""
    # An imported table may give a number of matches without their results.
    known = {player: sum(s.places) or s.wins + s.losses + s.draws for player, s in standings.items()}
    counts = [count for count in known.values() if count] or [FEWEST_FOR_A_RATE]
    least = max(min(FEWEST_FOR_A_RATE, max(counts)), ceil(median(counts) / 2))
    rates = {player: standings[player].wins / count for player, count in known.items() if count >= least}
    return Sorting(Sort.WIN_RATE, least), rates
