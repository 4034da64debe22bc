"""Ladders, and which one a channel uses by default."""

from dataclasses import dataclass

from storage import guilds
from storage.engine.database import Reader, Row, Writer

_COLUMNS = "id, guild_id, name, kind, archived"


@dataclass(frozen=True, slots=True)
class Ladder:
    id: int
    guild_id: int
    name: str
    kind: str
    archived: bool = False


def _from_row(row: Row) -> Ladder:
    ladder_id, guild_id, name, kind, archived = row
    return Ladder(ladder_id, guild_id, name, kind, bool(archived))


async def get(db: Reader, guild_id: int, ladder_id: int) -> Ladder | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM ladders WHERE guild_id = ? AND id = ?", guild_id, ladder_id)
    return _from_row(row) if row else None


async def of_guild(db: Reader, guild_id: int) -> list[Ladder]:
    """Oldest first."""
    rows = await db.all(f"SELECT {_COLUMNS} FROM ladders WHERE guild_id = ? ORDER BY id", guild_id)
    return [_from_row(row) for row in rows]


async def add(db: Writer, guild_id: int, name: str, name_key: str, kind: str) -> Ladder:
    await guilds.ensure(db, guild_id)
    ladder_id = await db.value(
        "INSERT INTO ladders (guild_id, name, name_key, kind) VALUES (?, ?, ?, ?) RETURNING id",
        guild_id,
        name,
        name_key,
        kind,
    )
    return Ladder(ladder_id, guild_id, name, kind)


async def rename(db: Writer, ladder_id: int, name: str, name_key: str) -> None:
    await db.run("UPDATE ladders SET name = ?, name_key = ? WHERE id = ?", name, name_key, ladder_id)


async def set_archived(db: Writer, ladder_id: int, archived: bool) -> None:
    await db.run("UPDATE ladders SET archived = ? WHERE id = ?", archived, ladder_id)


async def channel_defaults(db: Reader, guild_id: int) -> dict[int, int]:
    """Ladder ids by channel id."""
    return dict(await db.all("SELECT channel_id, ladder_id FROM channel_ladders WHERE guild_id = ?", guild_id))


async def set_channel_default(db: Writer, guild_id: int, channel_id: int, ladder_id: int | None) -> None:
    await db.run("DELETE FROM channel_ladders WHERE guild_id = ? AND channel_id = ?", guild_id, channel_id)
    if ladder_id is not None:
        await db.run("INSERT INTO channel_ladders VALUES (?, ?, ?)", guild_id, channel_id, ladder_id)
