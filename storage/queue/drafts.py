"""How a queue's game comes by its teams and its map. Everything goes by seat, in the order of `Game.seats`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from storage.engine.database import Reader, Writer
from storage.games import Game


class Method(StrEnum):
    """In the order in which they win a tied vote."""

    BALANCED = "balanced"
    DRAFT = "draft"
    RANDOM = "random"


class Step(StrEnum):
    TEAM_VOTE = "team vote"
    VOLUNTEERS = "volunteers"
    PICKS = "picks"
    MAP_VOTE = "map vote"
    BANS = "bans"


@dataclass(slots=True)
class DraftSeat:
    side: int | None = None
    is_captain: bool = False
    position: str | None = None
    party: int | None = None
    wishes: int = 0
    vote: int | None = None


@dataclass(slots=True)
class Draft:
    """Read it, change it and save it, all in one transaction."""

    seats: list[DraftSeat]
    map: str | None
    method: Method | None
    step: Step | None
    revision: int
    was_late: bool
    maps: list[str]
    bans: list[int]
    splits: list[int]

    @property
    def teams(self) -> list[list[int]]:
        return [[index for index, seat in enumerate(self.seats) if seat.side == side] for side in (0, 1)]

    @property
    def captains(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_captain]

    def voters(self, choice: int) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.vote == choice]


async def of_game(db: Reader, game: Game) -> Draft:
    seats = await db.all(
        "SELECT side, is_captain, position, party, wishes, vote FROM game_seats WHERE game_id = ? ORDER BY turn",
        game.id,
    )
    row = await db.one(
        "SELECT method, step, revision, was_late, maps, bans, splits FROM drafts WHERE game_id = ?", game.id
    )
    method, step, revision, was_late, *lists = row or (None, None, 0, False, "[]", "[]", "[]")
    return Draft(
        [DraftSeat(side, bool(is_captain), *rest) for side, is_captain, *rest in seats],
        game.map,
        Method(method) if method else None,
        Step(step) if step else None,
        revision,
        bool(was_late),
        *map(json.loads, lists),
    )


async def save(db: Writer, game: Game, draft: Draft) -> None:
    await db.run(
        """INSERT OR REPLACE INTO drafts (game_id, method, step, revision, was_late, maps, bans, splits)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        *(game.id, draft.method, draft.step, draft.revision, draft.was_late),
        *(json.dumps(each, ensure_ascii=False) for each in (draft.maps, draft.bans, draft.splits)),
    )
    await db.run("UPDATE games SET map = ? WHERE id = ?", draft.map, game.id)
    await db.run_many(
        """UPDATE game_seats SET side = ?, is_captain = ?, position = ?, party = ?, wishes = ?, vote = ?
           WHERE game_id = ? AND player_id = ?""",
        [
            (seat.side, seat.is_captain, seat.position, seat.party, seat.wishes, seat.vote, game.id, player_id)
            for seat, player_id in zip(draft.seats, game.player_ids, strict=True)
        ],
    )


async def last_sides(db: Reader, game: Game) -> dict[int, int]:
    """By player: the sides of the game that this one's first player began last, on the same ladder."""
    return dict(
        await db.all(
            """SELECT player_id, side FROM game_seats WHERE game_id = (
                   SELECT max(id) FROM game_seats CROSS JOIN games ON id = game_id
                   WHERE player_id = ? AND ladder_id = ? AND id < ? AND started_at NOT NULL AND owner = 'queue')""",
            *(game.player_ids[0], game.ladder.id, game.id),
        )
    )


async def recent_maps(db: Reader, ladder_id: int, player_ids: Sequence[int], matches: int) -> list[str]:
    """Of the latest matches that any of these played, the latest first."""
    return await db.column(
        """SELECT map FROM matches
           WHERE id IN (SELECT match_id FROM json_each(?) CROSS JOIN participants ON player_id = value)
           AND +ladder_id = ? AND map NOT NULL AND status NOT IN ('void', 'withdrawn')
           ORDER BY played_at DESC, id DESC LIMIT ?""",
        *(json.dumps(player_ids), ladder_id, matches),
    )
