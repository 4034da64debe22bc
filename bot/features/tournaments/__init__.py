"""Tournaments, whose games are scheduled games and whose draw is derived from their results."""

from storage.tournament_games import Booking
from storage.tournaments import LIVE, Entrant, Status, Tournament

__all__ = ["LIVE", "Booking", "Entrant", "Status", "Tournament"]
