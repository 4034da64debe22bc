"""Pictures of prize wheels."""

from bot.images.wheel.comparison import ComparisonPicture
from bot.images.wheel.landing import LandingPicture
from bot.images.wheel.odds import OddsPicture

__all__ = ["ComparisonPicture", "LandingPicture", "OddsPicture"]
