"""The most even teams that parties and positions allow."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bot.scoring.teams.room import ANY, Room, room_of

Party = tuple[int, ...]
"""The indices of players who stay together. Someone alone is a party of one."""
_Picks = dict[int, list[tuple[float, int]]]
"""By load: each choice of parties, as its total rating and a bit for each player."""


@dataclass(frozen=True)
class Squad:
    """The players of one game."""

    room: Room
    parties: Sequence[Party]
    wishes: Sequence[int]

    @classmethod
    def free(cls, players: int) -> "Squad":
        """With no parties or positions."""
        return cls(room_of((players // 2,)), [(each,) for each in range(players)], [ANY] * players)

    def load(self, players: Iterable[int]) -> int:
        return self.room.load([self.wishes[each] for each in players])

    def party_of(self, player: int) -> Party:
        return next(party for party in self.parties if player in party)

    def left_out_of(self, first: Collection[int], second: Collection[int]) -> list[Party]:
        return [party for party in self.parties if party[0] not in first and party[0] not in second]

    def can_finish(self, first: Collection[int] = (), second: Collection[int] = ()) -> bool:
        """Whether two full teams can be made that begin with these whole parties."""
        rest = [self.load(party) for party in self.left_out_of(first, second)]
        return self.room.splits(rest, self.load(first), self.load(second))

    def teams(self, split: int) -> tuple[list[int], list[int]]:
        everyone = range(len(self.wishes))
        return [i for i in everyone if split >> i & 1], [i for i in everyone if not split >> i & 1]


def bits(players: Iterable[int]) -> int:
    return sum(1 << each for each in players)


def even_teams(ratings: Sequence[float]) -> tuple[list[int], list[int]]:
    """The indices of two equal teams whose totals differ least. The first team has the first player."""
    squad = Squad.free(len(ratings))
    return squad.teams(best_split(squad, ratings) or 0)


def best_split(
    squad: Squad,
    ratings: Sequence[float],
    first: Collection[int] = (),
    second: Collection[int] = (),
    *,
    other_than: Collection[int] = (),
) -> int | None:
    """The first of the two teams whose totals differ least, as a bit for each player, or None if there are none.

    The teams begin with `first` and `second`; without those, the first has the first player. A split in `other_than`
    is passed over, whichever team it names.

    Exact, by meeting in the middle: each pick from the first half of the parties is completed by the best pick from
    the second, found by bisection. Sixteen a side is 98,304 picks, where trying every split would be 300 million.
    """
    if not (first or second):
        first = squad.party_of(0)
    everyone, room, rest = range(len(ratings)), squad.room, squad.left_out_of(first, second)
    barred = {*other_than, *(bits(everyone) ^ each for each in other_than)}
    whole, target = squad.load(everyone), sum(ratings) / 2
    begun = {squad.load(first): [(sum(ratings[each] for each in first), bits(first))]}
    openings = _picks(squad, ratings, rest[: len(rest) // 2], begun)
    completions = defaultdict(list)
    for load, picks in _picks(squad, ratings, rest[len(rest) // 2 :], {0: [(0.0, 0)]}).items():
        picks.sort()
        completions[picks[0][1].bit_count()].append((load, picks, [total for total, _members in picks]))
    best_miss, best = float("inf"), None
    for load, picks in openings.items():
        for other_load, others, totals in completions[room.size - picks[0][1].bit_count()]:
            if not (room.holds(load + other_load) and room.holds(whole - load - other_load)):
                continue
            for total, members in picks:
                # However many of the nearest are barred, one more on each side is within this reach.
                above, reach = bisect_left(totals, target - total), len(other_than) + 1
                for other_total, other_members in others[max(0, above - reach) : above + reach]:
                    miss = abs(total + other_total - target)
                    if miss < best_miss and members | other_members not in barred:
                        best_miss, best = miss, members | other_members
    return best


def _picks(squad: Squad, ratings: Sequence[float], parties: Sequence[Party], picks: _Picks) -> _Picks:
    """Those picks with every choice of these parties that a team has room for."""
    for party in parties:
        added, worth, theirs = squad.load(party), sum(ratings[each] for each in party), bits(party)
        grown = dict(picks)
        for load, without in picks.items():
            if squad.room.holds(load + added):
                within = [(total + worth, members | theirs) for total, members in without]
                grown[load + added] = picks.get(load + added, []) + within
        picks = grown
    return picks
