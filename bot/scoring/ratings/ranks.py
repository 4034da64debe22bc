"""The old names, until their users have moved to `RatingSystem.rank_of`."""

from bot.scoring.ratings.system import Rank
from bot.scoring.ratings.systems.autochess import RANK_WIDTH, AutoChess

__all__ = ["RANK_WIDTH", "Rank", "rank_of"]


def rank_of(mmr: float, offset: int = 0) -> Rank:
    return AutoChess(rank_offset=offset).rank_of(mmr)
