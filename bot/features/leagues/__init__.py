"""The use cases of leagues, and the stored records that they hand on."""

from storage.leagues.league_results import BonusEntry, Event
from storage.leagues.leagues import League, LeagueSeason

__all__ = ["BonusEntry", "Event", "League", "LeagueSeason"]
