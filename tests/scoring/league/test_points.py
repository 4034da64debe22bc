import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms, settled
from bot.scoring.league.points import Ties, score_event, shown

NIGHT = [
    Finish(1, knockouts=3, rebuys=2, addons=1, winnings=120),
    Finish(2, reentries=1, winnings=40, round=2),
    Finish(3),
]


def points(formula, finishes=NIGHT, ties=Ties.MEAN, **terms):
    terms = Terms(**terms)
    return [score.points for score in score_event(parse(formula), terms, settled(terms, finishes), ties)]


@pytest.mark.parametrize(
    ("variable", "expected"),
    {
        "p": [3, 3, 3],
        "n": [4, 4, 4],
        "b": [20, 20, 20],
        "z": [140, 140, 140],
        "m": [2, 2, 2],
        "t": [1, 1, 1],
        "f": [1, 2, 3],
        "c": [80, 40, 20],
        "k": [3, 0, 0],
        "r": [2, 0, 0],
        "a": [1, 0, 0],
        "x": [3, 2, 1],
        "w": [120, 40, 0],
        "d": [1, 2, 1],
    }.items(),
)
def test_variables_follow_from_what_happened(variable, expected):
    assert points(variable, buy_in=20) == expected


def test_each_default_can_be_overridden():
    assert points("c", buy_in=20, rebuy_price=10, addon_price=0) == [40, 40, 20]
    assert points("c + x", [Finish(1, rebuys=5, spent=7, bullets=2)], buy_in=20) == [9]
    overridden = {"field_size": 30, "entries": 41, "prize_pool": 0, "paid_places": 5, "format": 4, "buy_in": 20}
    assert [points(name, **overridden)[0] for name in "pnzmt"] == [30, 41, 0, 5, 4]


def test_players_who_are_not_listed_still_paid_their_buy_in():
    assert points("z", [Finish(1), Finish(2)], buy_in=20, field_size=10) == [200, 200]


def test_tied_players_share_their_places_with_their_own_extras():
    tied = [Finish(1), Finish(2, knockouts=1), Finish(2), Finish(3)]
    assert points("[10, 6, 3, 1][f] + k", tied) == [10, 5.5, 4.5, 1]
    assert points("[10, 6, 3, 1][f] + k", tied, Ties.BETTER) == [10, 7, 6, 1]


def test_a_multiplier_scales_the_event():
    assert points("p - f + 1", multiplier=1.5) == [4.5, 3, 1.5]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [("[9, 5][f]", "no entry 3"), ("f < 3 ? 13 - 4f : 1e300", "points at most")],
)
def test_a_failure_costs_only_that_player(formula, reason):
    first, second, third = score_event(parse(formula), Terms(), NIGHT)
    assert (first.points, first.failure, second.points, third.points) == (9, None, 5, 0)
    assert reason in ENGLISH(third.failure)


@pytest.mark.parametrize(
    ("terms", "finishes", "cause"),
    [
        (Terms(), [], "from 1 to 1,000 players"),
        (Terms(), [Finish(1)] * 257, "share a place"),
        (Terms(field_size=2), NIGHT, "run to place 3"),
        (Terms(buy_in=-1), NIGHT, "Buy-in"),
        (Terms(multiplier=float("nan")), NIGHT, "Multiplier"),
        (Terms(), [Finish(0)], "Place"),
    ],
)
def test_impossible_events_are_refused(terms, finishes, cause):
    with pytest.raises(UserError, match=cause):
        settled(terms, finishes)


def test_the_work_of_averaging_ties_is_bounded(monkeypatch):
    monkeypatch.setattr("bot.scoring.league.points.MAX_STEPS", 100)
    with pytest.raises(UserError, match="so many tied players"):
        points("f + k", [Finish(1, knockouts) for knockouts in range(10)])


@given(st.lists(st.integers(1, 3), min_size=1, max_size=8))
def test_ties_never_change_the_points_handed_out(tie_sizes):
    finishes = [Finish(place) for place, size in enumerate(tie_sizes, 1) for _player in range(size)]
    assert sum(points("p - f + 1", finishes)) == pytest.approx(len(finishes) * (len(finishes) + 1) / 2)


def test_points_are_shown_to_two_decimals():
    assert [ENGLISH(shown(value)) for value in (12, 1.005, 0.125, 1234.5, -0.001)] == [
        "12",
        "1.01",
        "0.13",
        "1,234.50",
        "0",
    ]
