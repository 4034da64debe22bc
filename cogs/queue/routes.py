"""The names of the queue's buttons. Cards use them and handlers redraw cards, so neither can own them."""

from enum import StrEnum


class Press(StrEnum):
    JOIN = "queue.join"
    LEAVE = "queue.leave"
    REJOIN = "queue.rejoin"
    READY = "queue.ready"
    DECLINE = "queue.decline"
    RESULT = "queue.result"
    SCORE = "queue.score"
    PLACES = "queue.places"
    STAKES = "queue.stakes"
    CALL_OFF = "queue.call-off"

    def to(self, *arguments: int) -> str:
        return ":".join([self, *map(str, arguments)])
