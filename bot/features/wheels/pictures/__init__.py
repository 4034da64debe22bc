"""Pictures of prize wheels."""

from bot.features.wheels.pictures.comparison import ComparisonPicture
from bot.features.wheels.pictures.landing import LandingPicture
from bot.features.wheels.pictures.odds import OddsPicture

__all__ = ["ComparisonPicture", "LandingPicture", "OddsPicture"]
