"""Main and side pots, rebuilt from what each seat put in."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

Places = Mapping[int, int]
"""For each seat still in the hand, its place at the showdown: lower is better."""


@dataclass(frozen=True, slots=True)
class Pot:
    chips: float
    level: float
    """What a seat must have put in to contest it."""
    seats: tuple[int, ...]

    def winners(self, places: Places) -> list[int]:
        best = min(places[seat] for seat in self.seats)
        return [seat for seat in self.seats if places[seat] == best]


def build_pots(put_in: Sequence[float], live: Collection[int]) -> list[Pot]:
    """The main pot first. Whatever folded seats put in above every live seat goes to the last."""
    levels = sorted({put_in[seat] for seat in live})
    pots, taken = [], 0.0
    for level in levels:
        reached = sum(put_in) if level == levels[-1] else sum(min(chips, level) for chips in put_in)
        pots.append(Pot(reached - taken, level, tuple(seat for seat in live if put_in[seat] >= level)))
        taken = reached
    return pots


def settle(pots: Sequence[Pot], places: Places, seats: int) -> list[float]:
    """What each seat collects. Ties split exactly, with no odd chip."""
    collected = [0.0] * seats
    for pot in pots:
        winners = pot.winners(places)
        for seat in winners:
            collected[seat] += pot.chips / len(winners)
    return collected


def last_pot(pots: Sequence[Pot], put_in: float) -> Pot:
    """The pot that holds a player's last chip. Its winners knock that player out."""
    return next((pot for pot in pots if pot.level >= put_in), pots[-1])
