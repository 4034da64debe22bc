"""Finds the worth of each sector by the surest method that its input allows."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from bot.scoring.wheel.distribution import Distribution
from bot.scoring.wheel.effort import Effort, TooHardError
from bot.scoring.wheel.model import MAIN, Option, Prize, Wheel
from bot.scoring.wheel.moments import Moments, StageMoments, total_ceiling
from bot.scoring.wheel.outcomes import Outcomes
from bot.scoring.wheel.spin import spin
from bot.scoring.wheel.worth import Figure, Worth, most_variance, sampling_error

_LEAST_RUNS = 50
_STEPS_A_TURN = 100
_STEPS_A_FREE_SPIN = 3


class Appraiser:
    """Appraises the first-stage sectors of a wheel whose choices are settled."""

    def __init__(self, wheel: Wheel, effort: Effort) -> None:
        self._wheel = wheel
        self._effort = effort
        self._moments = StageMoments(wheel, effort)
        self._outcomes = Outcomes(wheel, effort)

    def worth(self, index: int) -> Worth:
        """The worth of a spin that first lands on this sector."""
        wheel = self._wheel
        sector = wheel.stages[MAIN][index]
        onward = [later for stage in wheel.reachable(sector.next) for _chance, later in wheel.odds(stage)]
        best = self._at_face_value(index)
        if not any(each.prize.mean_only for each in (sector, *onward)):
            return best

        # A limit is concave, so it costs least when a prize always pays its average (Jensen's inequality).
        # It costs most when nearly all of that average lies in a rare, huge payout.
        worst = self._pessimist._at_face_value(index)
        value = Figure(min(worst.value.low, best.value.high), best.value.high, max(best.value.error, worst.value.error))
        ceiling = min(total_ceiling(wheel, sector), wheel.max_win)
        least = 0 if value.bounded else best.variance.low
        return replace(
            best,
            value=value,
            variance=Figure(least, max(least, most_variance(value, ceiling))),
            # The upper end is Markov's inequality.
            max_win_chance=Figure(worst.max_win_chance.low, value.high / ceiling if self._can_reach(ceiling) else 0),
            mean_only=True,
        )

    def _can_reach(self, ceiling: float) -> bool:
        return math.isfinite(ceiling) and ceiling == self._wheel.max_win

    @cached_property
    def _pessimist(self) -> "Appraiser":
        limited = math.isfinite(self._wheel.max_win)
        wheel = self._wheel.changed(lambda sector: replace(sector, prize=_at_worst(sector.prize, limited=limited)))
        return Appraiser(wheel, self._effort)

    def _at_face_value(self, index: int) -> Worth:
        """Counts a prize that is known only by its average as paying just that."""
        sector, max_win = self._wheel.stages[MAIN][index], self._wheel.max_win
        moments = None
        if not self._can_reach(min(total_ceiling(self._wheel, sector), max_win)):
            self._effort.start_part()
            try:
                moments = self._moments.of(sector)
            except TooHardError:
                if self._effort.quick:
                    raise

        outcomes, runs = self._distribution(index)
        simulated = moments is None and runs > 0
        mean, variance = moments or Moments(outcomes.mean, outcomes.variance)
        reached = min(1, outcomes.chance_from(max_win))
        errors = [0.0, 0.0, 0.0]
        if simulated:
            errors = [
                math.sqrt(variance / runs),
                sampling_error(outcomes, runs, lambda won: (won - mean) ** 2),
                # A sample that never reaches the max win does not show that it cannot be reached.
                max(math.sqrt(reached * (1 - reached) / runs), 1 / runs) if math.isfinite(max_win) else 0,
            ]
        value, spread, at_max_win = (
            Figure(each, each, error) for each, error in zip((mean, variance, reached), errors, strict=True)
        )
        return Worth(value, spread, at_max_win, outcomes, runs, simulated)

    def _distribution(self, index: int) -> tuple[Distribution, int]:
        """Exact where that is feasible. Otherwise a seeded sample, and its size."""
        self._effort.start_part()
        try:
            return self._outcomes.of(self._wheel.stages[MAIN][index]), 0
        except TooHardError:
            if self._effort.quick:
                raise

        self._effort.start_part()
        random = Random(index)
        totals = [spin(self._wheel, random, index).total for _run in range(_LEAST_RUNS)]
        with suppress(TooHardError):
            while True:
                result = spin(self._wheel, random, index)
                totals.append(result.total)
                self._effort.spend(sum(_STEPS_A_TURN + _STEPS_A_FREE_SPIN * turn.free_spins for turn in result.turns))
        return Distribution.of(totals, np.full(len(totals), 1 / len(totals))), len(totals)


def _at_worst(prize: Prize, *, limited: bool) -> Prize:
    """The prize with nothing in place of each bare average that a limit can cut."""
    limited = limited or math.isfinite(prize.cap)
    spins, multiplier = prize.free_spins, prize.multiplier
    if limited and spins and spins.payout.mean_only:
        spins = None
    if limited and multiplier and multiplier.payout.mean_only:
        multiplier = None

    def options(pack: tuple[Option, ...]) -> tuple[Option, ...]:
        return tuple(replace(option, prize=_at_worst(option.prize, limited=limited)) for option in pack)

    return replace(
        prize, free_spins=spins, multiplier=multiplier, mystery=options(prize.mystery), choice=options(prize.choice)
    )
