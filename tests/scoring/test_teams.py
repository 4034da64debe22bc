from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.scoring.ratings.decay import DAY
from bot.scoring.teams import even_teams, mismatch


def gap(ratings):
    first, second = even_teams(ratings)
    assert len(first) == len(second)
    assert sorted(first + second) == list(range(len(ratings)))
    return abs(sum(ratings[i] for i in first) - sum(ratings[i] for i in second))


def least_gap(ratings):
    total = sum(ratings)
    return min(abs(total - 2 * sum(team)) for team in combinations(ratings, len(ratings) // 2))


@pytest.mark.parametrize("size", range(1, 10))
def test_teams_are_as_even_as_brute_force_finds(size):
    random = Random(size)
    for _lobby in range(12):
        ratings = [random.gauss(1500, 250) for _player in range(2 * size)]
        assert gap(ratings) == pytest.approx(least_gap(ratings), abs=1e-6)


@settings(max_examples=150)
@given(st.integers(1, 6).flatmap(lambda n: st.lists(st.integers(-500, 4000), min_size=2 * n, max_size=2 * n)))
def test_equal_negative_and_lopsided_ratings(ratings):
    assert gap(ratings) == least_gap(ratings)


def test_sixteen_a_side_finds_a_planted_perfect_split():
    random = Random(16)
    ours, theirs = ([random.randrange(10**12) for _player in range(count)] for count in (16, 15))
    ratings = [*ours, *theirs, sum(ours) - sum(theirs)]
    random.shuffle(ratings)
    assert gap(ratings) == 0


def test_a_rematch_counts_against_an_opponent_for_two_weeks():
    now = 100 * DAY
    assert mismatch(0.4, None, now) == mismatch(0.4, now - 14 * DAY, now) == 0
    assert mismatch(0.4, now, now) > mismatch(0.5, None, now) > mismatch(0.4, now - 13 * DAY, now) > 0
