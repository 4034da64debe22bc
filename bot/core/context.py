"""What every use case works with, and who asks for it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from bot.core.workers import Workers
from bot.errors import UserError
from bot.i18n import _
from storage.engine.database import Database

# Fewer items than this take less time than the hop to a thread would.
INLINE_ITEMS = 200

Result = TypeVar("Result")


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Core:
    db: Database
    clock: Callable[[], datetime] = system_clock
    workers: Workers = field(default_factory=Workers)
    backups: Path | None = None
    """The folder of the backups, where the list of deletions is kept too. None for a database that has none."""
    public_url: str | None = None
    """Where visitors reach the web site, if that is known."""

    def now(self) -> int:
        return int(self.clock().timestamp())


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who may not be a stored player yet: a member by `discord_id`, or a guest by name or `player_id`."""

    name: str
    discord_id: int | None = None
    player_id: int | None = None


STRANGER = Person("", player_id=0)
"""In a list of finishers, a seat that is held by a bot or by someone from outside the club."""


@dataclass(frozen=True, slots=True)
class Actor:
    guild_id: int
    person: Person | None = None
    """None for the bot itself and for the command line."""
    is_moderator: bool = False
    manages_server: bool = False
    channel_id: int | None = None
    role_ids: frozenset[int] = frozenset()

    @classmethod
    def operator(cls, guild_id: int) -> "Actor":
        return cls(guild_id, is_moderator=True, manages_server=True)

    @property
    def discord_id(self) -> int | None:
        return self.person.discord_id if self.person else None

    def require_moderator(self) -> None:
        if not self.is_moderator:
            raise UserError(_("Only moderators can do that: it takes Manage Server, or the role chosen in `/setup`."))

    def is_barred_from(self, person: Person) -> bool:
        """Whether it is their own record, which takes Manage Server to change."""
        return not self.manages_server and person.discord_id == self.discord_id

    def require_not_self(self, person: Person) -> None:
        if self.is_barred_from(person):
            raise UserError(_("That concerns your own record, so another moderator has to do it."))

    def require_manager(self) -> None:
        if not self.manages_server:
            raise UserError(_("That takes the Manage Server permission."))


async def off_loop(items: int, work: Callable[[], Result]) -> Result:
    """Do work on a thread if its number of items would hold up the event loop."""
    return work() if items < INLINE_ITEMS else await asyncio.to_thread(work)
