"""The places of a lobby whose players go out one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Knockout:
    players: Sequence[int]
    taken: Mapping[int, int]
    """By player. The last one left is not in it, so that they are back in as soon as anyone else is."""

    @property
    def places(self) -> dict[int, int]:
        """By player, best first. The last one left has the place that remains."""
        places = dict(self.taken)
        if len(left := [player for player in self.players if player not in places]) == 1:
            places[left[0]] = self._free(places)[0]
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
