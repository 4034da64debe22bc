"""Rounds of free-for-all lobbies: who sits where, and what places are worth."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import islice
from math import ceil
from statistics import fmean

from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from bot.scoring.league.points import score_event
from bot.scoring.tournaments.draw import Game, Row
from bot.scoring.tournaments.groups import snake
from bot.scoring.tournaments.history import History
from bot.scoring.tournaments.tables import in_order, total


def seat(ranked: Sequence[int], size: int, *, first_round: bool) -> list[list[int]]:
    """As few lobbies as hold everyone, even in size. At first they are even in strength, and then like meets like."""
    lobbies = snake(ranked, ceil(len(ranked) / size))
    if first_round:
        return lobbies
    queue = iter(ranked)
    return [list(islice(queue, seats)) for seats in sorted(map(len, lobbies), reverse=True)]


@lru_cache(maxsize=64)
def points_by_place(formula: str, size: int) -> tuple[float, ...]:
    finishes = [Finish(place) for place in range(1, size + 1)]
    return tuple(score.points for score in score_event(parse(formula), Terms(), finishes))


def lobby_rows(history: History, games: Sequence[Game], withdrawn: Collection[int]) -> list[Row]:
    """Tied players share their places' points. Ties in the table: wins, top halves, then the latest lobby's points."""
    sizes = [max(map(len, pairing), default=1) for pairing in history.pairings]
    finishes: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for number, pairing in enumerate(history.pairings, 1):
        for alone in (sides[0] for sides in pairing if len(sides) == 1):
            finishes[alone].append((number, 1, 1))
    for game in games:
        for entrant, place in zip(game.entrants, game.places or (), strict=False):
            if game.places and (place == 1 or not game.forfeited):
                finishes[entrant].append((game.round.number, place, game.places.count(place)))

    points, tie_breaks = {}, {}
    for entrant in history.entrants:
        own = sorted(finishes[entrant])
        earned = [
            fmean(points_by_place(history.plan.formula, sizes[number - 1])[place - 1 : place - 1 + tied])
            for number, place, tied in own
        ]
        points[entrant] = total(earned)
        tie_breaks[entrant] = {
            "firsts": sum(place == 1 for _number, place, _tied in own),
            "top_halves": sum(2 * place <= sizes[number - 1] for number, place, _tied in own),
            "latest": total(earned[-1:]),
        }
    rows = []
    for rank, entrant in enumerate(in_order(points, tie_breaks, withdrawn), 1):
        wins = int(tie_breaks[entrant]["firsts"])
        record = wins, 0, len(finishes[entrant]) - wins
        rows.append(Row(entrant, rank, points[entrant], *record, tie_breaks[entrant], entrant in withdrawn))
    return rows
