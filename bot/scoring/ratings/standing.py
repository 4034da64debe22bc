"""What the fold knows of a player."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import floor
from operator import attrgetter
from typing import Any

State = tuple[float, ...]
"""Whatever a rating system keeps for a player beside the rating. A newcomer's is empty."""


@dataclass(slots=True)
class Standing:
    earned: float
    peak: float
    played: int = 0
    """Matches since the last full reset."""
    last_played: int | None = None
    carried_decay: float = 0.0
    lifts_left: int = 0
    # The record starts again each season.
    matches: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    top_half: int = 0
    credit: int = 0
    """Stands in for the matches that the board asks for, where an imported rating came with none."""
    places: tuple[int, ...] = ()
    """In lobbies, how often the player came first, second and so on."""
    state: State = ()

    @property
    def qualifying(self) -> int:
        """The matches that count towards a place on the board."""
        return self.matches + self.credit


values_of: "attrgetter[tuple[Any, ...]]" = attrgetter(*Standing.__slots__)


class Standings(dict[int, Standing]):
    """Copies of some standings, by player. Looking up a newcomer enters them at the starting rating."""

    __slots__ = ("start",)

    def __init__(self, start: int, known: Mapping[int, Standing]) -> None:
        super().__init__({player: Standing(*values_of(standing)) for player, standing in known.items()})
        self.start = start

    def __missing__(self, player: int) -> Standing:
        newcomer = self[player] = Standing(self.start, self.start)
        return newcomer


def whole(rating: float) -> int:
    """A rating as it is shown. Halves go up, so that a whole change always shows as itself."""
    return floor(rating + 0.5)
