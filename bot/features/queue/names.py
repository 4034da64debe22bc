"""What a queue is called, on cards and in the audit log."""

from typing import Any

from bot.core.audit import Details
from bot.core.games import is_for_lobbies
from bot.i18n import Text, _, join
from storage.queue.queues import Queue


def queue_name(queue: Queue) -> Text:
    return logged_name(logged(queue))


def logged(queue: Queue) -> dict[str, Any]:
    """The details by which an entry of the audit log names it."""
    ladder = queue.ladder
    return {"ladder_id": ladder.id, "ladder": ladder.name, "size": queue.size, "is_lobby": is_for_lobbies(ladder)}


def logged_name(details: Details) -> Text:
    size = details["size"]
    shape = _("lobby of {size}", size=size) if details["is_lobby"] else _("{size}v{size}", size=size)
    return join(" · ", [details["ladder"], shape])
