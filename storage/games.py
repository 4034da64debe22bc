"""Scheduled games: matches that are still to be played, and their link to the match that each becomes."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from storage import players
from storage.engine.database import Reader, Row, Writer
from storage.ladders import Ladder
from storage.matches import Status, read_places, stored_places
from storage.players import Player


class Phase(StrEnum):
    CHECKING = "checking"
    """Its players are being asked whether they will play."""
    DRAFTING = "drafting"
    """Its players are choosing its teams or its map. Only some seats may have a side."""
    PLAYING = "playing"
    REPORTED = "reported"
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    CALLED_OFF = "called off"
    ABANDONED = "abandoned"
    WITHDRAWN = "withdrawn"


LIVE = (Phase.CHECKING, Phase.DRAFTING, Phase.PLAYING)


class Answer(StrEnum):
    READY = "ready"
    OUT = "out"
    """Declines to play, or votes to call the game off."""


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    side: int | None
    answer: Answer | None
    place: int | None
    """In a lobby, once they are out."""
    is_leaver: bool = False
    is_captain: bool = False
    position: str | None = None


class LinkedMatch(NamedTuple):
    number: int
    status: Status


@dataclass(frozen=True)
class Game:
    id: int
    owner: str
    channel_id: int
    started_at: int | None
    deadline: int | None
    card_id: int | None
    ping_id: int | None
    length: str | None
    """Agreed for this one game, in place of its ladder's."""
    phase: Phase
    match: LinkedMatch | None
    """Its latest report, whatever became of it."""
    ladder: Ladder
    seats: tuple[Seat, ...]
    strangers: tuple[int, ...] = ()
    """For each seat of a lobby that is nobody's: its place, or 0 while it is still in."""
    map: str | None = None
    is_unrated: bool = False
    needs_winner: bool = False
    team_names: tuple[str, ...] = ()
    """For its card, from an owner that has named teams. They are not stored."""

    @property
    def guild_id(self) -> int:
        return self.ladder.guild_id

    @property
    def player_ids(self) -> list[int]:
        return [seat.player.id for seat in self.seats]

    @property
    def teams(self) -> list[list[Player]]:
        return [[seat.player for seat in self.seats if seat.side == side] for side in (0, 1)]

    @property
    def captains(self) -> list[Player]:
        """One for each of two teams that has anyone. Where none was named, it is whoever came first."""
        seats = sorted(self.seats, key=lambda seat: not seat.is_captain)
        firsts = (next((seat.player for seat in seats if seat.side == side), None) for side in (0, 1))
        return [player for player in firsts if player]

    @property
    def majority(self) -> int:
        return len(self.seats) // 2 + 1

    def answered(self, answer: Answer | None) -> list[Player]:
        return [seat.player for seat in self.seats if seat.answer is answer]

    def seat_of(self, discord_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if discord_id and seat.player.discord_id == discord_id), None)

    def is_overdue(self, now: int) -> bool:
        return self.deadline is not None and self.deadline <= now


async def select(db: Reader, condition: str, *parameters: object) -> list[Game]:
    """Oldest first."""
    rows = await db.all(
        f"""SELECT games.id, owner, games.channel_id, started_at, deadline, games.card_id, games.ping_id, length,
                   phase, number, status, ladders.id, ladders.guild_id, name, kind, archived, games.strangers,
                   games.map, games.is_unrated, needs_winner
            FROM games JOIN ladders ON ladders.id = games.ladder_id LEFT JOIN matches ON matches.id = match_id
            WHERE {condition} ORDER BY games.id""",
        *parameters,
    )
    if not rows:
        return []
    seats = await db.all(
        f"""SELECT game_id, side, answer, place, is_leaver, is_captain, position, {players.COLUMNS}
            FROM game_seats JOIN players ON players.id = player_id
            WHERE game_id IN (SELECT value FROM json_each(?)) ORDER BY turn""",
        json.dumps([row[0] for row in rows]),
    )
    seated = defaultdict(list)
    for game_id, side, answer, place, is_leaver, is_captain, position, *player in seats:
        said = Answer(answer) if answer else None
        seated[game_id].append(
            Seat(players.from_row(tuple(player)), side, said, place, bool(is_leaver), bool(is_captain), position)
        )
    return [_from_row(row, tuple(seated[row[0]])) for row in rows]


def _from_row(row: Row, seats: tuple[Seat, ...]) -> Game:
    *plain, phase, number, status, ladder_id, guild_id, name, kind, archived, strangers, map_name = row[:-2]
    match = LinkedMatch(number, Status(status)) if number else None
    ladder = Ladder(ladder_id, guild_id, name, kind, bool(archived))
    complete: Row = (*plain, Phase(phase), match, ladder, seats, read_places(strangers), map_name, *map(bool, row[-2:]))
    return Game(*complete)


async def get(db: Reader, guild_id: int, game_id: int) -> Game | None:
    return next(iter(await select(db, "ladders.guild_id = ? AND games.id = ?", guild_id, game_id)), None)


async def of_match(db: Reader, match_id: int) -> Game | None:
    return next(iter(await select(db, "match_id = ?", match_id)), None)


async def of_player(db: Reader, player_id: int) -> list[Game]:
    return await select(db, "games.id IN (SELECT game_id FROM game_seats WHERE player_id = ?)", player_id)


async def in_play(db: Reader, ladder_id: int, player_ids: Iterable[int]) -> list[Game]:
    """A ladder's games that are waiting for a result, with any of these players."""
    seated = "SELECT 1 FROM game_seats WHERE game_id = games.id AND player_id IN (SELECT value FROM json_each(?))"
    waiting = f"games.ladder_id = ? AND phase = 'playing' AND EXISTS ({seated})"
    return await select(db, waiting, ladder_id, json.dumps(list(player_ids)))


async def open_with_cards(db: Reader, guild_id: int) -> list[Game]:
    is_open = "phase IN (SELECT value FROM json_each(?)) AND games.card_id NOT NULL"
    return await select(db, f"ladders.guild_id = ? AND {is_open}", guild_id, json.dumps([*LIVE]))


async def add(
    db: Writer, owner: str, ladder_id: int, player_ids: Sequence[int], channel_id: int, deadline: int | None
) -> Game:
    game_id = await db.value(
        "INSERT INTO games (owner, ladder_id, phase, channel_id, deadline) VALUES (?, ?, ?, ?, ?) RETURNING id",
        owner,
        ladder_id,
        Phase.CHECKING,
        channel_id,
        deadline,
    )
    await db.run_many(
        "INSERT INTO game_seats (game_id, player_id, turn) VALUES (?, ?, ?)",
        [(game_id, player_id, turn) for turn, player_id in enumerate(player_ids)],
    )
    [game] = await select(db, "games.id = ?", game_id)
    return game


async def seat(db: Writer, game_id: int, player_id: int) -> None:
    await db.run(
        """INSERT INTO game_seats (game_id, player_id, turn)
           SELECT ?1, ?2, coalesce(max(turn) + 1, 0) FROM game_seats WHERE game_id = ?1""",
        game_id,
        player_id,
    )


async def unseat(db: Writer, game_id: int, player_ids: Iterable[int]) -> None:
    await db.run_many(
        "DELETE FROM game_seats WHERE game_id = ? AND player_id = ?", [(game_id, each) for each in player_ids]
    )


async def set_length(db: Writer, game_id: int, length: str) -> None:
    await db.run("UPDATE games SET length = ? WHERE id = ?", length, game_id)


async def set_phase(db: Writer, game_id: int, phase: Phase, deadline: int | None) -> None:
    await db.run("UPDATE games SET phase = ?, deadline = ? WHERE id = ?", phase, deadline, game_id)


async def set_sides(db: Writer, game_id: int, sides: Sequence[Sequence[int]], started_at: int) -> None:
    await db.run("UPDATE games SET started_at = ? WHERE id = ?", started_at, game_id)
    await db.run_many(
        "UPDATE game_seats SET side = ? WHERE game_id = ? AND player_id = ?",
        [(side, game_id, player_id) for side, members in enumerate(sides) for player_id in members],
    )


async def set_answer(db: Writer, game_id: int, player_id: int, answer: Answer) -> None:
    await db.run("UPDATE game_seats SET answer = ? WHERE game_id = ? AND player_id = ?", answer, game_id, player_id)


async def set_places(db: Writer, game: Game) -> None:
    """Write its places, leavers and strangers as it has them."""
    await db.run("UPDATE games SET strangers = ? WHERE id = ?", stored_places(game.strangers), game.id)
    await db.run_many(
        "UPDATE game_seats SET place = ?, is_leaver = ? WHERE game_id = ? AND player_id = ?",
        [(seat.place, seat.is_leaver, game.id, seat.player.id) for seat in game.seats],
    )


async def owner_of_match(db: Reader, match_id: int) -> str | None:
    owner: str | None = await db.value("SELECT owner FROM games WHERE match_id = ?", match_id)
    return owner


async def link(db: Writer, game_id: int, match_id: int) -> None:
    """The match is unrated if the game is, and takes its map unless the report named one."""
    await db.run("UPDATE games SET match_id = ? WHERE id = ?", match_id, game_id)
    await db.run(
        """UPDATE matches SET map = coalesce(matches.map, games.map), is_unrated = games.is_unrated
           FROM games WHERE games.id = ? AND matches.id = ?""",
        game_id,
        match_id,
    )


async def set_card(db: Writer, game_id: int, channel_id: int, card_id: int) -> None:
    await db.run("UPDATE games SET channel_id = ?, card_id = ? WHERE id = ?", channel_id, card_id, game_id)


async def set_ping(db: Writer, game_id: int, ping_id: int | None) -> None:
    await db.run("UPDATE games SET ping_id = ? WHERE id = ?", ping_id, game_id)
