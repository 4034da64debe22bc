"""The messages in which a league's events were announced."""

from typing import NamedTuple

from storage.engine.database import Reader, Writer


class Post(NamedTuple):
    event_number: int
    channel_id: int
    message_id: int


class StalePost(NamedTuple):
    guild_id: int
    league_id: int
    post: Post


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


async def stale(db: Reader, limit: int) -> list[StalePost]:
    """Of any server, the newest first."""
    rows = await db.all(
        """SELECT guild_id, league_id, number, league_posts.channel_id, message_id FROM league_posts
           CROSS JOIN league_events ON league_events.id = event_id CROSS JOIN leagues ON leagues.id = league_id
           WHERE is_stale ORDER BY message_id DESC LIMIT ?""",
        limit,
    )
    return [StalePost(guild_id, league_id, Post(*post)) for guild_id, league_id, *post in rows]


async def mark_redrawn(db: Writer, post: Post) -> None:
    await db.run("UPDATE league_posts SET is_stale = false WHERE is_stale AND message_id = ?", post.message_id)
