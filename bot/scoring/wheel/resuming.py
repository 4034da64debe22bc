"""A spin that stops at each choice, and goes on later.

It is replayed from the random numbers that it has used so far. What comes after a choice is not drawn until the
choice is made, so nothing that is stored gives it away.
"""

import json
from dataclasses import dataclass, replace
from random import Random

from bot.scoring.wheel.model import Wheel
from bot.scoring.wheel.spin import Offer, Spin, spin


@dataclass(frozen=True, slots=True)
class Progress:
    draws: tuple[float, ...] = ()
    picks: tuple[int, ...] = ()

    @classmethod
    def load(cls, text: str) -> "Progress":
        draws, picks = json.loads(text)
        if not all(0 <= draw < 1 for draw in draws) or not all(type(pick) is int and pick >= 0 for pick in picks):
            raise ValueError("It must list random numbers below 1, then the indexes of options")
        return cls(tuple(draws), tuple(picks))

    def dump(self) -> str:
        return json.dumps([self.draws, self.picks])

    def picking(self, index: int) -> "Progress":
        return replace(self, picks=(*self.picks, index))


class _Replay(Random):
    def __init__(self, earlier: tuple[float, ...], chance: Random) -> None:
        super().__init__()
        self._earlier, self._chance = iter(earlier), chance
        self.drawn: list[float] = []

    def random(self) -> float:
        draw = next(self._earlier, None)
        self.drawn.append(self._chance.random() if draw is None else draw)
        return self.drawn[-1]


class _StoppedError(Exception):
    def __init__(self, offer: Offer) -> None:
        self.offer = offer


def resume(wheel: Wheel, progress: Progress, chance: Random) -> tuple[Progress, Spin | Offer]:
    """Up to the end of the spin, or to the first choice that has no pick yet."""
    replay, picks = _Replay(progress.draws, chance), iter(progress.picks)

    def pick(offer: Offer) -> int:
        if (index := next(picks, None)) is None:
            raise _StoppedError(offer)
        return index % len(offer.options)

    reached: Spin | Offer
    try:
        reached = spin(wheel, replay, pick=pick)
    except _StoppedError as stop:
        reached = stop.offer
    return replace(progress, draws=tuple(replay.drawn)), reached
