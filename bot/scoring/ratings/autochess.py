"""Auto Chess MMR, in exact arithmetic: a change is truncated, so 68.99… in place of 69 would cost a point."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bot.scoring.ratings.elo import Result
from bot.scoring.ratings.entries import Match
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standings


class Payout(NamedTuple):
    gap_term: float
    place_value: float
    change: int
    guaranteed: bool
    """Whether the guarantee for first or last place set the change."""


@lru_cache(maxsize=4096)
def place_value(place: int, tied: int, size: int, table: tuple[int, ...]) -> Fraction:
    """The table stretched over a lobby of `size`, averaged over the places that `tied` players cover."""
    total = Fraction()
    for covered in range(place - 1, place - 1 + tied):
        index, beyond = divmod(Fraction((len(table) - 1) * covered, size - 1), 1)
        total += table[index] + (beyond * (table[index + 1] - table[index]) if beyond else 0)
    return total / tied


@lru_cache(maxsize=64)
def _as_typed(factor: float) -> tuple[int, int]:
    return Fraction(str(factor)).as_integer_ratio()


def payout(mmr: int, lobby: Sequence[int], place: int, rules: Rules, tied: int = 1) -> Payout:
    """What a place pays a player, given the MMR of the whole lobby, theirs included."""
    size = len(lobby)
    factor, factor_unit = _as_typed(rules.gap_factor)
    gap, gap_unit = (sum(lobby) - size * mmr) * factor, size * factor_unit
    value, value_unit = place_value(place, tied, size, rules.place_values).as_integer_ratio()
    total = gap * value_unit + value * gap_unit
    truncated = abs(total) // (gap_unit * value_unit) * (1 if total > 0 else -1)
    change = truncated
    if tied == 1 and place == 1:
        change = max(truncated, rules.guarantee)
    elif tied == 1 and place == size:
        change = min(truncated, -rules.guarantee)
    return Payout(gap / gap_unit, value / value_unit, change, change != truncated)


def payouts(lobby: Sequence[int], places: Sequence[int], rules: Rules) -> list[Payout]:
    ties = Counter(places)
    return [payout(mmr, lobby, place, rules, ties[place]) for mmr, place in zip(lobby, places, strict=True)]


def rate(match: Match, standings: Standings, rules: Rules) -> list[Result]:
    players = [side.players[0] for side in match.sides]
    places = [side.place for side in match.sides]
    paid = payouts([int(standings[player].earned) for player in players], places, rules)
    last = max(places)
    return [
        (player, standings[player], pay.change, place, (place == 1) - (place == last))
        for player, place, pay in zip(players, places, paid, strict=True)
    ]
