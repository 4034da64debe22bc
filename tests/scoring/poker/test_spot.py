from dataclasses import astuple

import pytest

from bot.errors import UserError
from bot.scoring.poker.game import Assumptions
from bot.scoring.poker.spot import read_spot, value_spot

FOLD = {"stage": "rush", "stacks": "1000x18", "blinds": "10/20"}
RUSH = {"stage": "rush", "stacks": "1500 516", "blinds": "40/80", "hands": "AsAh 2s2d", "players": 12}
FINAL = {"stage": "final", "stacks": "1500 520", "blinds": "50/100", "hands": "AsAh vs 2s2d"}


def value(spot, **changes):
    return value_spot(read_spot(**{"buy_in": 10, **spot, **changes}))


@pytest.mark.parametrize(
    ("spot", "chips", "before", "after", "ev"),
    [
        (FOLD, 976, (5.000, 4.120, 0), (4.886, 4.021, 0), -0.213),
        (RUSH, 1905, (7.524, 6.180, 0), (9.334, 7.848, 0), 3.478),
        (FINAL, 1991, (7.787, 6.180, 0), (10.034, 7.271, 7.597), 10.934),
    ],
)
def test_the_three_reference_hands(spot, chips, before, after, ev):
    result = value(spot)
    assert round(result.after.chips) == chips
    assert astuple(result.before)[1:] == pytest.approx(before, abs=0.0006)
    assert astuple(result.after)[1:] == pytest.approx(after, abs=0.0006)
    assert result.ev == pytest.approx(ev, abs=0.0006)


@pytest.mark.parametrize(("spot", "published"), [(RUSH, (7.85, 0)), (FINAL, (7.18, 7.62))])
def test_expected_stack_gives_mystery_pool_trackers_bounties(spot, published):
    after = value(spot, assumptions=Assumptions("expected-stack")).after
    assert (after.future_bounty, after.bounty) == pytest.approx(published, abs=0.005)
    assert after.icm > value(spot).after.icm


def test_the_methods_agree_when_no_card_is_to_come():
    lost = {**FINAL, "board": "2c 7d 9h Js 4c"}
    assert value(lost, assumptions=Assumptions("expected-stack")) == value(lost)


def test_heads_up_for_the_title():
    spot = {**FINAL, "stacks": "9000 9000"}
    win, tie = 0.81948, 0.00537
    expected = win * (40 + 9.27) + tie * (35 + 9.27 / 2) + (1 - win - tie) * 30
    assert value(spot).after.total == pytest.approx(expected, abs=0.001)
    assert value(spot, assumptions=Assumptions("expected-stack")).after.icm == pytest.approx(38.222, abs=0.001)


@pytest.mark.parametrize(("stacks", "prize"), [("3000 13000 2000", 30), ("2000 13000 3000", 20), ("3k 12k 3k", 25)])
def test_of_two_who_bust_the_larger_stack_places_higher(stacks, prize):
    after = value(FINAL, stacks=stacks, hands="2c3d AsAh KsKh", board="Ad 9c 8h 7s Jd").after
    assert astuple(after) == (0, prize, 0, 0)


def test_payouts_and_envelope_can_be_overridden():
    before = value(FOLD, assumptions=Assumptions(payouts=(90,), envelope=18)).before
    assert (before.icm, before.future_bounty) == pytest.approx((5, 8))


@pytest.mark.parametrize(("buy_in", "envelope"), [(0.25, 0.23275), (1, 0.931), (25, 23.175), (100, 92.7)])
def test_the_envelope_follows_the_buy_in(buy_in, envelope):
    assert value(FOLD, buy_in=buy_in).before.future_bounty == pytest.approx(envelope * 8 / 18)


@pytest.mark.parametrize(
    ("positions", "blinds", "chips"),
    [("", "10/20/0", 980), ("sb bb", "20", 986), ("utg btn", "10/20(5)", 995), ("BB, SB", "10 20", 976)],
)
def test_a_fold_costs_what_the_position_posts(positions, blinds, chips):
    assert value(FOLD, positions=positions, blinds=blinds, hands="fold").after.chips == chips


@pytest.mark.parametrize(("positions", "dead"), [("bb btn", 190), ("bb sb", 140), ("co btn", 290)])
def test_blinds_that_fold_are_dead_money(positions, dead):
    assert value(FINAL, positions=positions, board="Ad Ac 9h 8c 4s").after.chips == 1500 + 520 + dead


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": 10}, "2 to 9 players, not 10"),
        ({"stage": "rush", "players": 9}, "10 to 18 players"),
        ({"stacks": "9000 9000", "players": 3}, "none of the 18,000 chips"),
        ({"stacks": "900x4", "players": 3}, "more stacks"),
        ({"stacks": "0 500"}, "at least one chip"),
        ({"stacks": "1500 520 60"}, "60 is all in by its ante or blind"),
        ({"hands": "AsAh"}, "2 to 9 hands, not 1"),
        ({"hands": "AsAh As2d"}, "used twice"),
        ({"blinds": "100/50"}, "blinds like"),
        ({"positions": "bb bb"}, "one sb and one bb"),
        ({"positions": "dealer"}, "positions"),
        ({"stacks": "9000 9000", "positions": "co btn"}, "one sb and one bb"),
        ({"buy_in": float("nan")}, "buy-in must be"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(UserError, match=message):
        value(FINAL, **changes)
