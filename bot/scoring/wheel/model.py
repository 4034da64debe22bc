"""What a wheel is made of. Every amount is in bets, and a missing limit is infinity."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from bot.errors import UserError
from bot.i18n import Text, _, raw

MAIN = "main"
"""The stage on which every spin starts."""

# Far past any max win, and small enough to square.
_LARGEST_MULTIPLIER = 1e60
# A sum such as 0.7 + 0.1 falls just short of 0.8, and has still reached a limit of 0.8.
ALMOST = 1 - 1e-12


@dataclass(frozen=True)
class Payout:
    """What one free spin, or the win under a multiplier, pays."""

    table: tuple[tuple[float, float], ...]
    """Amounts and their chances."""
    mean_only: bool = False
    """Only the average is known, and the table's one row holds it."""

    @classmethod
    def fixed(cls, amount: float) -> "Payout":
        return cls(((amount, 1.0),))

    @classmethod
    def averaging(cls, amount: float) -> "Payout":
        return cls(((amount, 1.0),), mean_only=amount > 0)

    @cached_property
    def cumulative(self) -> tuple[list[float], list[float]]:
        """The amounts and their running chances, kept because a simulation draws from them many times."""
        return [amount for amount, _chance in self.table], [*accumulate(chance for _amount, chance in self.table)]

    @property
    def mean(self) -> float:
        return math.fsum(amount * chance for amount, chance in self.table)

    @property
    def variance(self) -> float:
        mean = self.mean
        return math.fsum((amount - mean) ** 2 * chance for amount, chance in self.table)

    @property
    def ceiling(self) -> float:
        return math.inf if self.mean_only else max(amount for amount, _chance in self.table)


@dataclass(frozen=True, slots=True)
class FreeSpins:
    count: int
    payout: Payout
    multiplier: float = 1
    retrigger_chance: float = 0
    retrigger_spins: int = 0

    @property
    def growth(self) -> float:
        """How many more spins each spin adds, on average."""
        return self.retrigger_chance * self.retrigger_spins

    @property
    def mean_count(self) -> float:
        return self.count / (1 - self.growth)


@dataclass(frozen=True, slots=True)
class Multiplier:
    factor: float
    """With boosts stacked and `max_multiplier` applied."""
    base: Payout | None = None
    """None for a multiplier on the bet."""

    @property
    def payout(self) -> Payout:
        return self.base or Payout.fixed(1)


@dataclass(frozen=True, slots=True)
class Prize:
    """The sum of its parts, up to `cap`."""

    cash: tuple[float, float] = (0, 0)
    """The ends of a uniform range, equal for a fixed amount."""
    free_spins: FreeSpins | None = None
    multiplier: Multiplier | None = None
    mystery: tuple["Option", ...] = ()
    choice: tuple["Option", ...] = ()
    cap: float = math.inf

    @property
    def draws(self) -> Iterator[list[tuple[float, "Option"]]]:
        """The options of each pack with their chances. An analysis cuts a choice down to its best option."""
        if self.mystery:
            total = math.fsum(option.weight for option in self.mystery)
            yield [(option.weight / total, option) for option in self.mystery if option.weight]
        if self.choice:
            yield [(1.0, self.choice[0])]

    @property
    def mean_only(self) -> bool:
        return any(part.payout.mean_only for part in (self.free_spins, self.multiplier) if part) or any(
            option.prize.mean_only for option in self.mystery + self.choice
        )

    @property
    def ceiling(self) -> float:
        """The most that it can pay."""
        most = self.cash[1] + sum(max(option.prize.ceiling for _chance, option in pack) for pack in self.draws)
        if (spins := self.free_spins) and spins.payout.ceiling:
            most += math.inf if spins.growth else spins.count * spins.multiplier * spins.payout.ceiling
        if self.multiplier and self.multiplier.factor:
            most += self.multiplier.factor * self.multiplier.payout.ceiling
        return min(most, self.cap)


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    prize: Prize
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Sector:
    name: str
    weight: float
    prize: Prize
    per_token: float = 0
    next: str | None = None
    """The stage to spin after this sector. A respin names the sector's own stage."""
    next_multiplier: float = 1


@dataclass(frozen=True, slots=True)
class Wheel:
    name: str
    stages: Mapping[str, tuple[Sector, ...]]
    trigger: float = 1
    max_win: float = math.inf
    max_multiplier: float = math.inf

    def chances(self, stage: str) -> list[float]:
        total = math.fsum(sector.weight for sector in self.stages[stage])
        return [sector.weight / total for sector in self.stages[stage]]

    def odds(self, stage: str) -> list[tuple[float, Sector]]:
        """The sectors that can come up, with their chances."""
        return [pair for pair in zip(self.chances(stage), self.stages[stage], strict=True) if pair[0]]

    def reachable(self, start: str | None) -> list[str]:
        """The stages that a spin from `start` can visit, `start` first."""
        found = [] if start is None else [start]
        for stage in found:
            for sector in self.stages[stage]:
                if sector.weight and sector.next is not None and sector.next not in found:
                    found.append(sector.next)
        return found

    def sectors(self) -> Iterator[tuple[str, Sector]]:
        return ((stage, sector) for stage, sectors in self.stages.items() for sector in sectors)

    def carried(self, multiplier: float, sector: Sector) -> float:
        """The multiplier on what follows a sector that came up under `multiplier`."""
        product = max(multiplier * sector.next_multiplier, 1 / _LARGEST_MULTIPLIER)
        return min(product, self.max_multiplier, _LARGEST_MULTIPLIER)

    def changed(self, change: Callable[[Sector], Sector]) -> "Wheel":
        return replace(self, stages={stage: tuple(map(change, sectors)) for stage, sectors in self.stages.items()})

    def with_tokens(self, tokens: int) -> "Wheel":
        return self.changed(lambda sector: replace(sector, weight=sector.weight + sector.per_token * tokens))

    @property
    def uses_tokens(self) -> bool:
        return any(sector.per_token for _stage, sector in self.sectors())


def stage_place(stage: str) -> Text:
    return _("The wheel") if stage == MAIN else _("Stage “{stage}”", stage=stage)


def sector_place(stage: str, name: str) -> Text:
    if stage == MAIN:
        return _("Sector “{name}”", name=name)
    return _("Sector “{name}” of stage “{stage}”", name=name, stage=stage)


def fault(place: Text, cause: Text) -> UserError:
    return UserError(raw("{place}: {cause}", place=place, cause=cause))
