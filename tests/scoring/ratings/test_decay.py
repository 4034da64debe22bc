import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.scoring.ratings.decay import DAY, decay_at
from bot.scoring.ratings.entries import Adjustment, Match, Side
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.kinds import KINDS


def games(*days):
    return [Match(day * DAY, 0, (Side((0,), 1), Side((1,), 2))) for day in days]


def decay_after(entries, day, rules=KINDS["elo"]):
    standing = fold(rules, {}, entries)[1][0]
    return decay_at(int(day * DAY), standing.last_played, standing.carried_decay, rules)


@pytest.mark.parametrize(("day", "decay"), [(0, 0), (30.99, 0), (31, 1), (31.99, 1), (120, 90), (130, 100), (999, 100)])
def test_decay_counts_whole_days_after_thirty(day, decay):
    assert decay_after(games(0), day) == decay


def test_three_matches_back_leave_60_30_and_0():
    assert [decay_after(games(0, *[120] * back), 120) for back in (1, 2, 3, 4)] == [60, 30, 0, 0]


def test_leaving_again_adds_to_what_is_carried_and_starts_three_new_lifts():
    assert decay_after(games(0, 120), 165) == 60 + 15
    assert decay_after(games(0, 120, 165), 165) == 50


def test_an_adjustment_is_no_activity():
    assert decay_after([*games(0), Adjustment(100 * DAY, 1, 0, 25)], 120) == 90


def test_it_can_be_switched_off():
    assert decay_after(games(0, 120), 500, KINDS["elo"].changed({"decay": False})) == 0


@given(st.lists(st.integers(0, 200), min_size=1, max_size=12))
def test_decay_never_touches_earned_points_and_stays_within_its_cap(gaps):
    entries = games(*(sum(gaps[: index + 1]) for index in range(len(gaps))))
    assert (
        fold(KINDS["elo"], {}, entries)[1][0].earned
        == fold(KINDS["elo"].changed({"decay": False}), {}, entries)[1][0].earned
    )
    assert 0 <= decay_after(entries, sum(gaps) + gaps[0]) <= 100
