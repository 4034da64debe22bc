"""The threads and voice channels of games: which there should be, the record of those made, and lobby codes."""

from storage.rooms import Booking, Room, Visit

__all__ = ["Booking", "Room", "Visit"]
