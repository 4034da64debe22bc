"""Opening totals: what players had in a season before the events that are recorded here."""

from collections.abc import Iterable

from storage.engine.database import Reader, Row, Writer

IN_FORCE = """league_openings AS own WHERE season_id = ?1 AND import_id = (
    SELECT import_id FROM league_openings JOIN imports ON imports.id = import_id
    WHERE season_id = ?1 AND player_id = own.player_id ORDER BY number DESC LIMIT 1)"""
"""The rows that count in season ?1. A player has several if two names of one table were linked."""


async def of_season(db: Reader, season_id: int) -> list[Row]:
    """(player id, points, events, wins)."""
    return await db.all(
        f"SELECT player_id, sum(points), sum(events), sum(wins) FROM {IN_FORCE} GROUP BY player_id", season_id
    )


async def ids_in_force(db: Reader, season_id: int) -> list[Row]:
    """(player id, row id)."""
    return await db.all(f"SELECT player_id, id FROM {IN_FORCE}", season_id)


async def latest_digest(db: Reader, season_id: int) -> int | None:
    """Of the last table that gave the season any."""
    digest: int | None = await db.value(
        """SELECT digest FROM imports WHERE id IN (SELECT import_id FROM league_openings WHERE season_id = ?)
           AND content = 'totals' ORDER BY number DESC LIMIT 1""",
        season_id,
    )
    return digest


async def latest(db: Reader, season_id: int) -> Row | None:
    """The number and the moment of that import."""
    return await db.one(
        """SELECT number, at FROM imports WHERE id IN (SELECT import_id FROM league_openings WHERE season_id = ?)
           AND content = 'totals' ORDER BY number DESC LIMIT 1""",
        season_id,
    )


async def has_later_import(db: Reader, season_id: int, number: int, until: int | None) -> bool:
    """Whether an import after that number put events up to a moment on top of the totals. With none, undated ones."""
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM league_events JOIN imported_events ON event_id = league_events.id
               JOIN imports ON imports.id = import_id WHERE season_id = ?1 AND imports.number > ?2
               AND iif(?3 IS NULL, NOT dated, played_at <= ?3
               AND imports.id NOT IN (SELECT import_id FROM league_openings WHERE season_id = ?1)))""",
            *(season_id, number, until),
        )
    )


async def add(db: Writer, season_id: int, import_id: int, rows: Iterable[Row]) -> None:
    """Each is (player id, points, events, wins)."""
    await db.run_many(
        "INSERT INTO league_openings (season_id, import_id, player_id, points, events, wins) VALUES (?, ?, ?, ?, ?, ?)",
        ((season_id, import_id, *row) for row in rows),
    )
