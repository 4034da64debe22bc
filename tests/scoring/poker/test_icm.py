import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.scoring.poker import icm
from bot.scoring.poker.amounts import parse_amounts, parse_payouts, parse_stacks
from bot.scoring.poker.prizes import deal, max_paid_places

# Computed by pokerkit.
CASES = [json.loads(line) for line in (Path(__file__).parent / "cases/icm_cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES)
def test_reference_cases(case):
    assert icm(case["stacks"], case["payouts"]) == pytest.approx(case["values"], abs=1e-7)


@given(
    st.lists(st.sampled_from([1, 2, 500, 500, 10**9]), min_size=1, max_size=5),
    st.lists(st.integers(0, 100), min_size=1, max_size=6),
)
def test_values_match_summing_over_every_finishing_order(stacks, payouts):
    expected = [0.0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = 1.0
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[later] for later in order[place:])
        for player, prize in zip(order, payouts, strict=False):
            expected[player] += chance * prize
    assert icm(stacks, payouts) == pytest.approx(expected, abs=1e-9)


def test_empty_stacks_share_the_last_places():
    assert icm([100, 0, 0], [50, 30, 20]) == [50, 25, 25]


def test_a_deal_sets_icm_beside_both_splits_by_chips():
    leader = deal([7500, 2500], [70, 30, 10])[0]
    assert (leader.chips, leader.icm, leader.by_chips, leader.chip_chop) == pytest.approx((0.75, 60, 75, 60))
    assert deal([6000, 3000, 1000], [70, 30])[0].chip_chop == pytest.approx(60)


def test_the_size_limit_is_as_documented():
    assert [max_paid_places(players) for players in (18, 19, 27, 45, 100)] == [18, 9, 6, 4, 3]
    assert icm([1000] * 100, [50, 30, 20]) == pytest.approx([1] * 100)


@pytest.mark.parametrize(
    ("stacks", "payouts", "message"),
    [
        (range(1, 28), range(7, 0, -1), "limit on paid places is 6"),
        (range(1, 102), [1], "up to 100 stacks"),
        ([], [1], "there are 0"),
        ([5, -1], [1], "negative"),
        ([5, float("nan")], [1], "negative"),
        ([0, 0], [1], "must have chips"),
    ],
)
def test_refusals(stacks, payouts, message):
    with pytest.raises(UserError, match=message):
        icm(list(stacks), list(payouts))


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("1,500 2,000.5", [1500, 2000.5]),
        ("1500, 2000,", [1500, 2000]),
        ("5000,3000,200", [5000, 3000, 200]),
        ("500,300,200", [500, 300, 200]),
        ("12 500, 3 200, 900", [12500, 3200, 900]),
        ("1500 520, 300", [1500, 520, 300]),
        ("100,000", [100_000]),
        ("1,250,000", [1_250_000]),
        ("0.125 1.125k", [0.125, 1125]),
        ("50,30", [50, 30]),
        ("1,500", [1500]),
        ("$40/$30/$20", [40, 30, 20]),
        ("1; 0,75; 0,5", [1, 0.75, 0.5]),
        ("1.1k 2M 2,5к", [1100, 2_000_000, 2500]),
        ("900 1000 x 2 5×1", [900, 1000, 1000, 5]),
        ("50/100(20)", [50, 100, 20]),
        ("12\u00a0500 300", [12500, 300]),
    ],
)
def test_amounts_as_people_type_them(typed, amounts):
    assert parse_amounts(typed) == amounts


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,500,2,500", "two ways"),
        ("5000 000", "“000” is not"),
        ("5.000 3.000 500", "“5.000” could be thousands"),
        ("10 -5", "“-5” is not"),
        ("nan 1", "not an amount"),
        ("1x9999", "up to 200"),
        ("20 30 50", "first place down"),
        ("", "first place down"),
    ],
)
def test_doubtful_amounts_are_refused(typed, message):
    with pytest.raises(UserError, match=message):
        parse_payouts(typed)


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("5 000 3 000", [5000, 3000]),
        ("1 250 000 120 000", [1_250_000, 120_000]),
        ("800 600 400 200", [800, 600, 400, 200]),
        ("1500 520", [1500, 520]),
        ("12 500, 8 200", [12500, 8200]),
    ],
)
def test_spaces_with_one_meaning_are_no_question(typed, amounts):
    assert parse_stacks(typed, {}) == list(parse_payouts(typed)) == amounts


def test_prizes_cannot_rise_so_their_spaces_mark_thousands():
    assert parse_payouts("2 500 1 200") == (2500, 1200)
