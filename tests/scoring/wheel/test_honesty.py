"""Where the input leaves a figure open, the analysis gives bounds or an error, and says so."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.wheels.files import build_wheel
from bot.i18n import ENGLISH
from bot.scoring.wheel import TooHardError, analyse
from bot.scoring.wheel.report import caveats, summary, verdicts
from bot.scoring.wheel.wording import figure
from tests.support.wheels import COIN, analysed, document


def notes(analysis):
    return " ".join(map(ENGLISH, caveats(analysis)))


def test_an_average_fixes_the_value_and_only_a_floor_for_the_variance():
    analysis = analysed({"name": "Spins", "spins": 10, "spin_value": 1.8}, {"cash": 2})
    assert ENGLISH(figure(analysis.worth.value)) == "10"
    assert ENGLISH(figure(analysis.worth.variance)) == "≥ 64"
    assert "Only an average is known for “Spins”" in notes(analysis)


def test_a_cap_on_an_average_leaves_only_bounds():
    analysis = analysed({"base": 10, "multiplier": 6, "cap": 50}, {"cash": 10})
    assert ENGLISH(figure(analysis.worth.value)) == "5–30"
    assert "the value has bounds too" in notes(analysis)
    assert "fixes the value" not in notes(analysis)


@settings(max_examples=60)
@given(
    chance=st.sampled_from([1, 0.5, 0.1, 0.001]),
    cap=st.sampled_from([{}, {"cap": 5}, {"cap": 40}]),
    top=st.sampled_from([{}, {"max_win": 8}, {"max_win": 60}]),
    respin=st.booleans(),
)
def test_every_table_with_that_average_lies_within_the_bounds(chance, cap, top, respin):
    def worth(payout):
        spins = {"spins": 3, "cash": 1, "respin": respin, **payout, **cap}
        return analysed(spins, {"cash": 7, "weight": 4}, **top).worth

    vague, known = worth({"spin_value": 2}), worth({"spin_table": [[0, 1 - chance], [2 / chance, chance]]})
    for name in ("value", "variance", "max_win_chance"):
        bounds, actual = getattr(vague, name), getattr(known, name).high
        assert bounds.low - 1e-9 <= actual <= bounds.high + 1e-9, name


def test_what_cannot_be_solved_is_simulated_with_its_error():
    # Two uniform draws on 0..1, cut at 1: the mean is 5/6, and half of them reach the limit.
    wheel = build_wheel(document({"cash": [0, 1], "mystery": [{"cash": [0, 1]}]}, max_win=1))
    with pytest.raises(TooHardError):
        analyse(wheel, quick=True)
    analysis = analyse(wheel)
    worth = analysis.worth
    assert 0 < worth.value.error < 0.002
    assert worth.value.high == pytest.approx(5 / 6, abs=4 * worth.value.error)
    assert worth.variance.high == pytest.approx(1 / 18, abs=4 * worth.variance.error)
    assert worth.max_win_chance.high == pytest.approx(0.5, abs=4 * worth.max_win_chance.error)
    assert "± is one standard error" in notes(analysis)


def test_a_large_table_with_retriggers_and_a_max_win_is_still_exact():
    table = [[0, 0.7], *([0.5 * step * step, 0.015] for step in range(1, 21))]
    sector = {"spins": 12, "spin_table": table, "retrigger": {"chance": 0.02, "spins": 5}}
    analysis = analysed(sector, max_win=5000)
    assert not analysis.worth.simulated
    # The limit is all but out of reach, so the value is that of the formula.
    assert analysis.worth.value.high == pytest.approx(12 * 0.015 * 0.5 * 2870 / 0.9)
    assert not notes(analysis)


def test_a_stage_that_nothing_leads_to_is_pointed_out():
    assert notes(analysed({"cash": 1}, stages={"gold": [{"cash": 9}]})) == "No sector leads to “gold”."


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ({"spins": 4, "spin_table": COIN}, ["Worth the most: “A”.", "Swings the most: “B”."]),
        ({"spins": 5, "spin_table": COIN}, ["All are worth the same.", "Swings the most: “B”."]),
        ({"multiplier": 6}, ["Worth the most: “B”.", "All swing alike."]),
        ({"base": 9}, ["Worth the most: “B”.", "Averages alone cannot tell"]),
        ({"base": 9, "cap": 20}, ["It cannot be told which is worth the most", "Averages alone cannot tell"]),
    ],
)
def test_verdicts(other, expected):
    found = verdicts(analysed({"name": "A", "cash": 5}, {"name": "B", **other}).sectors)
    assert [ENGLISH(verdict)[: len(start)] for verdict, start in zip(found, expected, strict=True)] == expected


def test_a_sector_that_cannot_come_up_does_not_blur_the_figures():
    worth = analysed({"cash": 3}, {"weight": 0, "base": 5}).worth
    assert (worth.value.high, worth.variance.high) == (3, 0)
    assert math.isfinite(worth.deviation.high)


def test_the_rtp_share_can_be_left_out():
    analysis = analysed({"cash": 1}, {"cash": 3})
    assert [*map(ENGLISH, summary(analysis, 1))] == ["Value 2 · variance 1 · RTP share 200%"]
    assert [*map(ENGLISH, summary(analysis, 1, rtp=False))] == ["Value 2 · variance 1"]
