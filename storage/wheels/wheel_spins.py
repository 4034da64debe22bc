"""Spins of prize wheels: granted, then played."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from storage.engine.database import Reader, Row, Writer

_OF_GUILD = """FROM wheel_spins JOIN wheels ON wheels.id = wheel_id JOIN leagues ON leagues.id = league_id
               WHERE guild_id = ?"""
_UNSPENT = "number IS NULL AND NOT withdrawn"


@dataclass(frozen=True, slots=True)
class Reward:
    """A spin that was granted for finishing an event in place `top` or better."""

    id: int
    wheel_id: int
    wheel_name: str
    player_id: int
    top: int
    number: int | None
    season_id: int | None
    points: float | None
    reversed: bool
    withdrawn: bool
    """Taken away by a change to its event, and given back if that is undone."""
    wheel_deleted: bool


@dataclass(frozen=True, slots=True)
class Played:
    id: int
    number: int
    wheel_id: int
    wheel_name: str
    league_id: int
    season_id: int
    player_id: int
    at: int
    points: float
    reversed: bool
    outcome: Mapping[str, Any]


async def grant(db: Writer, wheel_id: int, player_id: int, event_id: int | None, top: int | None, at: int) -> int:
    return int(
        await db.value(
            """INSERT INTO wheel_spins (wheel_id, player_id, event_id, top, granted_at)
               VALUES (?, ?, ?, ?, ?) RETURNING id""",
            wheel_id,
            player_id,
            event_id,
            top,
            at,
        )
    )


async def grant_like(db: Writer, spin_id: int, player_id: int, at: int) -> None:
    """Of the same wheel, and for the same finish."""
    await db.run(
        """INSERT INTO wheel_spins (wheel_id, player_id, event_id, top, granted_at)
           SELECT wheel_id, ?, event_id, top, ? FROM wheel_spins WHERE id = ?""",
        player_id,
        at,
        spin_id,
    )


async def of_event(db: Reader, event_id: int) -> list[Reward]:
    rows = await db.all(
        """SELECT wheel_spins.id, wheel_id, name, player_id, coalesce(top, 0), number, season_id, points,
                  reversed, withdrawn, deleted
           FROM wheel_spins JOIN wheels ON wheels.id = wheel_id WHERE event_id = ? ORDER BY wheel_spins.id""",
        event_id,
    )
    flagged: list[Row] = [(*row[:-3], *map(bool, row[-3:])) for row in rows]
    return [Reward(*row) for row in flagged]


async def rewarding_events(db: Reader, league_id: int) -> list[Row]:
    """(id, number) of the events for which spins were granted."""
    sql = "SELECT id, number FROM league_events WHERE league_id = ? AND id IN (SELECT event_id FROM wheel_spins)"
    return await db.all(sql, league_id)


async def set_withdrawn(db: Writer, spin_id: int, withdrawn: bool) -> None:
    await db.run(
        "UPDATE wheel_spins SET withdrawn = ?1, reversed = ?1 AND number IS NOT NULL WHERE id = ?2", withdrawn, spin_id
    )


async def unspent(db: Reader, player_id: int) -> dict[int, list[int]]:
    """Spin ids by wheel id, oldest first."""
    found: dict[int, list[int]] = {}
    for wheel_id, spin_id in await db.all(
        f"SELECT wheel_id, id FROM wheel_spins WHERE player_id = ? AND {_UNSPENT} ORDER BY id", player_id
    ):
        found.setdefault(wheel_id, []).append(spin_id)
    return found


async def count_unspent(db: Reader, wheel_id: int) -> int:
    return int(await db.value(f"SELECT count(*) FROM wheel_spins WHERE wheel_id = ? AND {_UNSPENT}", wheel_id))


async def first_between(db: Reader, player_id: int, first_id: int, last_id: int) -> int | None:
    """The player's first unspent spin in a run of ids, or else one that is spent."""
    found: int | None = await db.value(
        """SELECT id FROM wheel_spins WHERE player_id = ? AND id BETWEEN ? AND ? AND NOT withdrawn
           ORDER BY number IS NOT NULL, id LIMIT 1""",
        player_id,
        first_id,
        last_id,
    )
    return found


async def holders_between(db: Reader, wheel_id: int, first_id: int, last_id: int) -> list[int]:
    """The players with an unspent spin in a run of ids."""
    sql = f"SELECT DISTINCT player_id FROM wheel_spins WHERE wheel_id = ? AND id BETWEEN ? AND ? AND {_UNSPENT}"
    return await db.column(sql, wheel_id, first_id, last_id)


async def revoke(db: Writer, wheel_id: int, player_id: int) -> int:
    sql = f"DELETE FROM wheel_spins WHERE wheel_id = ? AND player_id = ? AND {_UNSPENT} RETURNING id"
    return len(await db.all(sql, wheel_id, player_id))


async def spend(
    db: Writer, guild_id: int, spin_id: int, season_id: int, at: int, points: float, outcome: Mapping[str, object]
) -> int | None:
    """The spin's new number, or None if it was spent or taken back already."""
    last = await db.value(f"SELECT max(number) {_OF_GUILD}", guild_id)
    number: int | None = await db.value(
        f"""UPDATE wheel_spins SET number = ?, season_id = ?, spun_at = ?, points = ?, outcome = ?
           WHERE id = ? AND {_UNSPENT} RETURNING number""",
        (last or 0) + 1,
        season_id,
        at,
        points,
        json.dumps(outcome, ensure_ascii=False),
        spin_id,
    )
    return number


async def set_outcome(db: Writer, spin_id: int, points: float, outcome: Mapping[str, object]) -> None:
    text = json.dumps(outcome, ensure_ascii=False)
    await db.run("UPDATE wheel_spins SET points = ?, outcome = ? WHERE id = ?", points, text, spin_id)


async def by_id(db: Reader, guild_id: int, spin_id: int) -> Played | None:
    return next(iter(await _played(db, guild_id, "wheel_spins.id = ?", spin_id, limit=1)), None)


async def mark_reversed(db: Writer, spin_id: int) -> None:
    await db.run("UPDATE wheel_spins SET reversed = 1 WHERE id = ?", spin_id)


async def by_number(db: Reader, guild_id: int, number: int) -> Played | None:
    return next(iter(await _played(db, guild_id, "number = ?", number, limit=1)), None)


async def latest(db: Reader, guild_id: int, player_id: int | None, limit: int) -> list[Played]:
    return await _played(db, guild_id, "player_id = coalesce(?, player_id)", player_id, limit=limit)


async def _played(db: Reader, guild_id: int, condition: str, value: int | None, *, limit: int) -> list[Played]:
    rows = await db.all(
        f"""SELECT wheel_spins.id, number, wheel_id, wheels.name, league_id, season_id, player_id, spun_at, points,
                   reversed, outcome
            {_OF_GUILD} AND number IS NOT NULL AND {condition} ORDER BY number DESC LIMIT ?""",
        guild_id,
        value,
        limit,
    )
    return [_from_row(row) for row in rows]


def _from_row(row: Row) -> Played:
    *plain, is_reversed, outcome = row
    fields: Row = (*plain, bool(is_reversed), json.loads(outcome))
    return Played(*fields)
