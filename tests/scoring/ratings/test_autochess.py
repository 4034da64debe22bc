from fractions import Fraction
from math import trunc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.standing import Standing

RULES = KINDS["autochess"]
payout = RULES.system.payout
TABLE = [127, 102, 77, 51, -51, -77, -102, -127]


def changes(lobby, places):
    before = {player: Standing(mmr, mmr) for player, mmr in enumerate(lobby)}
    after = fold(RULES, before, [Match(0, 0, tuple(Side((player,), place) for player, place in enumerate(places)))])[1]
    return [after[player].earned - mmr for player, mmr in enumerate(lobby)]


def test_an_even_lobby_moves_by_exactly_the_table():
    assert changes([800] * 8, range(1, 9)) == TABLE


@pytest.mark.parametrize(
    ("mmr", "others", "place", "change"), [(1200, 800, 4, -9), (400, 800, 5, 9), (3040, 80, 1, 15), (80, 3040, 8, -15)]
)
def test_one_player_among_seven_equals(mmr, others, place, change):
    assert payout(mmr, [mmr, *[others] * 7], place).change == change


def test_a_queen_among_pawns_loses_for_second():
    assert payout(3040, [3040, *[400] * 7], 2).change < 0


def test_a_gap_of_400_is_worth_exactly_69():
    assert payout(400, [400, 800, 1200], 2).change == 69


def test_other_sizes_stretch_the_table():
    assert changes([800] * 2, [1, 2]) == [127, -127]
    assert changes([800] * 3, [1, 2, 3]) == [127, 0, -127]
    # Second of four reads the table at 3 1/3: 77 - 26/3.
    assert changes([800] * 4, [1, 2, 3, 4]) == [127, 68, -68, -127]


def test_ties_share_the_mean_and_have_no_guarantee():
    assert changes([800] * 8, [1, 1, 3, 4, 4, 6, 7, 8]) == [114, 114, 77, 0, 0, -77, -102, -127]
    assert changes([3000, 800, 800], [1, 1, 3])[0] < 0


def test_the_record_of_a_lobby():
    sides = tuple(Side((player,), place) for player, place in enumerate([1, 2, 3, 3]))
    standings = fold(RULES, {}, [Match(0, 0, sides)])[1]
    assert [(each.wins, each.losses, each.draws, each.top_half) for each in standings.values()] == [
        (1, 0, 0, 1),
        (0, 0, 0, 1),
        (0, 1, 0, 0),
        (0, 1, 0, 0),
    ]
    assert standings[2].places == (0, 0, 1, 0)


@given(st.lists(st.tuples(st.integers(-500, 4000), st.integers(0, 40)), min_size=2, max_size=32))
def test_any_lobby_agrees_with_the_rule_worked_in_fractions(players):
    lobby, size = [mmr for mmr, _finish in players], len(players)
    places = [1 + sum(other < finish for _mmr, other in players) for _own, finish in players]

    def value(place):
        position = Fraction(7 * (place - 1), size - 1)
        return sum(worth * max(0, 1 - abs(position - index)) for index, worth in enumerate(TABLE))

    for mmr, place, change in zip(lobby, places, changes(lobby, places), strict=True):
        tied = places.count(place)
        mean = Fraction(sum(value(each) for each in range(place, place + tied)), tied)
        expected = trunc((Fraction(sum(lobby), size) - mmr) * Fraction(1725, 10_000) + mean)
        if tied == 1 and place in (1, size):
            expected = max(expected, 15) if place == 1 else min(expected, -15)
        assert change == expected
