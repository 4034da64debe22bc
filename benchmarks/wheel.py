"""Solving a wheel exactly, against simulating it until the value is known to 1%."""

import math
import sys
from random import Random

from benchmarks.timing import best_times, report
from bot.features.wheels.files import build_wheel, ready_made
from bot.i18n import ENGLISH
from bot.scoring.wheel import analyse, spin


def main():
    wheel = build_wheel(ready_made("finals", ENGLISH))
    analysis, random = analyse(wheel), Random(1)
    # Two standard errors within 1% of the value.
    runs = math.ceil(analysis.worth.variance.high * (200 / analysis.worth.value.high) ** 2)
    exact, simulated = best_times(
        lambda: analyse(wheel), lambda: sum(spin(analysis.wheel, random).total for _run in range(runs))
    )
    return report(f"{runs:,} simulated spins over one exact analysis", simulated / exact, at_least=4)


if __name__ == "__main__":
    sys.exit(not main())
