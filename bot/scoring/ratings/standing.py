"""What the fold knows of a player."""

from dataclasses import dataclass
from math import floor
from operator import attrgetter
from typing import Any


@dataclass(slots=True)
class Standing:
    earned: float
    peak: float
    played: int = 0
    """Matches since the last full reset. This sets K."""
    last_played: int | None = None
    carried_decay: float = 0.0
    lifts_left: int = 0
    # The record starts again each season.
    matches: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    top_half: int = 0
    places: tuple[int, ...] = ()
    """In lobbies, how often the player came first, second and so on."""


values_of: "attrgetter[tuple[Any, ...]]" = attrgetter(*Standing.__slots__)


class Standings(dict[int, Standing]):
    """Standings by player. Looking up a newcomer enters them at the starting rating."""

    __slots__ = ("start",)
    start: int

    def __missing__(self, player: int) -> Standing:
        newcomer = self[player] = Standing(self.start, self.start)
        return newcomer


def whole(rating: float) -> int:
    """A rating as it is shown. Halves go up, so that a whole change always shows as itself."""
    return floor(rating + 0.5)
