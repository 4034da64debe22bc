"""When the bot was removed from each server, and making deleted data leave the file itself."""

from collections.abc import Iterable

from storage import bot_state
from storage.database import Database, Reader, Writer

# Facts about this bot, not about the server: an exported server must not carry its countdown to a new home.
_REMOVED = "removed_from:"
_COMPACT_AT = "compact_at"


async def removals(db: Reader) -> dict[int, int]:
    """The moment of removal, by server."""
    rows = await db.all("SELECT key, value FROM bot_state WHERE key GLOB ?", f"{_REMOVED}*")
    return {int(key.removeprefix(_REMOVED)): int(moment) for key, moment in rows}


async def note_removals(db: Writer, guild_ids: Iterable[int], now: int) -> None:
    await db.run_many(
        "INSERT OR IGNORE INTO bot_state VALUES (?, ?)", [(f"{_REMOVED}{each}", now) for each in guild_ids]
    )


async def forget_removals(db: Writer, guild_ids: Iterable[int]) -> None:
    await db.run_many("DELETE FROM bot_state WHERE key = ?", [(f"{_REMOVED}{each}",) for each in guild_ids])


async def delete_server(db: Writer, guild_id: int) -> None:
    await db.run("DELETE FROM guilds WHERE id = ?", guild_id)
    await forget_removals(db, [guild_id])


async def size(db: Reader) -> int:
    return int(await db.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))


async def compaction_due(db: Reader) -> int | None:
    moment = await bot_state.get(db, _COMPACT_AT)
    return None if moment is None else int(moment)


async def plan_compaction(db: Writer, moment: int) -> None:
    await bot_state.put(db, _COMPACT_AT, str(moment))


async def compact(database: Database) -> bool:
    """Rewrite the file and empty its log: `secure_delete` misses the copies left behind when rows moved between pages.

    Returns False if a long read kept the log from being emptied.
    """
    async with database.write() as db:
        # Neither can run in a transaction. Holding the writer's turn makes other writes queue, not time out.
        await db.run("COMMIT")
        await db.run("VACUUM")
        blocked = await db.value("PRAGMA wal_checkpoint(TRUNCATE)")
        await db.run("BEGIN IMMEDIATE")
        if not blocked:
            await db.run("DELETE FROM bot_state WHERE key = ?", _COMPACT_AT)
    return not blocked
