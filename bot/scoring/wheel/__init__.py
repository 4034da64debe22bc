"""Prize wheels: what one is worth, and what a spin of it pays."""

from bot.scoring.wheel.analysis import Analysis, OptionOdds, SectorOdds, analyse
from bot.scoring.wheel.checks import check_bet, check_defined, playable
from bot.scoring.wheel.effort import TooHardError
from bot.scoring.wheel.model import MAIN, Wheel
from bot.scoring.wheel.spin import Offer, Spin, Turn, spin
from bot.scoring.wheel.worth import Figure, Volatility, Worth

__all__ = [
    "MAIN",
    "Analysis",
    "Figure",
    "Offer",
    "OptionOdds",
    "SectorOdds",
    "Spin",
    "TooHardError",
    "Turn",
    "Volatility",
    "Wheel",
    "Worth",
    "analyse",
    "check_bet",
    "check_defined",
    "playable",
    "spin",
]
