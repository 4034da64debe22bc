"""Facts about people who are known only by a keyed hash, and the keys."""

import json
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from storage.engine.database import Reader, Writer


class Kind(StrEnum):
    DELETED = "deleted"
    HIDDEN = "hidden"
    """For someone who hid, but whom a restored backup does not have yet."""
    BANNED = "banned"
    """For someone who was banned when they deleted their data, until they are stored again."""
    LEFT = "left"
    """For someone who had played when they deleted their data."""
    COOLING = "cooling"
    """For someone who deleted their data with a debt of pings. Its moment is when that is cleared."""


class Mark(NamedTuple):
    person: str
    """Any text that is the same for all the hashes of one person, and for nobody else's."""
    at: int
    player_id: int | None = None


async def keys(db: Reader) -> list[str]:
    """Oldest first."""
    return await db.column("SELECT key FROM hash_keys ORDER BY id")


async def add_keys(db: Writer, new: Iterable[str]) -> None:
    await db.run_many("INSERT OR IGNORE INTO hash_keys (key) VALUES (?)", ((key,) for key in new))


async def put(db: Writer, guild_id: int, kind: Kind, hashes: Iterable[str], mark: Mark) -> None:
    await db.run_many(
        "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?)",
        ((guild_id, kind.value, each, *mark) for each in hashes),
    )


async def remove(db: Writer, guild_id: int, kind: Kind, hashes: Iterable[str]) -> None:
    await db.run(
        "DELETE FROM marks WHERE guild_id = ? AND kind = ? AND hash IN (SELECT value FROM json_each(?))",
        guild_id,
        kind.value,
        json.dumps(list(hashes)),
    )


async def of_guild(db: Reader, guild_id: int, kind: Kind, since: int = 0) -> dict[str, Mark]:
    rows = await db.all(
        "SELECT hash, person, at, player_id FROM marks WHERE guild_id = ? AND kind = ? AND at >= ?",
        guild_id,
        kind.value,
        since,
    )
    return {row[0]: Mark(*row[1:]) for row in rows}
