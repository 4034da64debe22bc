"""The outbox: every update of Discord and every timer is a row, written with the change that calls for it.

A feature declares a topic, and its use case adds a row in its own transaction, in whichever process that runs:

    CARD = Topic[int]("match.card")
    await CARD.add(db, guild_id, match.number)

Its cog's `setup` names the handler, with `bot.outbox.register(CARD, redraw)`. See `bot.chat.deliveries`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from storage import outbox
from storage.engine.database import Reader, Writer
from storage.outbox import Key, Subject

# The server of timers that belong to the whole bot.
NO_SERVER = -1
SOON = 0

About = TypeVar("About", bound=Subject)


@dataclass(frozen=True)
class Topic(Generic[About]):
    """A kind of work. Its subjects are numbers, or tuples of numbers and words; 0 where a server has only one.

    Discord's final refusal drops a row, so a timer that must survive one has a topic of its own, which only writes.
    """

    name: str
    """Stored in rows, so it never changes."""
    gather_seconds: int = 2
    """How long a row that is due `SOON` may wait, so that a burst of writes is one update."""
    needs_discord: bool = True
    """Its rows wait while the bot is not in their server, or the server is unavailable."""
    background: bool = False
    """Its rows go behind all other work, the highest subject first."""

    async def add(self, db: Writer, guild_id: int, subject: About, due_at: int = SOON) -> None:
        """Equal rows merge, and the earlier moment wins: a handler that is early just returns the right one."""
        await self.add_all(db, guild_id, [subject], due_at)

    async def add_all(self, db: Writer, guild_id: int, subjects: Iterable[About], due_at: int = SOON) -> None:
        await outbox.add(db, guild_id, self.name, subjects, due_at)

    async def cancel(self, db: Writer, guild_id: int, subject: About) -> None:
        """Spares a timer's handler a run with nothing to do."""
        await outbox.remove(db, self.key(guild_id, subject))

    async def subjects(self, db: Reader, guild_id: int) -> list[About]:
        return cast(list[About], await outbox.subjects_of(db, guild_id, self.name))

    def key(self, guild_id: int, subject: About) -> Key:
        return Key(guild_id, self.name, subject)
