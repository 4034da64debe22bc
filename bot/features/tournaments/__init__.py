"""Tournaments, whose games are scheduled games and whose draw is derived from their results."""

from storage.tournaments import LIVE, Booking, Entrant, Status, Tournament

__all__ = ["LIVE", "Booking", "Entrant", "Status", "Tournament"]
