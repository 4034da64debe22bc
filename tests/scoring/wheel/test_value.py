"""Exact figures, against sums worked by hand or by brute force."""

import itertools
import math
from statistics import fmean, pvariance

import pytest

from bot.scoring.wheel import Figure, Volatility
from tests.support.wheels import COIN, analysed


def exact(figure):
    assert not figure.bounded
    assert not figure.error
    return figure.high


@pytest.mark.parametrize(
    ("sector", "value"),
    [
        ({"cash": 25}, 25),
        ({"spins": 10, "spin_value": 1.8}, 18),
        ({"multiplier": 2, "base": 12}, 24),
        ({"cash": [10, 40]}, 25),
        ({"spins": 10, "spin_value": 1.8, "retrigger": {"chance": 0.02, "spins": 5}}, 20),
        ({"spins": 10, "spin_value": 1.8, "spin_multiplier": 3}, 54),
        ({"mystery": [{"weight": 3, "cash": 4}, {"weight": 1, "cash": 20}]}, 8),
        ({"choice": [{"cash": 14}, {"spins": 5, "spin_value": 1, "spin_multiplier": 3}]}, 15),
        ({"choice": [{"cash": 3}, {"mystery": [{"cash": 0}, {"cash": 10}]}]}, 5),
        ({"multiplier": 7}, 7),
        ({"base": 10, "boosts": [1, 2], "stacking": "additive"}, 40),
        ({"base": 10, "boosts": [1, 2], "stacking": "multiplicative"}, 60),
        ({"base": 10, "boosts": [1, 2], "stacking": "multiplicative", "max_multiplier": 5}, 50),
        ({"cash": 5, "spins": 10, "spin_value": 1.8, "multiplier": 2, "base": 12}, 47),
        ({"cash": 80, "cap": 50}, 50),
        ({}, 0),
    ],
)
def test_value_of_each_kind_of_sector(sector, value):
    assert exact(analysed(sector).worth.value) == pytest.approx(value)


@pytest.mark.parametrize(
    ("sectors", "top", "value", "variance"),
    [
        ([{"cash": 10, "weight": 3}, {"cash": 30}], {}, 15, 75),
        ([{"cash": [10, 40]}], {}, 25, 75),
        # Uniform on 0..10, cut at 5: E = 1.25 + 2.5, E² = 25/6 + 12.5.
        ([{"cash": [0, 10], "cap": 5}], {}, 3.75, 50 / 3 - 3.75**2),
        ([{"spins": 10, "spin_table": [[0, 0.7], [6, 0.3]]}], {}, 18, 10 * 36 * 0.21),
        # The number of spins is geometric, with mean 2 and variance 2.
        ([{"spins": 1, "spin_table": [[3, 1]], "retrigger": {"chance": 0.5, "spins": 1}}], {}, 6, 18),
        ([{"cash": 10, "respin": True}, {"cash": 0}], {}, 10, 200),
        # 2^k with chance 0.8 · 0.2^k: E = 0.8 / 0.6, E² = 0.8 / 0.2.
        ([{"respin": True, "next_multiplier": 2}, {"cash": 1, "weight": 4}], {}, 4 / 3, 4 - 16 / 9),
        # 1, 2 or 4, with chances 1/2, 1/4, 1/4.
        ([{"respin": True, "next_multiplier": 2}, {"cash": 1}], {"max_multiplier": 4}, 2, 1.5),
        ([{"respin": True, "next_multiplier": 2}, {"cash": 1}], {"max_win": 4}, 2, 1.5),
        # 1, 8 or 24, with chances 1/2, 1/4, 1/4.
        (
            [{"cash": 1}, {"cash": 2, "next": "gold", "next_multiplier": 2}],
            {"stages": {"gold": [{"cash": 3}, {"cash": 11}]}},
            8.5,
            160.5 - 8.5**2,
        ),
        # 0.01^k with chance 0.5^(k + 1), under a limit that it never meets.
        (
            [{"respin": True, "next_multiplier": 0.01}, {"cash": 1}],
            {"max_multiplier": 4},
            0.5 / 0.995,
            0.5 / 0.99995 - (0.5 / 0.995) ** 2,
        ),
        ([{"next": "b", "next_multiplier": 0.5}], {"stages": {"b": [{"cash": 16}]}, "max_win": 10}, 8, 0),
        ([{"cash": 100, "cap": 60}, {"cash": 20}], {"max_win": 40}, 30, 100),
    ],
)
def test_value_and_variance(sectors, top, value, variance):
    worth = analysed(*sectors, **top).worth
    assert (exact(worth.value), exact(worth.variance)) == pytest.approx((value, variance))


@pytest.mark.parametrize("amounts", [(0, 0.1, 2.5), (0, 1 / 3, math.pi)])
def test_capped_free_spins_match_brute_force(amounts):
    totals = [min(2 * sum(draws), 9) for draws in itertools.product(amounts, repeat=6)]
    sector = {"spins": 6, "spin_table": [[amount, 1 / 3] for amount in amounts], "spin_multiplier": 2, "cap": 9}
    (odds,) = analysed(sector).sectors
    assert exact(odds.worth.value) == pytest.approx(fmean(totals))
    assert exact(odds.worth.variance) == pytest.approx(pvariance(totals))
    assert exact(odds.cap_chance) == pytest.approx(totals.count(9) / len(totals))


def test_retriggers_under_a_max_win():
    # One spin with chance 1/2, two with 1/4, and three or more reach the limit.
    worth = analysed({"spins": 1, "spin_table": [[1, 1]], "retrigger": {"chance": 0.5, "spins": 1}}, max_win=3).worth
    assert (exact(worth.value), exact(worth.max_win_chance)) == pytest.approx((1.75, 0.25))


def test_a_sum_that_rounds_just_short_still_reaches_the_max_win():
    assert exact(analysed({"cash": 0.7, "multiplier": 0.1}, max_win=0.8).worth.max_win_chance) == 1


def test_shares_and_rtp():
    analysis = analysed({"cash": 10, "weight": 3}, {"cash": 70}, trigger=0.01)
    assert [odds.chance for odds in analysis.sectors] == [0.75, 0.25]
    assert [odds.share for odds in analysis.sectors] == pytest.approx([0.3, 0.7])
    assert exact(analysis.rtp) == pytest.approx(0.25)


def test_tokens_grow_weights():
    sectors = [{"cash": 0, "weight": 3}, {"cash": 12, "per_token": 0.5}]
    assert [analysed(*sectors, tokens=tokens).worth.value.high for tokens in (0, 4)] == [3, 6]


def test_a_choice_takes_the_best_option_after_the_cap():
    options = [{"name": "Bold", "base_table": [[0, 0.9], [100, 0.1]]}, {"name": "Safe", "cash": 6}]
    free, capped = (analysed({"choice": options, **cap}).sectors[0] for cap in ({}, {"cap": 20}))
    assert [(option.worth.value.high, option.taken) for option in free.options] == [(10, True), (6, False)]
    assert [option.worth.deviation.high for option in free.options] == pytest.approx([30, 0])
    assert [(option.worth.value.high, option.taken) for option in capped.options] == [(2, False), (6, True)]


def test_of_equal_options_the_steadier_is_taken():
    options = analysed({"choice": [{"base_table": COIN}, {"cash": 1}]}).sectors[0].options
    assert [option.taken for option in options] == [False, True]


def test_a_finite_value_can_have_infinite_variance():
    worth = analysed({"respin": True, "next_multiplier": 2}, {"cash": 1, "weight": 2}).worth
    assert exact(worth.value) == pytest.approx(2)
    assert worth.variance == Figure(math.inf, math.inf)
    assert worth.volatility == (Volatility.EXTREME, Volatility.EXTREME)


@pytest.mark.parametrize(
    ("sectors", "label"),
    [
        ([{"cash": 0.1}] * 3, Volatility.NONE),
        ([{"cash": 9}, {"cash": 11}], Volatility.LOW),
        ([{"cash": 0}, {"cash": 2}], Volatility.MEDIUM),
        ([{"cash": 0, "weight": 9}, {"cash": 10}], Volatility.HIGH),
        ([{"cash": 0, "weight": 99}, {"cash": 10}], Volatility.EXTREME),
    ],
)
def test_volatility(sectors, label):
    assert analysed(*sectors).worth.volatility == (label, label)
