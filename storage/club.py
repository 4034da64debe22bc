"""Club panels: at most one message in a channel."""

from typing import NamedTuple

from storage.engine.database import Reader, Writer


class ClubPanel(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int | None = None
    digest: str | None = None


async def of_guild(db: Reader, guild_id: int) -> dict[int, ClubPanel]:
    """By channel."""
    rows = await db.all("SELECT guild_id, channel_id, message_id, digest FROM club_panels WHERE guild_id = ?", guild_id)
    return {panel.channel_id: panel for panel in map(ClubPanel._make, rows)}


async def put(db: Writer, panel: ClubPanel) -> None:
    await db.run("INSERT OR REPLACE INTO club_panels VALUES (?, ?, ?, ?)", *panel)


async def delete(db: Writer, panel: ClubPanel) -> None:
    await db.run("DELETE FROM club_panels WHERE guild_id = ? AND channel_id = ?", panel.guild_id, panel.channel_id)
