"""League nights in play: who has a seat, and what has happened so far."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from storage import players
from storage.engine.database import Reader, Writer
from storage.players import Player


class Kind(StrEnum):
    ENTRY = "entry"
    OUT = "out"
    REBUY = "rebuy"
    ADDON = "addon"


@dataclass(frozen=True, slots=True)
class Night:
    id: int
    league_id: int
    opened_at: int
    name: str | None
    terms: Mapping[str, Any]
    """Only what differs from the league's settings."""
    channel_id: int | None
    """None once its history has moved to another server."""
    card_id: int | None = None
    ended_at: int | None = None
    event_number: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    id: int
    kind: Kind
    at: int
    seats: tuple[int, ...]
    hunters: tuple[int, ...] = ()
    """The seats that knocked them out."""


async def _select(db: Reader, condition: str, *parameters: object) -> Night | None:
    rows = await db.all(
        f"""SELECT night.id, league_id, opened_at, night.name, terms, channel_id, card_id, ended_at, event_number
            FROM league_nights AS night JOIN leagues ON leagues.id = league_id WHERE {condition}""",
        *parameters,
    )
    return next((Night(row[0], row[1], row[2], row[3], json.loads(row[4]), *row[5:]) for row in rows), None)


async def by_id(db: Reader, guild_id: int, night_id: int) -> Night | None:
    return await _select(db, "guild_id = ? AND night.id = ?", guild_id, night_id)


async def open_in(db: Reader, league_id: int) -> Night | None:
    return await _select(db, "league_id = ? AND ended_at IS NULL", league_id)


async def add(db: Writer, league_id: int, now: int) -> Night:
    night_id = await db.value(
        "INSERT INTO league_nights (league_id, opened_at, terms) VALUES (?, ?, '{}') RETURNING id", league_id, now
    )
    return Night(night_id, league_id, now, None, {}, None)


async def save_details(db: Writer, night_id: int, name: str | None, terms: Mapping[str, Any]) -> None:
    await db.run("UPDATE league_nights SET name = ?, terms = ? WHERE id = ?", name, json.dumps(terms), night_id)


async def save_card(db: Writer, night_id: int, channel_id: int | None, card_id: int | None) -> None:
    await db.run("UPDATE league_nights SET channel_id = ?, card_id = ? WHERE id = ?", channel_id, card_id, night_id)


async def end(db: Writer, night_id: int, now: int, event_number: int | None) -> None:
    """Nothing that may name a player is kept, not even its title, since its card is never drawn again."""
    await db.run(
        "UPDATE league_nights SET name = NULL, ended_at = ?, event_number = ? WHERE id = ?", now, event_number, night_id
    )
    for table in ("night_moves", "night_seats"):
        await db.run(f"DELETE FROM {table} WHERE night_id = ?", night_id)


async def seats(db: Reader, night_id: int) -> dict[int, Player]:
    """By the seat's id, in the order of their names."""
    rows = await db.all(
        f"""SELECT night_seats.id, {players.COLUMNS} FROM night_seats JOIN players ON players.id = player_id
            WHERE night_id = ? ORDER BY name_key, players.id""",
        night_id,
    )
    return {row[0]: players.from_row(row[1:]) for row in rows}


async def add_seat(db: Writer, night_id: int, player_id: int) -> int:
    return int(await db.value("INSERT INTO night_seats VALUES (NULL, ?, ?) RETURNING id", night_id, player_id))


async def remove_seats(db: Writer, seat_ids: Iterable[int]) -> None:
    await db.run_many("DELETE FROM night_seats WHERE id = ?", [(seat_id,) for seat_id in seat_ids])


async def withdraw(db: Writer, player_id: int) -> None:
    """From each night in which nothing but entries has been recorded."""
    await db.run(
        """DELETE FROM night_seats WHERE player_id = ?
           AND NOT EXISTS (SELECT 1 FROM night_moves WHERE night_id = night_seats.night_id AND kind != ?)""",
        player_id,
        Kind.ENTRY,
    )


async def moves(db: Reader, night_id: int) -> list[Move]:
    """Oldest first. An entry is left out once all of its players have left."""
    rows = await db.all(
        """SELECT move.id, kind, at, json_group_array(seat_id) FILTER (WHERE NOT is_hunter),
                  json_group_array(seat_id) FILTER (WHERE is_hunter)
           FROM night_moves AS move JOIN night_move_seats ON move_id = move.id
           JOIN night_seats AS seat ON seat.id = seat_id AND seat.night_id = move.night_id
           WHERE move.night_id = ? GROUP BY move.id ORDER BY move.id""",
        night_id,
    )
    return [
        Move(move_id, Kind(kind), at, tuple(json.loads(about)), tuple(json.loads(hunters)))
        for move_id, kind, at, about, hunters in rows
    ]


async def add_move(db: Writer, night_id: int, kind: Kind, now: int, seat_ids: Iterable[int]) -> None:
    move_id = await db.value("INSERT INTO night_moves VALUES (NULL, ?, ?, ?) RETURNING id", night_id, kind, now)
    await db.run_many("INSERT INTO night_move_seats VALUES (?, ?, false)", [(move_id, each) for each in seat_ids])


async def set_hunters(db: Writer, move_id: int, seat_ids: Iterable[int]) -> None:
    await db.run("DELETE FROM night_move_seats WHERE move_id = ? AND is_hunter", move_id)
    await db.run_many("INSERT INTO night_move_seats VALUES (?, ?, true)", [(move_id, each) for each in seat_ids])


async def remove_move(db: Writer, move_id: int) -> None:
    await db.run("DELETE FROM night_moves WHERE id = ?", move_id)


async def regulars(db: Reader, night: Night, events: int, limit: int) -> list[Player]:
    """Those without a seat who came most often to the league's last events, or whom its opening table lists."""
    rows = await db.all(
        f"""SELECT {players.COLUMNS} FROM players WHERE id IN (
                SELECT player_id FROM (
                    SELECT player_id FROM league_finishes WHERE event_id IN (
                        SELECT id FROM league_events WHERE league_id = ?1 AND NOT voided
                        ORDER BY played_at DESC LIMIT ?3)
                    UNION ALL
                    SELECT player_id FROM league_openings
                    WHERE season_id IN (SELECT id FROM league_seasons WHERE league_id = ?1)
                ) JOIN players ON players.id = player_id
                WHERE NOT banned AND NOT (hidden AND discord_id IS NULL)
                AND player_id NOT IN (SELECT player_id FROM night_seats WHERE night_id = ?2)
                AND player_id NOT IN (SELECT player_id FROM retirements WHERE ends_at IS NULL)
                GROUP BY player_id ORDER BY count(*) DESC, player_id DESC LIMIT ?4
            ) ORDER BY name_key, id""",
        *(night.league_id, night.id, events, limit),
    )
    return [players.from_row(row) for row in rows]


async def shared(db: Reader, one_id: int, other_id: int) -> list[str]:
    """The names of the leagues in whose open night both players have a seat."""
    return await db.column(
        """SELECT leagues.name FROM night_seats AS one JOIN night_seats AS other USING (night_id)
           JOIN league_nights ON league_nights.id = night_id JOIN leagues ON leagues.id = league_id
           WHERE one.player_id = ? AND other.player_id = ? ORDER BY league_id""",
        one_id,
        other_id,
    )
