"""Makes a file for a user in a worker, so under its memory cap, and fits it to Discord's upload limit."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bot.core.context import Actor, Core
from bot.files.uploads import zipped
from bot.i18n import Text
from storage.engine.database import Database

# Discord's limit where a server has no boosts. Some take far more, but the file passes through the bot's memory.
MAX_PLAIN_BYTES = 10 << 20
MAX_ZIPPED_BYTES = 100 << 20


class Export(NamedTuple):
    filename: str
    content: bytes
    note: Text | None = None
    """What the file leaves out."""


Maker = Callable[[Core, Actor], Awaitable[Export]]


async def download(core: Core, actor: Actor, make: Maker, limit: int) -> Export | None:
    """One at a time for a user. None if even a zip is over `limit` bytes. `make` has to be picklable."""
    return await core.workers.run(_fitted, core.db.path, core.clock(), actor, make, limit, owner=actor.discord_id)


def _fitted(database: Path, now: datetime, actor: Actor, make: Maker, limit: int) -> Export | None:
    async def run() -> Export:
        async with Database(database) as db:
            return await make(Core(db, lambda: now), actor)

    made = asyncio.run(run())
    if len(made.content) <= min(limit, MAX_PLAIN_BYTES):
        return made
    packed = zipped(made.filename, made.content)
    return Export(f"{made.filename}.zip", packed, made.note) if len(packed) <= min(limit, MAX_ZIPPED_BYTES) else None
