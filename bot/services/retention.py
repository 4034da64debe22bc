"""Deletes a server's data some time after the bot is removed from it, and clears deleted data out of the file."""

import logging
from collections.abc import Set

from bot.scoring.ladder.decay import DAY
from bot.services.core import Core
from bot.services.guilds import LOCAL_GUILD_ID
from storage import guilds, retention
from storage.database import Writer
from storage.errors import StorageError

GRACE_DAYS = 30
# Writes wait while the file is rewritten, so a larger one is done at most once a day.
COMPACTED_AT_ONCE_BYTES = 32 << 20

log = logging.getLogger(__name__)


async def take_roll(core: Core, present: Set[int]) -> None:
    """Start the countdown of every stored server that the bot is not in, and stop that of any other."""
    async with core.db.read() as snapshot:
        absent = set(await guilds.ids(snapshot)) - present - {LOCAL_GUILD_ID}
        counting = (await retention.removals(snapshot)).keys()
    if absent == counting:
        return
    async with core.db.write() as db:
        await retention.note_removals(db, absent - counting, core.now())
        await retention.forget_removals(db, counting - absent)
    for guild_id in absent - counting:
        log.warning(
            "The bot is not in server %d. Unless invited back, it deletes that data in %d days.", guild_id, GRACE_DAYS
        )
    for guild_id in counting - absent:
        log.info("The bot is back in server %d, whose data stays.", guild_id)


async def delete_overdue(core: Core) -> int | None:
    """Only straight after `take_roll`. Returns when the next server falls due."""
    deadlines = {each: at + GRACE_DAYS * DAY for each, at in (await retention.removals(core.db.quick)).items()}
    for guild_id in [each for each, deadline in deadlines.items() if deadline <= core.now()]:
        del deadlines[guild_id]
        async with core.db.write() as db:
            # An invitation can arrive while an earlier server is being deleted.
            if guild_id not in await retention.removals(db):
                continue
            await retention.delete_server(db, guild_id)
            await plan_compaction(db, core.now())
        log.info("Deleted the data of server %d, which the bot left %d days ago.", guild_id, GRACE_DAYS)
    return min(deadlines.values(), default=None)


async def plan_compaction(db: Writer, now: int) -> None:
    small = await retention.size(db) <= COMPACTED_AT_ONCE_BYTES
    await retention.plan_compaction(db, now if small else _next_midnight(now))


async def compact_if_due(core: Core) -> int | None:
    """Returns when it is next due."""
    due = await retention.compaction_due(core.db.quick)
    if due is None or due > core.now():
        return due
    try:
        if await retention.compact(core.db):
            return None
    except StorageError as error:
        log.error("Could not compact the database after a deletion, and will try again at midnight UTC. %s", error)
    retry = _next_midnight(core.now())
    async with core.db.write() as db:
        await retention.plan_compaction(db, retry)
    return retry


def _next_midnight(now: int) -> int:
    return (now // DAY + 1) * DAY
