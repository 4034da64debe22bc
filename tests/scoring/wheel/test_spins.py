"""Real spins, and the analysis held against many of them."""

import math
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings

from bot.errors import UserError
from bot.features.wheels.files import build_wheel
from bot.scoring.wheel import TooHardError, analyse, check_defined, spin
from bot.scoring.wheel.bands import MAX_BANDS, bands
from tests.support.wheels import analysed, document, documents

RUNS = 4000


@settings(max_examples=40)
@given(documents)
def test_exact_figures_agree_with_real_spins(written):
    try:
        analysis = analyse(build_wheel(written), tokens=2, quick=True)
    except TooHardError:
        assume(False)
    worth, random = analysis.worth, Random(1)
    totals = np.array([spin(analysis.wheel, random).total for _run in range(RUNS)])

    def near(samples, expected):
        return samples.mean() == pytest.approx(expected, abs=5 * samples.std() / math.sqrt(RUNS) + 1e-9)

    assert near(totals, worth.value.high)
    assert near((totals - worth.value.high) ** 2, worth.variance.high)
    assert (worth.outcomes.mean, worth.outcomes.variance) == pytest.approx((worth.value.high, worth.variance.high))
    found = bands(worth.outcomes)
    assert len(found) <= MAX_BANDS
    assert sum(band.chance for band in found) == pytest.approx(1)
    for edge in (band.low for band in found):
        chance = min(1, worth.outcomes.chance_from(edge))
        assert (totals >= edge - 1e-9).mean() == pytest.approx(
            chance, abs=5 * math.sqrt(chance * (1 - chance) / RUNS) + 0.001
        )


def test_a_spin_carries_its_multiplier_through_stages_and_stops_at_the_max_win():
    stages = {"b": [{"cash": 3, "next": "c", "next_multiplier": 5}], "c": [{"cash": 4}]}
    first = {"cash": 1, "next": "b", "next_multiplier": 2}
    free, limited = (spin(analysed(first, stages=stages, **top).wheel, Random()) for top in ({}, {"max_win": 5}))
    assert [(turn.stage, turn.won) for turn in free.turns] == [("main", 1), ("b", 6), ("c", 40)]
    assert (free.total, free.reached_max_win) == (47, False)
    assert (len(limited.turns), limited.total, limited.reached_max_win) == (2, 5, True)


def test_a_spin_takes_the_best_of_a_choice():
    wheel = analysed({"choice": [{"name": "Small", "cash": 1}, {"name": "Large", "cash": 9}]}).wheel
    result = spin(wheel, Random())
    assert (result.total, result.turns[0].options) == (9, ["Large"])


def test_an_average_cannot_be_spun():
    wheel = build_wheel(document({"cash": 1}, {"name": "Box", "mystery": [{"spins": 2, "spin_value": 1}]}))
    with pytest.raises(UserError, match="Sector “Box”: only its average is known"):
        check_defined(wheel)
