"""Plays a wheel with a given source of chance."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf
from random import Random

from bot.scoring.wheel.model import ALMOST, MAIN, FreeSpins, Option, Payout, Prize, Sector, Wheel

# Less room than this under a limit is a rounding error.
_NO_ROOM = 1e-9


@dataclass(slots=True)
class Turn:
    """One stop of the pointer."""

    stage: str
    index: int
    sector: Sector
    multiplier: float
    """Carried from earlier turns."""
    won: float = 0
    """With the multiplier, before the max win."""
    free_spins: int = 0
    options: list[str] = field(default_factory=list)
    """The mystery options that were drawn and the choices that were taken."""


@dataclass(frozen=True, slots=True)
class Spin:
    turns: list[Turn]
    total: float
    reached_max_win: bool


@dataclass(frozen=True, slots=True)
class Offer:
    """A choice that has come up in the last of the turns."""

    turns: list[Turn]
    options: tuple[Option, ...]
    room: float
    """The most that an option can still add under the caps and the max win, before the turn's multiplier."""

    def as_wheel(self) -> Wheel:
        """One whose analysis has the worth of each option."""
        return Wheel("", {MAIN: (Sector("", 1, Prize(choice=self.options)),)}, max_win=self.room)


_Pick = Callable[[tuple[Option, ...], float], int]


def spin(wheel: Wheel, random: Random, first: int | None = None, pick: Callable[[Offer], int] | None = None) -> Spin:
    """`first` fixes the sector of the first turn, by its index. Without `pick`, the wheel's choices must be settled."""
    turns: list[Turn] = []
    ask: _Pick | None = (lambda options, room: pick(Offer(turns, options, room))) if pick else None
    stage: str | None = MAIN
    total, multiplier = 0.0, 1.0
    while stage is not None:
        sectors = wheel.stages[stage]
        if first is None or turns:
            first = random.choices(range(len(sectors)), [sector.weight for sector in sectors])[0]
        turn = Turn(stage, first, sectors[first], multiplier)
        turns.append(turn)
        room = (wheel.max_win - total) / multiplier if multiplier else 0
        turn.won = multiplier * _draw_prize(turn.sector.prize, random, turn, ask, room)
        total += turn.won
        if total >= wheel.max_win * ALMOST:
            return Spin(turns, wheel.max_win, reached_max_win=True)
        stage, multiplier = turn.sector.next, wheel.carried(multiplier, turn.sector)
    return Spin(turns, total, reached_max_win=False)


def _draw_prize(prize: Prize, random: Random, turn: Turn, ask: _Pick | None, room: float) -> float:
    room = min(room, prize.cap) if ask else inf
    won = random.uniform(*prize.cash)
    if spins := prize.free_spins:
        played = _draw_count(spins, random)
        turn.free_spins += played
        won += spins.multiplier * _draw_payouts(spins.payout, played, random)
    if prize.multiplier:
        won += prize.multiplier.factor * _draw_payouts(prize.multiplier.payout, 1, random)
    for pack in (replace(prize, choice=()) if ask else prize).draws:
        chances, options = zip(*pack, strict=True)
        option = random.choices(options, chances)[0]
        turn.options.append(option.name)
        won += _draw_prize(option.prize, random, turn, ask, room - won)
    if ask and prize.choice:
        matters = len(prize.choice) > 1 and room - won > _NO_ROOM
        option = prize.choice[ask(prize.choice, room - won) if matters else 0]
        turn.options.append(option.name)
        won += _draw_prize(option.prize, random, turn, ask, room - won)
    return min(won, prize.cap)


def _draw_count(spins: FreeSpins, random: Random) -> int:
    if not spins.growth:
        return spins.count
    played, awarded = 0, spins.count
    while played < awarded:
        played += 1
        if random.random() < spins.retrigger_chance:
            awarded += spins.retrigger_spins
    return played


def _draw_payouts(payout: Payout, count: int, random: Random) -> float:
    amounts, running_chances = payout.cumulative
    return float(sum(random.choices(amounts, cum_weights=running_chances, k=count)))
