"""The scheduled ends of ladders' seasons. A league's is kept in its season."""

from dataclasses import dataclass

from storage.engine.database import Reader, Writer
from storage.ladders import Ladder


@dataclass(frozen=True, slots=True)
class ScheduledEnd:
    at: int
    keep: float
    channel_id: int | None


@dataclass(frozen=True, slots=True)
class UnpostedPodium:
    id: int
    guild_id: int
    ladder_id: int | None
    league_id: int | None
    season_number: int
    channel_id: int | None


async def scheduled_end(db: Reader, ladder_id: int) -> ScheduledEnd | None:
    row = await db.one("SELECT at, keep, channel_id FROM season_ends WHERE ladder_id = ?", ladder_id)
    return ScheduledEnd(*row) if row else None


async def schedule_end(db: Writer, ladder_id: int, end: ScheduledEnd | None) -> None:
    await db.run("DELETE FROM season_ends WHERE ladder_id = ?", ladder_id)
    if end:
        await db.run("INSERT INTO season_ends VALUES (?, ?, ?, ?)", ladder_id, end.at, end.keep, end.channel_id)


async def first_scheduled_end(db: Reader) -> tuple[int, Ladder] | None:
    """The soonest on any server."""
    row = await db.one(
        """SELECT at, archived, id, guild_id, name, kind FROM season_ends JOIN ladders ON id = ladder_id
           ORDER BY at LIMIT 1"""
    )
    if row is None:
        return None
    at, archived, ladder_id, guild_id, name, kind = row
    return at, Ladder(ladder_id, guild_id, name, kind, bool(archived))


async def queue_podium(
    db: Writer, guild_id: int, ladder_id: int | None, league_id: int | None, number: int, channel_id: int | None
) -> None:
    await db.run(
        "INSERT INTO unposted_podiums VALUES (NULL, ?, ?, ?, ?, ?)", guild_id, ladder_id, league_id, number, channel_id
    )


async def unposted_podiums(db: Reader) -> list[UnpostedPodium]:
    rows = await db.all(
        "SELECT id, guild_id, ladder_id, league_id, season_number, channel_id FROM unposted_podiums ORDER BY id"
    )
    return [UnpostedPodium(*row) for row in rows]


async def forget_podium(db: Writer, podium_id: int) -> None:
    await db.run("DELETE FROM unposted_podiums WHERE id = ?", podium_id)
