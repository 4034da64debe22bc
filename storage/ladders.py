"""Ladders, and which one a channel uses by default."""

from dataclasses import dataclass

from storage import guilds
from storage.engine.database import Reader, Row, Writer

_COLUMNS = "id, guild_id, name, kind, archived"
_OPEN = "'pending', 'disputed', 'referred'"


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


async def with_games_in_play(db: Reader, guild_id: int) -> list[Ladder]:
    rows = await db.all(
        f"""SELECT {_COLUMNS} FROM ladders WHERE guild_id = ? AND NOT archived
            AND EXISTS (SELECT 1 FROM games WHERE ladder_id = ladders.id AND phase = 'playing') ORDER BY id""",
        guild_id,
    )
    return [_from_row(row) for row in rows]


async def has_matches(db: Reader, ladder_id: int) -> bool:
    """Whether any counts, or is waiting to."""
    return bool(
        await db.value(
            f"SELECT 1 FROM matches WHERE ladder_id = ? AND status IN ('confirmed', {_OPEN}) LIMIT 1", ladder_id
        )
    )


async def has_size(db: Reader, ladder_id: int, players: int, on_a_side: int | None, latest: int) -> bool:
    """Whether one of its latest matches, or an open report, has that many players and such a side."""
    return bool(
        await db.value(
            f"""SELECT 1 FROM (
                    SELECT * FROM (
                        SELECT id, strangers FROM matches WHERE ladder_id = ?1 AND status = 'confirmed'
                        ORDER BY played_at DESC LIMIT ?4
                    ) UNION ALL SELECT id, strangers FROM matches WHERE ladder_id = ?1 AND status IN ({_OPEN})
                ) WHERE (
                    SELECT count(*) + coalesce(json_array_length(strangers), 0) = ?2
                           AND (?3 IS NULL OR ?3 IN (sum(side = 0), sum(side = 1)))
                    FROM participants WHERE match_id = id
                ) LIMIT 1""",
            ladder_id,
            players,
            on_a_side,
            latest,
        )
    )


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
