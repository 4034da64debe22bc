"""The scheduled ends of seasons. A league's is written with its season."""

from dataclasses import dataclass

from storage.engine.database import Reader, Writer


@dataclass(frozen=True, slots=True)
class ScheduledEnd:
    at: int
    keep: float
    channel_id: int | None


@dataclass(frozen=True, slots=True)
class FirstEnd:
    at: int
    guild_id: int
    ladder_id: int | None
    league_id: int | None


async def scheduled_end(db: Reader, ladder_id: int) -> ScheduledEnd | None:
    row = await db.one("SELECT at, keep, channel_id FROM season_ends WHERE ladder_id = ?", ladder_id)
    return ScheduledEnd(*row) if row else None


async def schedule_end(db: Writer, ladder_id: int, end: ScheduledEnd | None) -> None:
    await db.run("DELETE FROM season_ends WHERE ladder_id = ?", ladder_id)
    if end:
        await db.run("INSERT INTO season_ends VALUES (?, ?, ?, ?)", ladder_id, end.at, end.keep, end.channel_id)


async def first(db: Reader, guild_id: int) -> FirstEnd | None:
    """The soonest of a server's ladders and leagues."""
    row = await db.one(
        """SELECT at, guild_id, ladder_id, NULL FROM season_ends JOIN ladders ON id = ladder_id WHERE guild_id = ?1
           UNION ALL SELECT ends_at, guild_id, NULL, league_id FROM league_seasons
           JOIN leagues ON leagues.id = league_id WHERE guild_id = ?1 AND ends_at NOT NULL
           ORDER BY 1 LIMIT 1""",
        guild_id,
    )
    return FirstEnd(*row) if row else None
