"""What a night's moves add up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import fsum

from bot.scoring.league.event import Finish
from bot.scoring.league.points import rounded
from storage.leagues.nights import Kind, Move


@dataclass(frozen=True, slots=True)
class Tally:
    finishes: dict[int, Finish]
    """By seat, best first. Those who are still in share first place."""
    left: list[int]


def tally(seats: Collection[int], moves: Iterable[Move]) -> Tally:
    """Places are counted from the top, so a late entry or a rebuy moves everyone who is out down by one."""
    out_at: dict[int, int] = {}
    shares: dict[int, list[float]] = defaultdict(list)
    bought: Counter[tuple[int, Kind]] = Counter()
    for move in moves:
        for hunter in move.hunters:
            shares[hunter].append(len(move.seats) / len(move.hunters))
        for seat in move.seats:
            bought[seat, move.kind] += 1
            if move.kind is Kind.OUT:
                out_at[seat] = move.id
            elif move.kind is Kind.REBUY:
                out_at.pop(seat, None)
    left = [seat for seat in seats if seat not in out_at]
    out = sorted((seat for seat in seats if seat in out_at), key=lambda seat: -out_at[seat])
    places: dict[int | None, int] = {}
    finishes = {}
    for row, seat in enumerate([*left, *out], 1):
        place = places.setdefault(out_at.get(seat), row)
        # A third of a knockout is 0.33, as it would be typed.
        knockouts = rounded(fsum(shares[seat]))
        finishes[seat] = Finish(place, knockouts, bought[seat, Kind.REBUY], bought[seat, Kind.ADDON])
    return Tally(finishes, left)
