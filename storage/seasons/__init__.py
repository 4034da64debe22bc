"""What seasons held, when they are to end, and where their podiums are posted."""

from storage.seasons.contents import league_contents, matches_of_player

__all__ = ["league_contents", "matches_of_player"]
