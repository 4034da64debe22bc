"""The games that queues make, from the ready check to the report."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from storage import players
from storage.engine.database import Reader, Row, Writer
from storage.players import Player
from storage.queue import queues
from storage.queue.queues import Queue


class Phase(StrEnum):
    CHECKING = "checking"
    PLAYING = "playing"
    REPORTED = "reported"
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    CALLED_OFF = "called off"
    ABANDONED = "abandoned"
    WITHDRAWN = "withdrawn"


LIVE = (Phase.CHECKING, Phase.PLAYING)


class Answer(StrEnum):
    READY = "ready"
    OUT = "out"
    """Declines the ready check, or votes to call the game off."""


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    side: int | None
    answer: Answer | None


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    deadline: int
    channel_id: int
    card_id: int | None
    ping_id: int | None
    revision: int
    drawn: int
    match_number: int | None
    """The first report, by any command, of exactly these players since the game started."""
    phase: Phase
    queue: Queue
    seats: tuple[Seat, ...]

    @property
    def player_ids(self) -> list[int]:
        return [seat.player.id for seat in self.seats]

    @property
    def teams(self) -> list[list[Player]]:
        return [[seat.player for seat in self.seats if seat.side == side] for side in (0, 1)]

    def answered(self, answer: Answer | None) -> list[Player]:
        return [seat.player for seat in self.seats if seat.answer is answer]

    def seat_of(self, discord_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if discord_id and seat.player.discord_id == discord_id), None)


_REPORT = """coalesce((
    SELECT number FROM matches WHERE guild_id = ladders.guild_id AND number = reported_as AND status != 'withdrawn'
), (
    SELECT min(number) FROM matches INDEXED BY matches_by_time
    WHERE matches.guild_id = ladders.guild_id AND played_at >= started_at AND number > after_match
    AND matches.ladder_id = ladders.id AND status != 'withdrawn'
    AND NOT EXISTS (SELECT player_id FROM participants WHERE match_id = matches.id
                    EXCEPT SELECT player_id FROM queue_seats WHERE game_id = game.id)
    AND NOT EXISTS (SELECT player_id FROM queue_seats WHERE game_id = game.id
                    EXCEPT SELECT player_id FROM participants WHERE match_id = matches.id)))"""


async def _select(db: Reader, condition: str, *parameters: object) -> list[Game]:
    rows = await db.all(
        f"""SELECT game.id, deadline, channel_id, card_id, ping_id, game.revision, drawn, {_REPORT}, phase,
            {queues.COLUMNS} FROM queue_games AS game {queues.WITH_LADDER} WHERE {condition} ORDER BY game.id""",
        *parameters,
    )
    if not rows:
        return []
    seats = await db.all(
        f"""SELECT game_id, side, answer, {players.COLUMNS} FROM queue_seats JOIN players ON players.id = player_id
            WHERE game_id IN (SELECT value FROM json_each(?)) ORDER BY turn""",
        json.dumps([row[0] for row in rows]),
    )
    seated = defaultdict(list)
    for game_id, side, answer, *player in seats:
        seated[game_id].append(Seat(players.from_row(tuple(player)), side, Answer(answer) if answer else None))
    complete: list[Row] = [(*row[:8], Phase(row[8]), queues.from_row(row[9:]), tuple(seated[row[0]])) for row in rows]
    return [Game(*row) for row in complete]


async def everywhere(db: Reader) -> list[Game]:
    return await _select(db, "true")


async def of_guild(db: Reader, guild_id: int) -> list[Game]:
    return await _select(db, "ladders.guild_id = ?", guild_id)


async def get(db: Reader, guild_id: int, game_id: int) -> Game | None:
    return next(iter(await _select(db, "ladders.guild_id = ? AND game.id = ?", guild_id, game_id)), None)


async def holding(db: Reader, player_ids: Sequence[int]) -> Game | None:
    """A live game that any of these players is in."""
    held = "SELECT game_id FROM queue_seats WHERE held AND player_id IN (SELECT value FROM json_each(?))"
    return next(iter(await _select(db, f"game.id IN ({held})", json.dumps(player_ids))), None)


async def count_live(db: Reader, queue_id: int) -> int:
    return int(
        await db.value("SELECT count(*) FROM queue_games WHERE queue_id = ? AND phase IN (?, ?)", queue_id, *LIVE)
    )


async def next_deadline(db: Reader, after: int) -> int | None:
    deadline: int | None = await db.value("SELECT min(deadline) FROM queue_games WHERE deadline > ?", after)
    return deadline


async def add(db: Writer, queue_id: int, player_ids: Sequence[int], channel_id: int, deadline: int) -> None:
    game_id = await db.value(
        "INSERT INTO queue_games (queue_id, phase, deadline, channel_id) VALUES (?, ?, ?, ?) RETURNING id",
        queue_id,
        Phase.CHECKING,
        deadline,
        channel_id,
    )
    await db.run_many(
        "INSERT INTO queue_seats (game_id, player_id, turn) VALUES (?, ?, ?)",
        [(game_id, player_id, turn) for turn, player_id in enumerate(player_ids)],
    )


async def set_answer(db: Writer, game_id: int, player_id: int, answer: Answer) -> None:
    await db.run("UPDATE queue_seats SET answer = ? WHERE game_id = ? AND player_id = ?", answer, game_id, player_id)
    await touch(db, game_id)


async def touch(db: Writer, game_id: int) -> None:
    await db.run("UPDATE queue_games SET revision = revision + 1 WHERE id = ?", game_id)


async def set_phase(db: Writer, game: Game, phase: Phase) -> None:
    await db.run("UPDATE queue_games SET phase = ?, reported_as = ? WHERE id = ?", phase, game.match_number, game.id)
    await touch(db, game.id)
    await db.run("UPDATE queue_seats SET held = ? WHERE game_id = ?", phase in LIVE, game.id)
    await queues.touch(db, game.queue.id)


async def start(db: Writer, game: Game, sides: Sequence[Sequence[int]], now: int, deadline: int) -> None:
    await db.run(
        """UPDATE queue_games SET started_at = ?, deadline = ?,
           after_match = (SELECT last_match_number FROM guilds WHERE id = ?) WHERE id = ?""",
        now,
        deadline,
        game.queue.ladder.guild_id,
        game.id,
    )
    await db.run_many(
        "UPDATE queue_seats SET side = ? WHERE game_id = ? AND player_id = ?",
        [(side, game.id, player_id) for side, members in enumerate(sides) for player_id in members],
    )
    await set_phase(db, game, Phase.PLAYING)


async def note_messages(db: Writer, game: Game) -> None:
    await db.run(
        "UPDATE queue_games SET channel_id = ?, card_id = ?, ping_id = ?, drawn = ? WHERE id = ?",
        game.channel_id,
        game.card_id,
        game.ping_id,
        game.drawn,
        game.id,
    )


async def delete(db: Writer, game_id: int) -> None:
    await db.run("DELETE FROM queue_games WHERE id = ?", game_id)
