"""Who is away for a while, and who has been retired."""

from storage.engine.database import Reader, Writer
from storage.ledger import END, Position

_OF_GUILD = "CROSS JOIN players ON players.id = player_id WHERE guild_id = ?1"


def retired_at(moment: str) -> str:
    """A query for the ids of those who have no place in the table of a moment, which is given as SQL."""
    return f"SELECT player_id FROM retirements WHERE at < {moment} AND (ends_at IS NULL OR ends_at >= {moment})"


async def retired(db: Reader, guild_id: int, before: Position = END) -> frozenset[int]:
    return frozenset(await db.column(f"SELECT player_id FROM ({retired_at('?2')}) {_OF_GUILD}", guild_id, before[0]))


async def retire(db: Writer, player_id: int, now: int) -> None:
    await db.run("INSERT INTO retirements (player_id, at) VALUES (?, ?)", player_id, now)


async def bring_back(db: Writer, player_id: int, now: int) -> None:
    await db.run("UPDATE retirements SET ends_at = ? WHERE player_id = ? AND ends_at IS NULL", now, player_id)


async def away(db: Reader, guild_id: int, at: int) -> dict[int, int | None]:
    """Those who are still away at a moment, and when each is back, if they have said."""
    still = "(ends_at IS NULL OR ends_at > ?2)"
    return dict(await db.all(f"SELECT player_id, ends_at FROM absences {_OF_GUILD} AND {still}", guild_id, at))


async def set_away(db: Writer, player_id: int, ends_at: int | None) -> None:
    await db.run("INSERT OR REPLACE INTO absences VALUES (?, ?)", player_id, ends_at)


async def set_back(db: Writer, player_id: int) -> None:
    await db.run("DELETE FROM absences WHERE player_id = ?", player_id)


async def clear_ended(db: Writer, guild_id: int, now: int) -> bool:
    """Returns whether anyone is back."""
    ended = f"SELECT player_id FROM absences {_OF_GUILD} AND ends_at <= ?2"
    return bool(await db.all(f"DELETE FROM absences WHERE player_id IN ({ended}) RETURNING 1", guild_id, now))
