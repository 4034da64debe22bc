"""Plays a wheel with a given source of chance."""

from dataclasses import dataclass, field
from random import Random

from bot.scoring.wheel.model import ALMOST, MAIN, FreeSpins, Payout, Prize, Sector, Wheel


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


def spin(wheel: Wheel, random: Random, first: int | None = None) -> Spin:
    """Spin a wheel whose choices are settled. `first` fixes the sector of the first turn, by its index."""
    turns: list[Turn] = []
    stage: str | None = MAIN
    total, multiplier = 0.0, 1.0
    while stage is not None:
        sectors = wheel.stages[stage]
        if first is None or turns:
            first = random.choices(range(len(sectors)), [sector.weight for sector in sectors])[0]
        turn = Turn(stage, first, sectors[first], multiplier)
        turn.won = multiplier * _draw_prize(turn.sector.prize, random, turn)
        turns.append(turn)
        total += turn.won
        if total >= wheel.max_win * ALMOST:
            return Spin(turns, wheel.max_win, reached_max_win=True)
        stage, multiplier = turn.sector.next, wheel.carried(multiplier, turn.sector)
    return Spin(turns, total, reached_max_win=False)


def _draw_prize(prize: Prize, random: Random, turn: Turn) -> float:
    won = random.uniform(*prize.cash)
    if spins := prize.free_spins:
        played = _draw_count(spins, random)
        turn.free_spins += played
        won += spins.multiplier * _draw_payouts(spins.payout, played, random)
    if prize.multiplier:
        won += prize.multiplier.factor * _draw_payouts(prize.multiplier.payout, 1, random)
    for pack in prize.draws:
        chances, options = zip(*pack, strict=True)
        option = random.choices(options, chances)[0]
        turn.options.append(option.name)
        won += _draw_prize(option.prize, random, turn)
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
