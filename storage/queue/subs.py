"""Requests for a substitute in a queue's game."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum

from storage.engine.database import Reader, Writer


class State(StrEnum):
    OPEN = "open"
    DONE = "done"
    STAYED = "stayed"
    """The player is still there, or whoever asked took it back."""
    REFUSED = "refused"
    LAPSED = "lapsed"
    OVER = "over"
    """Its game ended first."""


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    game_id: int
    leaver_id: int
    asker_id: int
    asked_at: int
    channel_id: int
    volunteer_id: int | None
    allowed: bool
    message_id: int | None
    state: State


_COLUMNS = ", ".join(each.name for each in fields(Request))
_OF_GUILD = "game_id IN (SELECT games.id FROM games JOIN ladders ON ladders.id = ladder_id WHERE guild_id = ?)"


async def _select(db: Reader, condition: str, *parameters: object) -> list[Request]:
    rows = await db.all(f"SELECT {_COLUMNS} FROM queue_subs WHERE {condition} ORDER BY id", *parameters)
    stored = (Request(*row) for row in rows)
    return [replace(each, allowed=bool(each.allowed), state=State(each.state)) for each in stored]


async def get(db: Reader, guild_id: int, request_id: int) -> Request | None:
    return next(iter(await _select(db, f"id = ? AND {_OF_GUILD}", request_id, guild_id)), None)


async def of_game(db: Reader, game_id: int) -> list[Request]:
    return await _select(db, "game_id = ?", game_id)


async def still_open(db: Reader, guild_id: int) -> list[Request]:
    return await _select(db, f"state = 'open' AND {_OF_GUILD}", guild_id)


async def add(db: Writer, game_id: int, leaver_id: int, asker_id: int, now: int, channel_id: int) -> Request:
    request_id = await db.value(
        """INSERT INTO queue_subs (game_id, leaver_id, asker_id, asked_at, channel_id, state)
           VALUES (?, ?, ?, ?, ?, 'open') RETURNING id""",
        *(game_id, leaver_id, asker_id, now, channel_id),
    )
    [request] = await _select(db, "id = ?", request_id)
    return request


async def save(db: Writer, request: Request) -> None:
    await db.run(
        "UPDATE queue_subs SET asker_id = ?, volunteer_id = ?, allowed = ?, state = ? WHERE id = ?",
        *(request.asker_id, request.volunteer_id, request.allowed, request.state, request.id),
    )


async def set_message(db: Writer, request_id: int, message_id: int) -> None:
    await db.run("UPDATE queue_subs SET message_id = ? WHERE id = ?", message_id, request_id)


async def hand_over_seat(db: Writer, game_id: int, leaver_id: int, substitute_id: int) -> None:
    """With its side, captaincy and position, and the game's hold, but none of the leaver's votes."""
    await db.run(
        "UPDATE game_seats SET player_id = ?3, answer = 'ready', vote = NULL WHERE game_id = ?1 AND player_id = ?2",
        *(game_id, leaver_id, substitute_id),
    )
    await db.run(
        "UPDATE queue_holds SET player_id = ?3 WHERE game_id = ?1 AND player_id = ?2", game_id, leaver_id, substitute_id
    )
