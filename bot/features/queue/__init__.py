"""Pick-up queues and the games that they make."""

from storage.queue.queues import Panel, Queue

__all__ = ["Panel", "Queue"]
