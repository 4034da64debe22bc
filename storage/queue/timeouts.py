"""Who is kept out of the queues for a time, and the missed ready checks that are still held against them."""

from storage.engine.database import Reader, Writer

_IN_CHECKS = "NOT excused AND game_id IN (SELECT id FROM games WHERE phase = 'checking')"


async def ends_at(db: Reader, player_id: int, now: int) -> int | None:
    end: int | None = await db.value(
        "SELECT ends_at FROM queue_timeouts WHERE player_id = ? AND ends_at > ?", player_id, now
    )
    return end


async def put(db: Writer, player_id: int, until: int) -> None:
    await db.run("INSERT OR REPLACE INTO queue_timeouts VALUES (?, ?)", player_id, until)


async def add_no_show(db: Writer, player_id: int, now: int, forgotten_at: int) -> int:
    """Returns how many are remembered, this one included."""
    await db.run("DELETE FROM queue_no_shows WHERE player_id = ? AND forgotten_at <= ?", player_id, now)
    await db.run("INSERT INTO queue_no_shows VALUES (?, ?)", player_id, forgotten_at)
    return int(await db.value("SELECT count(*) FROM queue_no_shows WHERE player_id = ?", player_id))


async def forget(db: Writer, player_id: int) -> None:
    await db.run("DELETE FROM queue_timeouts WHERE player_id = ?", player_id)
    await db.run("DELETE FROM queue_no_shows WHERE player_id = ?", player_id)


async def is_excused(db: Reader, game_id: int) -> bool:
    return bool(await db.value("SELECT excused FROM queue_games WHERE game_id = ?", game_id))


async def any_to_excuse(db: Reader) -> bool:
    return bool(await db.value(f"SELECT 1 FROM queue_games WHERE {_IN_CHECKS}"))


async def excuse_open_checks(db: Writer) -> None:
    await db.run(f"UPDATE queue_games SET excused = true WHERE {_IN_CHECKS}")
