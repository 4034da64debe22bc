"""Where games are played: what their owners asked for, and the threads and voice channels that the bot has made."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from storage.engine.database import Reader, Writer
from storage.games import LIVE


@dataclass(frozen=True, slots=True)
class Venue:
    """A thread for a game, and with `voice` a voice channel for each team."""

    voice: bool = False
    category_id: int | None = None
    """For the voice channels, in place of the category of the game's channel."""
    waiting_room_id: int | None = None
    """Where players go afterwards, in place of where they were."""


class Booking(NamedTuple):
    venue: Venue
    home_id: int
    """The channel that the game was scheduled in."""
    is_housed: bool
    """Whether its card has gone to its thread, or is known to stay at home."""
    is_voiced: bool
    """Whether its voice channels were made, or could not be."""


class Room(NamedTuple):
    id: int
    game_id: int
    side: int | None
    """None for a thread."""
    name: str
    asked_at: int
    after_id: int
    """The server's newest channel or thread at that moment."""
    home_id: int
    waiting_room_id: int | None
    channel_id: int | None
    """None until Discord's answer is stored, though the channel may exist."""

    @property
    def is_voice(self) -> bool:
        return self.side is not None


class Visit(NamedTuple):
    """A player who has been given a voice channel."""

    room_id: int
    player_id: int
    member_id: int | None
    origin_id: int | None
    """The voice channel that they were in."""
    is_moved: bool


_ROOM = "id, game_id, side, name, asked_at, after_id, home_channel_id, waiting_channel_id, channel_id"


async def book(db: Writer, game_id: int, home_id: int, venue: Venue) -> None:
    await db.run(
        """INSERT OR IGNORE INTO game_venues
           (game_id, home_channel_id, has_voice, category_channel_id, waiting_channel_id) VALUES (?, ?, ?, ?, ?)""",
        game_id,
        home_id,
        venue.voice,
        venue.category_id,
        venue.waiting_room_id,
    )


async def booking(db: Reader, game_id: int) -> Booking | None:
    row = await db.one(
        """SELECT has_voice, category_channel_id, waiting_channel_id, home_channel_id, is_housed, is_voiced
           FROM game_venues WHERE game_id = ?""",
        game_id,
    )
    return Booking(Venue(bool(row[0]), row[1], row[2]), row[3], bool(row[4]), bool(row[5])) if row else None


async def set_housed(db: Writer, game_id: int) -> None:
    await db.run("UPDATE game_venues SET is_housed = true WHERE game_id = ?", game_id)


async def set_voiced(db: Writer, game_id: int, is_voiced: bool) -> None:
    await db.run("UPDATE game_venues SET is_voiced = ? WHERE game_id = ?", is_voiced, game_id)


async def of_game(db: Reader, guild_id: int, game_id: int) -> list[Room]:
    rows = await db.all(
        f"SELECT {_ROOM} FROM rooms WHERE guild_id = ? AND game_id = ? ORDER BY side", guild_id, game_id
    )
    return [Room(*row) for row in rows]


async def of_guild(db: Reader, guild_id: int) -> list[Room]:
    return [Room(*row) for row in await db.all(f"SELECT {_ROOM} FROM rooms WHERE guild_id = ?", guild_id)]


async def games_in(db: Reader, guild_id: int, channel_id: int | None) -> list[int]:
    """The ids of the games with a venue whose card or room this is, or with None of all such games."""
    return await db.column(
        """SELECT game_id FROM rooms WHERE guild_id = ?1 AND (?2 IS NULL OR channel_id = ?2)
           UNION SELECT game_id FROM game_venues JOIN games ON games.id = game_id JOIN ladders ON ladders.id = ladder_id
                 WHERE guild_id = ?1 AND (?2 IS NULL OR channel_id = ?2)""",
        guild_id,
        channel_id,
    )


async def add(db: Writer, guild_id: int, game_id: int, side: int | None, name: str, now: int, after_id: int) -> Room:
    [row] = await db.all(
        f"""INSERT INTO rooms (guild_id, game_id, side, name, asked_at, after_id, home_channel_id, waiting_channel_id)
            SELECT ?, game_id, ?, ?, ?, ?, home_channel_id, waiting_channel_id FROM game_venues WHERE game_id = ?
            RETURNING {_ROOM}""",
        guild_id,
        side,
        name,
        now,
        after_id,
        game_id,
    )
    return Room(*row)


async def set_channel(db: Writer, room_id: int, channel_id: int) -> None:
    await db.run("UPDATE rooms SET channel_id = ? WHERE id = ?", channel_id, room_id)


async def remove(db: Writer, room_id: int) -> None:
    await db.run("DELETE FROM rooms WHERE id = ?", room_id)


async def visits(db: Reader, guild_id: int) -> list[Visit]:
    rows = await db.all(
        """SELECT room_id, player_id, discord_id, origin_channel_id, is_moved
           FROM rooms JOIN room_players ON room_id = rooms.id JOIN players ON players.id = player_id
           WHERE rooms.guild_id = ?""",
        guild_id,
    )
    return [Visit(row[0], row[1], row[2], row[3], bool(row[4])) for row in rows]


async def put_visits(db: Writer, new: Iterable[Visit]) -> None:
    await db.run_many(
        "INSERT OR REPLACE INTO room_players SELECT ?, id, ?, ? FROM players WHERE id = ?",
        [(each.room_id, each.origin_id, each.is_moved, each.player_id) for each in new],
    )


async def drop_visits(db: Writer, old: Iterable[Visit]) -> None:
    await db.run_many(
        "DELETE FROM room_players WHERE room_id = ? AND player_id = ?", [(each.room_id, each.player_id) for each in old]
    )


async def waiting_matches(db: Reader, guild_id: int, channel_id: int) -> list[int]:
    """The numbers of the reports in a channel that are still open."""
    return await db.column(
        """SELECT number FROM matches
           WHERE guild_id = ?1 AND status IN ('pending', 'disputed', 'referred') AND channel_id = ?2""",
        guild_id,
        channel_id,
    )


async def move_matches(db: Writer, guild_id: int, numbers: Iterable[int], channel_id: int) -> None:
    """They are left with no card and no ping."""
    await db.run(
        """UPDATE matches SET channel_id = ?, card_id = NULL, card_digest = NULL, ping_id = NULL
           WHERE guild_id = ? AND number IN (SELECT value FROM json_each(?))""",
        channel_id,
        guild_id,
        json.dumps(list(numbers)),
    )


async def move_game(db: Writer, game_id: int, channel_id: int, card_id: int | None) -> None:
    await db.run(
        "UPDATE games SET channel_id = ?, card_id = ?, ping_id = NULL WHERE id = ?", channel_id, card_id, game_id
    )


async def code(db: Reader, game_id: int) -> str | None:
    found: str | None = await db.value("SELECT code FROM lobby_codes WHERE game_id = ?", game_id)
    return found


async def set_code(db: Writer, game_id: int, new: str | None) -> None:
    await db.run("DELETE FROM lobby_codes WHERE game_id = ?", game_id)
    if new:
        await db.run("INSERT INTO lobby_codes VALUES (?, ?)", game_id, new)


async def has_live_game(db: Reader, channel_id: int) -> bool:
    return bool(
        await db.value(
            """SELECT 1 FROM game_venues JOIN games ON games.id = game_id
               WHERE channel_id = ? AND phase IN (SELECT value FROM json_each(?))""",
            channel_id,
            json.dumps(LIVE),
        )
    )
