"""Which of those who wait can make a game, and whom they lack if none can."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.scoring.teams.room import ANY, Room

# Parties make this a packing problem. A search that has tried so many of them gives up until the queue changes.
MAX_TRIES = 2000
# Splitting large teams with many positions can take thousands of steps, which count as further tries.
STEPS_IN_A_TRY = 25
# Saying what is lacking takes many searches, and at worst it asks for a player too many.
TRIES_FOR_ADVICE = 100

Line = Sequence[Sequence[int]]
"""The parties that are waiting, first in line first, each as its members' wishes."""


class Lack(NamedTuple):
    players: int
    """The fewest newcomers with whom a game could start."""
    positions: list[int]
    """Those in which a newcomer would be of use."""


def first_game(room: Room, line: Line, teams: int = 2, most_tries: int = MAX_TRIES) -> list[int] | None:
    """The indices of the parties that fill two teams, or with `teams=1` a lobby.

    A party is passed over only if no game has both it and those ahead of it who were taken.
    """
    both = room.doubled if teams == 2 else room
    loads = [room.load(party) for party in line]
    usable = [index for index, party in enumerate(line) if len(party) <= room.size and room.holds(loads[index])]
    singles = [[room.load([wishes]) for wishes in party] for party in line]
    # A pair of team sizes is one bit: a row for the second team's, and a column for the first's.
    width = 2 * room.size + 1
    in_range = sum(((2 << room.size) - 1) << (width * row) for row in range(room.size + 1 if teams == 2 else 1))
    counts = [len(line[index]) for index in reversed(usable)]
    # From each place in line on, the pairs that its parties can make.
    reachable = [*accumulate(counts, lambda was, n: (was | was << n | was << (n * width)) & in_range, initial=1)][::-1]
    tries = 0

    def could_fill(start: int, load: int, free: int) -> bool:
        """If parties could be broken up. Seats and players then form a matroid, so taking greedily finds out."""
        for index in usable[start:]:
            for single in singles[index]:
                if both.holds(load + single):
                    load, free = load + single, free - 1
        return free <= 0

    def extend(taken: list[int], start: int, load: int, needs: int, free: int) -> list[int] | None:
        """`needs` has a bit for each pair of team sizes that may be left to fill."""
        nonlocal tries
        if not free:
            return taken
        if not (needs & reachable[start] and could_fill(start, load, free)):
            return None
        tried = set()
        for place, index in enumerate(usable[start:], start):
            if loads[index] in tried or not both.holds(load + loads[index]) or (tries := tries + 1) > most_tries:
                continue
            tried.add(loads[index])
            more, count = [*taken, index], len(line[index])
            has_party = any(len(line[each]) > 1 for each in more)
            fits, steps = room.try_splitting([loads[each] for each in more]) if teams == 2 and has_party else (True, 0)
            tries += steps // STEPS_IN_A_TRY
            if not fits:
                continue
            left = (needs >> count | needs >> (count * width)) & in_range
            if found := extend(more, place + 1, load + loads[index], left, free - count):
                return found
        return None

    return extend([], 0, 0, 1 << (in_range.bit_length() - 1), both.size)


def lack(room: Room, line: Line, teams: int = 2) -> Lack:
    def would_do(*newcomers: int) -> bool:
        return first_game(room, [*([each] for each in newcomers), *line], teams, TRIES_FOR_ADVICE) is not None

    fewest = max(0, teams * room.size - sum(map(len, line)))
    players = next(n for n in range(fewest, teams * room.size + 1) if would_do(*[ANY] * n))
    others = [ANY] * (players - 1)
    return Lack(players, [each for each in range(len(room.seats)) if players and would_do(1 << each, *others)])
