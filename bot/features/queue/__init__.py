"""Pick-up queues and the games that they make."""

from storage.queue.queue_games import Answer, Game, Phase
from storage.queue.queues import Entry, Panel, Queue

__all__ = ["Answer", "Entry", "Game", "Panel", "Phase", "Queue"]
