"""Clears deleted data out of the database file's unused space."""

import logging

from bot.core.context import Core
from bot.core.outbox import NO_SERVER, Topic
from bot.scoring.ratings.decay import DAY
from storage import outbox
from storage.engine.database import Writer
from storage.engine.errors import StorageError
from storage.servers import retention

# Writes wait while the file is rewritten, so a larger one is done at most once a day.
COMPACTED_AT_ONCE_BYTES = 32 << 20

COMPACTION = Topic[int]("database.compaction", needs_discord=False)

log = logging.getLogger(__name__)


async def plan(db: Writer, now: int) -> None:
    small = await retention.size(db) <= COMPACTED_AT_ONCE_BYTES
    await COMPACTION.add(db, NO_SERVER, 0, now if small else _next_midnight(now))


async def run_if_due(core: Core) -> int | None:
    """Returns when it is next due. Whoever deletes calls it too, since the terminal has no dispatcher."""
    try:
        async with core.db.write() as db:
            planned = await outbox.get(db, COMPACTION.key(NO_SERVER, 0))
            if planned is None or planned.due_at > core.now():
                return planned.due_at if planned else None
            if await retention.compact(db):
                await COMPACTION.cancel(db, NO_SERVER, 0)
                return None
    except StorageError as error:
        log.error("Could not compact the database after a deletion, and will try again at midnight UTC. %s", error)
    retry = _next_midnight(core.now())
    async with core.db.write() as db:
        await COMPACTION.cancel(db, NO_SERVER, 0)
        await COMPACTION.add(db, NO_SERVER, 0, retry)
    return retry


def _next_midnight(now: int) -> int:
    return (now // DAY + 1) * DAY
