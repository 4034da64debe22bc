"""The places of a lobby whose players go out one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Knockout:
    players: Sequence[int]
    """A seat that is nobody's has a negative id."""
    taken: Mapping[int, int]
    """By player. The last one left is not in it, so that they are back in as soon as anyone else is."""

    @property
    def places(self) -> dict[int, int]:
        """By player, best first. The last one left has the place that remains, as do strangers who outlast all."""
        places = dict(self.taken)
        if len(left := [player for player in self.players if player not in places]) == 1 or max(left, default=0) < 0:
            places |= zip(left, self._free(places), strict=True)
        return dict(sorted(places.items(), key=lambda each: each[1]))

    @property
    def is_complete(self) -> bool:
        return len(self.places) == len(self.players)

    @property
    def worst_free(self) -> int:
        return self._free(self.taken)[-1]

    def out(self, player: int) -> "Knockout":
        return self if player in self.places else self._with({**self.taken, player: self.worst_free})

    def back_in(self, player: int) -> "Knockout":
        return Knockout(self.players, _without(self.taken, player))

    def moved(self, player: int, place: int) -> "Knockout":
        """Whoever has that place makes room, with their neighbours: upwards, if a better place is free."""
        if self.places.get(player) == place:
            return self
        places = _without(self.places, player)
        free = self._free(places)
        gap = max((each for each in free if each <= place), default=free[0])
        low, high, step = (gap, place, -1) if gap <= place else (place, gap, 1)
        shifted = {other: each + step * (low <= each <= high) for other, each in places.items()}
        return self._with({**shifted, player: place})

    @property
    def strangers(self) -> list[int]:
        return [seat for seat in self.players if seat < 0]

    def better_places(self, player: int) -> range:
        """Those that a player who is out may really have taken, since strangers do not say when they go out."""
        place = self.taken.get(player, 1)
        room = min(len(self._strangers_in), sum(free < place for free in self._free(self.taken)))
        return range(place - 1, place - 1 - room, -1)

    def outlasting(self, player: int, place: int) -> "Knockout":
        """The player takes one of their `better_places`, with strangers in the places between."""
        taken = dict(self.taken)
        for stranger in self._strangers_in[: taken[player] - place]:
            own = taken[player]
            gap = max(free for free in self._free(taken) if free < own)
            taken = {other: each - (gap < each <= own) for other, each in taken.items()} | {stranger: own}
        return self._with(taken)

    def with_stranger(self) -> "Knockout":
        """One who is still in, or the last of a lobby that is over."""
        seat = min(0, *self.players) - 1
        taken = {**self.places, seat: len(self.players) + 1} if self.is_complete else None
        grown = Knockout([*self.players, seat], {})
        return grown._with(taken or {player: place + 1 for player, place in self.taken.items()})

    def without_stranger(self, seat: int) -> "Knockout":
        gap = self.taken.get(seat) or self._free(self.taken)[0]
        taken = {other: place - (place > gap) for other, place in self.taken.items() if other != seat}
        return Knockout([other for other in self.players if other != seat], {})._with(taken)

    @property
    def _strangers_in(self) -> list[int]:
        return [seat for seat in self.strangers if seat not in self.taken]

    def _free(self, places: Mapping[int, int]) -> list[int]:
        return sorted({*range(1, len(self.players) + 1)} - {*places.values()})

    def _with(self, places: Mapping[int, int]) -> "Knockout":
        if len(places) < len(self.players) - 1:
            return Knockout(self.players, places)
        whole = Knockout(self.players, places).places
        return Knockout(self.players, {player: place for player, place in whole.items() if place > 1})


def _without(places: Mapping[int, int], player: int) -> dict[int, int]:
    """Those who went out straight after them each drop a place."""
    rest = {other: place for other, place in places.items() if other != player}
    gap = top = places.get(player, 0)
    while top - 1 in rest.values():
        top -= 1
    return {other: place + (top <= place < gap) for other, place in rest.items()}
