import pytest

from bot.features.roles.bands import band_from
from bot.scoring.ratings.systems.autochess import AutoChess


def band(top=None, low=None, high=None, rank=None, to_rank=None):
    return band_from(top, low, high, rank, to_rank)


@pytest.mark.parametrize(
    ("terms", "inside", "outside"),
    [
        ({"low": 1600}, [1599.5, 9000], [1599.4]),
        ({"high": 0}, [0.4, -80], [0.5]),
        ({"rank": "Knight"}, [800, 1519], [799, 1520]),
        ({"rank": "knight 6"}, [1200, 1279], [1199, 1280]),
        ({"rank": "Ладья", "to_rank": "King"}, [2240, 3039], [2239, 3040]),
        ({"to_rank": "Pawn-2"}, [-500, 239], [240]),
        ({"rank": "Queen"}, [3040, 99_999], [3039]),
    ],
)
def test_edges(terms, inside, outside):
    assert [rating for rating in inside + outside if band(**terms).includes(1, rating, AutoChess())] == inside


def test_ranks_follow_the_ladders_offset():
    assert [band(rank="Knight").includes(1, mmr, AutoChess(rank_offset=340)) for mmr in (1139, 1140)] == [False, True]
