import pytest

from bot.i18n import ENGLISH
from bot.scoring.ratings.systems.autochess import AutoChess


@pytest.mark.parametrize(
    ("mmr", "label"),
    [
        (-500, "Pawn-1"),
        (159, "Pawn-1"),
        (160, "Pawn-2"),
        (799, "Pawn-9"),
        (800, "Knight-1"),
        (1200, "Knight-6"),
        (1520, "Bishop-1"),
        (2240, "Rook-1"),
        (2959, "Rook-9"),
        (2960, "King"),
        (3039, "King"),
        (3040, "Queen"),
        (99_999, "Queen"),
    ],
)
def test_rank_boundaries(mmr, label):
    assert ENGLISH(AutoChess().rank_of(mmr).label) == label
    assert ENGLISH(AutoChess(rank_offset=340).rank_of(mmr + 340).label) == label


def test_progress_to_the_next_rank():
    assert [AutoChess().rank_of(mmr).progress for mmr in (0, 800, 860, 3040)] == [0, 0, 0.75, None]
