"""A wheel's stages as a Markov chain, whose loops are solved as linear equations."""

import numpy as np
from numpy.typing import NDArray

from bot.scoring.wheel.model import Wheel

Floats = NDArray[np.float64]

# Rounding can leave a loop that gains exactly 1 a hair below it, with a huge sum in place of an endless one.
_AS_GOOD_AS_ENDLESS = 1e12


def transitions(wheel: Wheel, stages: list[str], power: int) -> Floats:
    """The chance of going from each stage to each other, times the multiplier on the way raised to `power`."""
    matrix = np.zeros((len(stages), len(stages)))
    for row, stage in enumerate(stages):
        for chance, sector in wheel.odds(stage):
            if sector.next is not None:
                matrix[row, stages.index(sector.next)] += chance * sector.next_multiplier**power
    return matrix


def loop_sums(matrix: Floats, gains: Floats) -> Floats | None:
    """Solve x = gains + matrix · x, or return None if going round the loops adds up without end."""
    system = np.eye(len(matrix)) - matrix
    try:
        visits = np.linalg.solve(system, np.ones(len(matrix)))
    except np.linalg.LinAlgError:
        return None
    # A positive solution exists exactly when the spectral radius is below 1.
    if visits.min() <= 0 or np.diag(np.linalg.inv(system)).max() > _AS_GOOD_AS_ENDLESS:
        return None
    return np.linalg.solve(system, gains).clip(0).astype(float)
