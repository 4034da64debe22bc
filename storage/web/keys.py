"""The keys of the API, and the writes that they have made with an Idempotency-Key."""

from dataclasses import dataclass
from typing import NamedTuple

from storage import guilds
from storage.engine.database import Reader, Writer

_COLUMNS = "id, guild_id, name, hash, created_at, used_at"


@dataclass(frozen=True, slots=True)
class Key:
    id: int
    guild_id: int
    name: str
    hash: str
    created_at: int
    used_at: int | None


class Earlier(NamedTuple):
    digest: str
    number: int | None
    """Of the match that it made, unless that is gone."""


async def of_guild(db: Reader, guild_id: int) -> list[Key]:
    rows = await db.all(f"SELECT {_COLUMNS} FROM api_keys WHERE guild_id = ? ORDER BY id", guild_id)
    return [Key(*row) for row in rows]


async def by_hash(db: Reader, hashed: str) -> Key | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM api_keys WHERE hash = ?", hashed)
    return Key(*row) if row else None


async def any_exist(db: Reader) -> bool:
    return bool(await db.value("SELECT 1 FROM api_keys LIMIT 1"))


async def add(db: Writer, guild_id: int, name: str, hashed: str, now: int) -> None:
    await guilds.ensure(db, guild_id)
    await db.run(
        "INSERT INTO api_keys (guild_id, name, hash, created_at) VALUES (?, ?, ?, ?)", guild_id, name, hashed, now
    )


async def remove(db: Writer, hashed: str) -> None:
    await db.run("DELETE FROM api_keys WHERE hash = ?", hashed)


async def note_use(db: Writer, key_id: int, now: int) -> None:
    await db.run("UPDATE api_keys SET used_at = ? WHERE id = ?", now, key_id)


async def earlier(db: Reader, key_id: int, token: str) -> Earlier | None:
    row = await db.one(
        """SELECT digest, number FROM api_requests LEFT JOIN matches ON matches.id = match_id
           WHERE key_id = ? AND token = ?""",
        key_id,
        token,
    )
    return Earlier(*row) if row else None


async def remember(db: Writer, key_id: int, token: str, digest: str, match_id: int, now: int) -> None:
    await db.run("INSERT INTO api_requests VALUES (?, ?, ?, ?, ?)", key_id, token, digest, match_id, now)


async def forget_before(db: Writer, moment: int) -> None:
    await db.run("DELETE FROM api_requests WHERE at < ?", moment)
