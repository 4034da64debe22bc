"""Pictures of a tournament, made from its view."""

from bot.features.tournaments.pictures.building import chances_picture, podium_picture, section_picture

__all__ = ["chances_picture", "podium_picture", "section_picture"]
