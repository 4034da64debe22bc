from hypothesis import given
from hypothesis import strategies as st

from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.table import rank_table
from bot.scoring.ratings.timeline import rule_timeline

NOW = 1000 * DAY


def summary(player, earned, idle_days=0, matches=1, kept_off=False):
    return player, earned, NOW - idle_days * DAY, 0.0, matches, kept_off


def test_those_off_the_board_keep_their_rating_and_take_no_rank():
    table = rank_table(
        [
            summary(1, 1900, idle_days=366),
            summary(2, 1850, idle_days=365),
            summary(3, 1700, matches=0),
            summary(4, 1600, kept_off=True),
            summary(5, 1500),
        ],
        KINDS["elo"],
        NOW,
    )
    assert [(placing.rank, placing.rating) for placing in table] == [
        (None, 1800),
        (1, 1750),
        (None, 1700),
        (None, 1600),
        (2, 1500),
    ]


@given(st.lists(st.integers(1495, 1505), max_size=25))
def test_a_rank_is_one_more_than_the_number_of_better_players(ratings):
    table = rank_table([summary(player, rating) for player, rating in enumerate(ratings)], KINDS["elo"], NOW)
    assert [placing.rank for placing in table] == [
        1 + sum(other > own for other in ratings) for own in sorted(ratings)[::-1]
    ]


def test_a_later_decision_about_the_whole_season_overrides_an_earlier_one():
    timeline = rule_timeline(KINDS["elo"], [((50, 5), {"k_settled": 40, "margin": True}), ((0, 1), {"k_settled": 20})])
    assert [(each.at, each.rules.system.k_settled, each.rules.system.margin) for each in timeline] == [
        (0, 20, False),
        (50, 20, True),
    ]
