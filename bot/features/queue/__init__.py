"""Pick-up queues and the games that they make."""

from storage.queue.queues import Panel, Queue
from storage.queue.subs import State as SubState

__all__ = ["Panel", "Queue", "SubState"]
