"""When a queue has enough players for a game, and which of those waiting they are."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import games, ledger
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format
from storage.engine.database import Reader
from storage.queue import queues
from storage.queue.queues import Entry, Queue


class ShortStart(NamedTuple):
    """The vote of those waiting for a lobby to start as they are."""

    size: int
    votes: int

    @property
    def needed(self) -> int:
        return self.size // 2 + 1


def capacity(queue: Queue) -> int:
    return queue.size if games.is_for_lobbies(queue.ladder) else 2 * queue.size


async def short_start(db: Reader, queue: Queue, in_line: Sequence[Entry]) -> ShortStart | None:
    """None where the queue cannot start with these. A vote does not hold for fewer players than it was cast for."""
    size = len(in_line)
    if not (games.is_for_lobbies(queue.ladder) and 2 <= size < queue.size):
        return None
    rules = (await ledger.rulebook(db, queue.ladder)).current
    if not rules.takes(Size.of(Format.LOBBY, [1] * (size + strangers(rules, queue, size)))):
        return None
    return ShortStart(size, sum(0 < (entry.short_size or 0) <= size for entry in in_line))


def strangers(rules: Rules, queue: Queue, players: int) -> int:
    """The seats that a short-handed lobby leaves to bots or strangers: all of them, if the ladder takes so many."""
    return queue.size - players if queue.size - players <= rules.max_strangers else 0


async def next_players(db: Reader, queue: Queue) -> list[Entry]:
    in_line, size = await queues.waiting(db, queue.id), capacity(queue)
    if len(in_line) >= size:
        return in_line[:size]
    vote = await short_start(db, queue, in_line) if any(entry.short_size for entry in in_line) else None
    return in_line if vote and vote.votes >= vote.needed else []
