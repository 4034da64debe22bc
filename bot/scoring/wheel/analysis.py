"""The whole account of a wheel: its worth, each sector's part in it, and each option's."""

import math
from dataclasses import dataclass, replace
from functools import cache

from bot.scoring.wheel.appraiser import Appraiser
from bot.scoring.wheel.checks import playable
from bot.scoring.wheel.effort import Effort
from bot.scoring.wheel.model import MAIN, Option, Prize, Sector, Wheel
from bot.scoring.wheel.worth import Figure, Worth, combined


@dataclass(frozen=True, slots=True)
class OptionOdds:
    name: str
    worth: Worth
    chance: float | None = None
    """None for an option of a player's choice."""
    taken: bool = False


@dataclass(frozen=True, slots=True)
class SectorOdds:
    sector: Sector
    chance: float
    worth: Worth
    """Of a spin that first lands here, with all that follows."""
    share: float
    """Of the wheel's value, or of its upper bound."""
    cap_chance: Figure | None
    """That the sector's own prize reaches its cap, if it has one."""
    options: tuple[OptionOdds, ...]


@dataclass(frozen=True, slots=True)
class Analysis:
    wheel: Wheel
    """With the tokens' weights, and each choice settled: ready for `spin`."""
    tokens: int
    worth: Worth
    sectors: tuple[SectorOdds, ...]

    @property
    def rtp(self) -> Figure:
        return self.worth.value.times(self.wheel.trigger)


def analyse(wheel: Wheel, tokens: int = 0, quick: bool = False) -> Analysis:
    """A `quick` analysis raises TooHardError where a full one would work for longer or simulate."""
    wheel = playable(wheel, tokens)
    effort = Effort(quick=quick)
    judge = _Judge(wheel.max_win, effort)
    settled = judge.settle_all(wheel)
    appraiser = Appraiser(settled, effort)
    chances = wheel.chances(MAIN)
    worths = [appraiser.worth(index) for index in range(len(chances))]
    whole = combined([pair for pair in zip(chances, worths, strict=True) if pair[0]], wheel.max_win)
    sectors = (
        SectorOdds(
            sector,
            chance,
            worth,
            share=chance * worth.value.high / whole.value.high if whole.value.high else 0,
            cap_chance=judge.cap_chance(sector.prize),
            options=judge.options(sector.prize),
        )
        for sector, chance, worth in zip(wheel.stages[MAIN], chances, worths, strict=True)
    )
    return Analysis(settled, tokens, whole, tuple(sectors))


class _Judge:
    """Weighs prizes on their own, to settle a player's choices and to report on options."""

    def __init__(self, max_win: float, effort: Effort) -> None:
        self._max_win = max_win
        self._effort = effort
        self._worth = cache(self._appraise)

    def settle_all(self, wheel: Wheel) -> Wheel:
        return wheel.changed(lambda sector: replace(sector, prize=self.settle(sector.prize)))

    def settle(self, prize: Prize) -> Prize:
        """The prize with each choice cut down to its best option. Of equals, the steadier is taken."""
        variants = self._variants(prize)
        if len(variants) == 1:
            return variants[0]

        def merit(variant: Prize) -> tuple[float, float]:
            worth = self._worth(variant, self._max_win)
            return round(worth.value.high, 9), -worth.variance.high

        return max(variants, key=merit)

    def options(self, prize: Prize) -> tuple[OptionOdds, ...]:
        """An option of a choice is worth what the whole prize is, once that option is taken."""
        total = math.fsum(option.weight for option in prize.mystery)
        odds = [
            OptionOdds(option.name, self._worth(self.settle(option.prize), self._max_win), option.weight / total)
            for option in prize.mystery
        ]
        if prize.choice:
            variants = self._variants(prize)
            best = variants.index(self.settle(prize))
            odds += [
                OptionOdds(variant.choice[0].name, self._worth(variant, self._max_win), taken=index == best)
                for index, variant in enumerate(variants)
            ]
        return tuple(odds)

    def cap_chance(self, prize: Prize) -> Figure | None:
        return None if math.isinf(prize.cap) else self._worth(self.settle(prize), prize.cap).max_win_chance

    def _variants(self, prize: Prize) -> list[Prize]:
        """The prize as it would be with each option of its choice."""

        def settled(option: Option) -> Option:
            return replace(option, prize=self.settle(option.prize))

        prize = replace(prize, mystery=tuple(map(settled, prize.mystery)))
        return [replace(prize, choice=(settled(option),)) for option in prize.choice] or [prize]

    def _appraise(self, prize: Prize, limit: float) -> Worth:
        return Appraiser(Wheel("", {MAIN: (Sector("", 1, prize),)}, max_win=limit), self._effort).worth(0)
