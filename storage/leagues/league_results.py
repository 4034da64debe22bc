"""A league's events, each player's finish in them, and bonus points."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from storage.engine.database import Reader, Row, Writer

FIGURES = ("place", "knockouts", "rebuys", "addons", "reentries", "winnings", "round", "bullets", "spent", "awarded")

_COLUMNS = "id, league_id, number, season_id, name, played_at, formula, terms, voided"
_FIGURES = ", ".join(FIGURES)


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    league_id: int
    number: int
    season_id: int
    name: str | None
    played_at: int
    formula: str
    terms: dict[str, Any]
    voided: bool = False

    @property
    def is_final(self) -> bool:
        return bool(self.terms.get("is_final"))


@dataclass(frozen=True, slots=True)
class BonusEntry:
    player_id: int
    points: float
    reason: str
    at: int


def _from_row(row: Row) -> Event:
    event_id, league_id, number, season_id, name, played_at, formula, terms, voided = row
    return Event(event_id, league_id, number, season_id, name, played_at, formula, json.loads(terms), bool(voided))


async def _select(db: Reader, condition: str, *parameters: object) -> list[Event]:
    rows = await db.all(f"SELECT {_COLUMNS} FROM league_events WHERE {condition} ORDER BY played_at, id", *parameters)
    return [_from_row(row) for row in rows]


async def by_number(db: Reader, league_id: int, number: int) -> Event | None:
    return next(iter(await _select(db, "league_id = ? AND number = ?", league_id, number)), None)


async def of_season(db: Reader, season_id: int) -> list[Event]:
    """In the order in which they were held, voided ones included."""
    return await _select(db, "season_id = ?", season_id)


async def of_league(db: Reader, league_id: int) -> list[Event]:
    return await _select(db, "league_id = ?", league_id)


async def count(db: Reader, season_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM league_events WHERE season_id = ? AND NOT voided", season_id))


async def next_number(db: Reader, league_id: int) -> int:
    return int(await db.value("SELECT last_event_number + 1 FROM leagues WHERE id = ?", league_id))


async def add(db: Writer, event: Event) -> Event:
    """The event's own id is ignored."""
    await db.run("UPDATE leagues SET last_event_number = ? WHERE id = ?", event.number, event.league_id)
    values = *astuple(event)[1:-2], json.dumps(event.terms), event.voided
    event_id = await db.value(
        f"INSERT INTO league_events ({_COLUMNS}) VALUES (NULL{', ?' * len(values)}) RETURNING id", *values
    )
    return replace(event, id=event_id)


async def save(db: Writer, event: Event) -> None:
    await db.run(
        """UPDATE league_events SET (season_id, name, played_at, formula, terms, voided) = (?, ?, ?, ?, ?, ?)
           WHERE id = ?""",
        event.season_id,
        event.name,
        event.played_at,
        event.formula,
        json.dumps(event.terms),
        event.voided,
        event.id,
    )


async def set_formula(db: Writer, season_id: int, formula: str) -> None:
    await db.run("UPDATE league_events SET formula = ? WHERE season_id = ?", formula, season_id)
    await db.run("DELETE FROM league_formulas WHERE season_id = ?", season_id)


async def set_finishes(db: Writer, event_id: int, finishes: Sequence[Row]) -> None:
    """Each is (player id, points, *FIGURES), in finishing order."""
    await db.run("DELETE FROM league_finishes WHERE event_id = ?", event_id)
    await db.run_many(
        f"""INSERT INTO league_finishes (event_id, seat, player_id, points, {_FIGURES})
            VALUES (?, ?, ?, ?{", ?" * len(FIGURES)})""",
        ((event_id, seat, *finish) for seat, finish in enumerate(finishes)),
    )


async def set_points(db: Writer, points: Iterable[tuple[float | None, int, int]]) -> None:
    """Each is (points, event id, player id)."""
    await db.run_many("UPDATE league_finishes SET points = ? WHERE event_id = ? AND player_id = ?", points)


async def _finishes(db: Reader, columns: str, events: Iterable[Event]) -> list[Row]:
    return await db.all(
        f"""SELECT event_id, player_id, {columns} FROM league_finishes
            WHERE event_id IN (SELECT value FROM json_each(?)) ORDER BY event_id, seat""",
        json.dumps([event.id for event in events]),
    )


async def finishes(db: Reader, events: Iterable[Event]) -> list[Row]:
    """(event id, player id, points, *FIGURES), in finishing order."""
    return await _finishes(db, f"points, {_FIGURES}", events)


async def results(db: Reader, events: Iterable[Event]) -> list[Row]:
    """(event id, player id, place, points): all that a table needs. The points are None where the formula failed."""
    return await _finishes(db, "place, points", events)


async def attended(db: Reader, season_id: int, player_id: int) -> int:
    return int(
        await db.value(
            """SELECT count(*) FROM league_finishes JOIN league_events ON id = event_id
               WHERE player_id = ? AND season_id = ? AND NOT voided""",
            player_id,
            season_id,
        )
    )


async def add_bonus(db: Writer, season_id: int, bonus: BonusEntry, import_id: int | None = None) -> None:
    await db.run(
        "INSERT INTO league_bonuses (season_id, player_id, points, reason, at, import_id) VALUES (?, ?, ?, ?, ?, ?)",
        season_id,
        bonus.player_id,
        bonus.points,
        bonus.reason,
        bonus.at,
        import_id,
    )


async def bonuses_of_league(db: Reader, league_id: int) -> list[Row]:
    """(id, player id, points, moment, reason). The moment is in the bonus's season, even if it was given later."""
    return await db.all(
        """SELECT league_bonuses.id, player_id, points, min(at, coalesce(ended_at - 1, at)), reason FROM league_bonuses
           JOIN league_seasons ON league_seasons.id = season_id WHERE league_id = ? ORDER BY 1""",
        league_id,
    )


async def bonuses(db: Reader, season_id: int) -> list[BonusEntry]:
    rows = await db.all(
        "SELECT player_id, points, reason, at FROM league_bonuses WHERE season_id = ? ORDER BY id", season_id
    )
    return [BonusEntry(*row) for row in rows]


async def shared_events(db: Reader, one_id: int, other_id: int) -> list[Row]:
    """(league name, event number) of each event that lists both players."""
    return await db.all(
        """SELECT leagues.name, number FROM league_finishes AS one
           JOIN league_finishes AS other USING (event_id)
           JOIN league_events ON league_events.id = event_id JOIN leagues ON leagues.id = league_id
           WHERE one.player_id = ? AND other.player_id = ? ORDER BY league_id, number""",
        one_id,
        other_id,
    )
