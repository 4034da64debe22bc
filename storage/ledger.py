"""A ladder's ledger in order, and its entries other than matches."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from storage.engine.database import Reader, Row, Writer

Position = tuple[int, int]

BEGINNING: Position = (-(2**62), 0)
END: Position = (2**62, 0)

ADJUSTMENT = "at, seq, player_id, points, absolute, played, wins, losses, draws, peak, active_at, covers_matches"


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    number: int
    name: str | None
    start: Position
    keep: float
    end: Position
    """The next season's start, or `END` for the current one."""

    @property
    def is_closed(self) -> bool:
        return self.end != END


async def take_seqs(db: Writer, ladder_id: int, count: int = 1) -> int:
    """Reserve `count` sequence numbers, and return the first."""
    last: int = await db.value(
        "UPDATE ladders SET last_seq = last_seq + ? WHERE id = ? RETURNING last_seq", count, ladder_id
    )
    return last - count + 1


async def matches_from(db: Reader, ladder_id: int, since: Position, limit: int) -> list[Row]:
    """Rated matches as (at, seq, score, seats, strangers), where seats is "side,place,player,…" in seat order."""
    return await db.all(
        """SELECT played_at, seq, score, (
               SELECT group_concat(side || ',' || place || ',' || player_id) FROM participants WHERE match_id = id
           ), strangers FROM matches WHERE ladder_id = ? AND status = 'confirmed' AND (played_at, seq) >= (?, ?)
           AND NOT is_unrated ORDER BY played_at, seq LIMIT ?""",
        ladder_id,
        *since,
        limit,
    )


async def adjustments_from(db: Reader, ladder_id: int, since: Position) -> list[Row]:
    """Each has the columns of `ADJUSTMENT`."""
    return await db.all(
        f"SELECT {ADJUSTMENT} FROM adjustments WHERE ladder_id = ? AND (at, seq) >= (?, ?) ORDER BY at, seq",
        ladder_id,
        *since,
    )


async def add_adjustments(db: Writer, ladder_id: int, adjustments: Sequence[Row]) -> None:
    await db.run_many(
        f"INSERT INTO adjustments (ladder_id, {ADJUSTMENT}) VALUES (?, ?{', ?' * ADJUSTMENT.count(',')})",
        ((ladder_id, *adjustment) for adjustment in adjustments),
    )


async def rule_changes(db: Reader, ladder_id: int) -> list[tuple[Position, dict[str, Any]]]:
    """In the order they were decided."""
    rows = await db.all("SELECT at, seq, settings FROM rule_changes WHERE ladder_id = ? ORDER BY id", ladder_id)
    return [((at, seq), json.loads(settings)) for at, seq, settings in rows]


async def add_rule_change(db: Writer, ladder_id: int, position: Position, settings: Mapping[str, Any]) -> None:
    await db.run(
        "INSERT INTO rule_changes (ladder_id, at, seq, settings) VALUES (?, ?, ?, ?)",
        ladder_id,
        *position,
        json.dumps(settings),
    )


async def move_rule_changes(db: Writer, ladder_id: int, positions: Sequence[Position], to: Position) -> None:
    await db.run_many(
        "UPDATE rule_changes SET at = ?, seq = ? WHERE ladder_id = ? AND at = ? AND seq = ?",
        [(*to, ladder_id, *position) for position in positions],
    )


async def first_match(db: Reader, ladder_id: int) -> tuple[int, int] | None:
    """Of the confirmed matches: the earliest moment, and the lowest seq."""
    at, seq = await db.one(
        "SELECT min(played_at), min(seq) FROM matches WHERE ladder_id = ? AND status = 'confirmed'", ladder_id
    ) or (None, None)
    return None if at is None else (at, seq)


async def seasons(db: Reader, ladder_id: int) -> list[Season]:
    """Oldest first. The first starts at `BEGINNING`, and each runs until the next."""
    rows = await db.all(
        "SELECT id, number, name, at, seq, keep FROM seasons WHERE ladder_id = ? ORDER BY number", ladder_id
    )
    ends = [*((row[3], row[4]) for row in rows[1:]), END]
    return [
        Season(season_id, number, name, (at, seq), keep, end)
        for (season_id, number, name, at, seq, keep), end in zip(rows, ends, strict=True)
    ]


async def add_season(db: Writer, ladder_id: int, name: str | None, start: Position, keep: float) -> None:
    await db.run(
        """INSERT INTO seasons (ladder_id, number, name, at, seq, keep)
           SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5 FROM seasons WHERE ladder_id = ?1""",
        ladder_id,
        name,
        *start,
        keep,
    )


async def rename_season(db: Writer, season_id: int, name: str) -> None:
    await db.run("UPDATE seasons SET name = ? WHERE id = ?", name, season_id)


async def change_reset(db: Writer, season_id: int, keep: float) -> None:
    await db.run("UPDATE seasons SET keep = ? WHERE id = ?", keep, season_id)
