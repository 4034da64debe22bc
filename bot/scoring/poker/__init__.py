"""Hold'em equity, ICM, and the dollar value of a Mystery Battle Royale hand."""

from bot.scoring.poker.odds import equity
from bot.scoring.poker.prizes import icm

__all__ = ["equity", "icm"]
