"""Whether some players fit in a team, given its positions.

By Hall's theorem they do unless, for some set of positions, those who play only within the set outnumber its seats.
A *load* holds that count for every set in one integer, so loads add up and one mask tests them all.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

ANY = 0
"""As a player's wishes, which are otherwise a bit for each position that they play."""
# Each count has a byte, whose top bit is set once it is over its limit.
_OVER = 0x80


class Room:
    """The seats of a team: how many each position has. A team without positions has one, for everyone."""

    def __init__(self, seats: Sequence[int]) -> None:
        self.seats, self.size = tuple(seats), sum(seats)
        sets = range(1 << len(seats))
        limits = (sum(count for index, count in enumerate(seats) if each >> index & 1) for each in sets)
        self._slack = int.from_bytes(bytes(_OVER - 1 - limit for limit in limits))
        self._over = int.from_bytes(bytes([_OVER] * len(sets)))

    @property
    def doubled(self) -> "Room":
        """Of both teams together."""
        return room_of(tuple(2 * count for count in self.seats))

    def load(self, wishes: Sequence[int]) -> int:
        """Of players with these wishes."""
        everything = (1 << len(self.seats)) - 1
        return sum(_load(each & everything or everything, everything) for each in wishes)

    def holds(self, load: int) -> bool:
        return not (load + self._slack) & self._over

    def splits(self, loads: Sequence[int], first: int = 0, second: int = 0) -> bool:
        """Whether groups with these loads can be shared between two teams that have `first` and `second` already."""
        return self.try_splitting(loads, first, second)[0]

    def try_splitting(self, loads: Sequence[int], first: int = 0, second: int = 0) -> tuple[bool, int]:
        """As `splits`, with the number of steps that it took to find out."""
        # Those who play the fewest positions count in the most sets. Placed first, they show a dead end soonest.
        hardest_first = sorted(loads, key=lambda load: (load & 0xFF, load.bit_count()), reverse=True)

        @cache
        def fits(done: int, ours: int, theirs: int) -> bool:
            if not (self.holds(ours) and self.holds(theirs)):
                return False
            if done == len(hardest_first):
                return True
            load = hardest_first[done]
            return fits(done + 1, ours + load, theirs) or fits(done + 1, ours, theirs + load)

        return self.doubled.holds(first + second + sum(loads)) and fits(0, first, second), fits.cache_info().misses

    def positions(self, wishes: Sequence[int]) -> list[int]:
        """A position for each player of a team that fits."""
        given = list(wishes)
        for player, wished in enumerate(wishes):
            for position in range(len(self.seats)):
                given[player] = 1 << position
                if (wished == ANY or wished >> position & 1) and self.holds(self.load(given)):
                    break
        return [each.bit_length() - 1 for each in given]


@lru_cache(maxsize=64)
def room_of(seats: tuple[int, ...]) -> Room:
    return Room(seats)


@lru_cache(maxsize=2048)
def _load(wishes: int, everything: int) -> int:
    """The lowest byte is for the set of all positions, and so counts everyone."""
    return int.from_bytes(bytes(wishes & each == wishes for each in range(everything + 1)))
