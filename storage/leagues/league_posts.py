"""The messages in which a league's events were announced."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.engine.database import Reader, Writer
from storage.leagues.leagues import League

_OF_GUILD = """FROM league_posts JOIN league_events ON league_events.id = event_id
               JOIN leagues ON leagues.id = league_id WHERE guild_id = ?"""


class Post(NamedTuple):
    league: League
    event_number: int
    channel_id: int


async def add(db: Writer, event_id: int, channel_id: int, message_id: int) -> None:
    """An event that is gone by now gets none."""
    await db.run(
        "INSERT INTO league_posts (event_id, channel_id, message_id) SELECT id, ?, ? FROM league_events WHERE id = ?",
        channel_id,
        message_id,
        event_id,
    )


async def get(db: Reader, guild_id: int, message_id: int) -> Post | None:
    row = await db.one(
        f"SELECT league_id, leagues.name, archived, number, channel_id {_OF_GUILD} AND message_id = ?",
        guild_id,
        message_id,
    )
    if row is None:
        return None
    league_id, name, archived, number, channel_id = row
    return Post(League(league_id, guild_id, name, bool(archived)), number, channel_id)


async def of_events(db: Reader, event_ids: Iterable[int]) -> list[int]:
    """The messages' ids."""
    return await db.column(
        "SELECT message_id FROM league_posts WHERE event_id IN (SELECT value FROM json_each(?))",
        json.dumps([*event_ids]),
    )


async def since(db: Reader, guild_id: int, played_at: int) -> list[int]:
    return await db.column(f"SELECT message_id {_OF_GUILD} AND played_at >= ?", guild_id, played_at)


async def of_player(db: Reader, player_id: int) -> list[int]:
    return await db.column(
        "SELECT message_id FROM league_finishes JOIN league_posts USING (event_id) WHERE player_id = ?", player_id
    )
