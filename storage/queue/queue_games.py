"""Which games a queue made, and which of them keeps each player out of the queues."""

import json
from collections.abc import Sequence
from typing import Any

from storage import games
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.queue import queues
from storage.queue.queues import Queue

_OURS = "owner = 'queue' AND games.ladder_id IN (SELECT id FROM ladders WHERE guild_id = ?1)"
_LIVE = "phase IN ('checking', 'drafting', 'playing')"


async def queue_of(db: Reader, game: Game) -> Queue:
    [row] = await db.all(f"SELECT {queues.COLUMNS} FROM queue_games {queues.WITH_LADDER} WHERE game_id = ?", game.id)
    return queues.from_row(row)


async def live(db: Reader, guild_id: int) -> list[Game]:
    return await games.select(db, f"{_OURS} AND {_LIVE}", guild_id)


async def live_in(db: Reader, queue: Queue) -> list[Game]:
    made = "EXISTS (SELECT 1 FROM queue_games WHERE game_id = games.id AND queue_id = ?)"
    return await games.select(db, f"games.ladder_id = ? AND {_LIVE} AND {made}", queue.ladder.id, queue.id)


async def get(db: Reader, guild_id: int, game_id: int) -> Game | None:
    return next(iter(await games.select(db, f"{_OURS} AND games.id = ?2", guild_id, game_id)), None)


async def holding(db: Reader, player_ids: Sequence[int]) -> list[Game]:
    """The live games that these players are still in, of which each has at most one."""
    held = "SELECT game_id FROM queue_holds WHERE player_id IN (SELECT value FROM json_each(?))"
    return await games.select(db, f"games.id IN ({held})", json.dumps(player_ids))


async def seating(db: Reader, player_ids: Sequence[int]) -> list[Game]:
    """The live games that show these players, even as out."""
    seated = "SELECT game_id FROM game_seats WHERE player_id IN (SELECT value FROM json_each(?))"
    return await games.select(db, f"owner = 'queue' AND {_LIVE} AND games.id IN ({seated})", json.dumps(player_ids))


async def next_deadline(db: Reader, guild_id: int, kept_seconds: int) -> int | None:
    """A game that is over is due to be cleared away that long after its deadline."""
    deadline: int | None = await db.value(
        f"SELECT min(deadline + iif({_LIVE}, 0, ?2)) FROM games WHERE {_OURS}", guild_id, kept_seconds
    )
    return deadline


async def add(db: Writer, game: Game, queue: Queue) -> None:
    """It keeps the settings that its queue has now."""
    await db.run(
        "INSERT INTO queue_games (game_id, queue_id, settings) SELECT ?, id, settings FROM queues WHERE id = ?",
        game.id,
        queue.id,
    )


async def settings(db: Reader, game_id: int) -> dict[str, Any]:
    return dict(json.loads(await db.value("SELECT settings FROM queue_games WHERE game_id = ?", game_id) or "{}"))


async def hold(db: Writer, game: Game, player_ids: Sequence[int]) -> None:
    """Anyone whom another game holds stays with that one."""
    await db.run_many("INSERT OR IGNORE INTO queue_holds VALUES (?, ?)", [(player, game.id) for player in player_ids])


async def release(db: Writer, game: Game) -> bool:
    """Returns whether it held anyone."""
    return bool(await db.all("DELETE FROM queue_holds WHERE game_id = ? RETURNING 1", game.id))


async def clear_away(db: Writer, guild_id: int, ended_by: int) -> None:
    await db.run(f"DELETE FROM games WHERE {_OURS} AND NOT {_LIVE} AND deadline <= ?2", guild_id, ended_by)
