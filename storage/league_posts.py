"""The messages in which a league's events were announced."""

from typing import NamedTuple

from storage.database import Reader, Writer


class Post(NamedTuple):
    event_number: int
    channel_id: int
    message_id: int


async def add(db: Writer, event_id: int, channel_id: int, message_id: int) -> None:
    """An event that is gone by now gets none."""
    await db.run(
        "INSERT INTO league_posts (event_id, channel_id, message_id) SELECT id, ?, ? FROM league_events WHERE id = ?",
        channel_id,
        message_id,
        event_id,
    )


async def latest(db: Reader, season_id: int, event_id: int | None, limit: int) -> list[Post]:
    """Of one event, or else of the whole season."""
    rows = await db.all(
        """SELECT number, channel_id, message_id FROM league_posts JOIN league_events ON id = event_id
           WHERE season_id = ? AND id = coalesce(?, id) ORDER BY message_id DESC LIMIT ?""",
        season_id,
        event_id,
        limit,
    )
    return [Post(*row) for row in rows]
