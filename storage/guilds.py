"""Servers and their settings."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from storage.engine.database import Reader, Writer


@dataclass(frozen=True, slots=True)
class Guild:
    id: int
    moderator_role_id: int | None = None
    log_channel_id: int | None = None
    language: str | None = None
    """None follows the server's own locale."""
    time_zone: str = "UTC"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


async def get(db: Reader, guild_id: int) -> Guild:
    """A server that has stored nothing yet has the default settings."""
    row = await db.one(
        "SELECT moderator_role_id, log_channel_id, language, time_zone FROM guilds WHERE id = ?", guild_id
    )
    return Guild(guild_id, *row or ())


async def ids(db: Reader) -> list[int]:
    return await db.column("SELECT id FROM guilds ORDER BY id")


async def last_report_channel(db: Reader, guild_id: int) -> int | None:
    row = await db.one(
        "SELECT channel_id FROM matches WHERE guild_id = ? AND channel_id NOT NULL ORDER BY number DESC LIMIT 1",
        guild_id,
    )
    return row[0] if row else None


async def ensure(db: Writer, guild_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", guild_id)


async def save(db: Writer, guild: Guild) -> None:
    await ensure(db, guild.id)
    await db.run(
        "UPDATE guilds SET moderator_role_id = ?, log_channel_id = ?, language = ?, time_zone = ? WHERE id = ?",
        guild.moderator_role_id,
        guild.log_channel_id,
        guild.language,
        guild.time_zone,
        guild.id,
    )
