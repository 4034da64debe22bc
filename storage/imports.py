"""Imports, and what each brought in."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from storage.engine import schema
from storage.engine.database import Reader, Row, Writer
from storage.ledger import ADJUSTMENT, Position, take_seqs

_BESIDE = "openings", "bonuses"


class Content(StrEnum):
    MATCHES = "matches"
    RATINGS = "ratings"
    EVENTS = "events"
    TOTALS = "totals"


@dataclass(frozen=True, slots=True)
class Import:
    id: int
    number: int
    at: int
    content: str
    added: int
    ladder_id: int | None
    league_id: int | None
    target: str | None
    """The ladder's or league's name, unless that is gone."""
    made_target: bool
    undone: bool
    revised: int
    """How many stored matches or events it changed."""


async def _select(db: Reader, guild_id: int, clause: str, *parameters: object) -> list[Import]:
    rows = await db.all(
        f"""SELECT imports.id, number, at, content, added, ladder_id, league_id,
                   coalesce(ladders.name, leagues.name), made_target, undone, revised
            FROM imports LEFT JOIN ladders ON ladders.id = ladder_id LEFT JOIN leagues ON leagues.id = league_id
            WHERE imports.guild_id = ? AND {clause}""",
        guild_id,
        *parameters,
    )
    return [Import(*row) for row in rows]


async def by_number(db: Reader, guild_id: int, number: int) -> Import | None:
    return next(iter(await _select(db, guild_id, "number = ?", number)), None)


async def standing(db: Reader, guild_id: int, limit: int) -> list[Import]:
    """Those not undone, newest first."""
    return await _select(db, guild_id, "NOT undone ORDER BY number DESC LIMIT ?", limit)


async def add(
    db: Writer,
    guild_id: int,
    at: int,
    content: Content,
    added: int,
    *,
    made_target: bool,
    dated: bool,
    ladder_id: int | None = None,
    league_id: int | None = None,
) -> Import:
    import_id = await db.value(
        """INSERT INTO imports (guild_id, number, at, content, added, made_target, dated, ladder_id, league_id)
           SELECT ?1, coalesce(max(number), 0) + 1, ?, ?, ?, ?, ?, ?, ? FROM imports WHERE guild_id = ?1
           RETURNING id""",
        *(guild_id, at, content.value, added, made_target, dated, ladder_id, league_id),
    )
    return (await _select(db, guild_id, "imports.id = ?", import_id))[0]


async def mark_undone(db: Writer, import_id: int) -> None:
    await db.run("UPDATE imports SET undone = true WHERE id = ?", import_id)


async def names(db: Reader, guild_id: int) -> dict[int, int]:
    """Player ids by the hash of a name in an earlier sheet."""
    return dict(await db.all("SELECT name_hash, player_id FROM imported_names WHERE guild_id = ?", guild_id))


async def named(db: Reader, guild_id: int, name_hash: int) -> int | None:
    """One of `names`."""
    player_id: int | None = await db.value(
        "SELECT player_id FROM imported_names WHERE guild_id = ? AND name_hash = ?", guild_id, name_hash
    )
    return player_id


async def remember_names(db: Writer, guild_id: int, players_by_hash: dict[int, int]) -> None:
    await db.run_many(
        "INSERT OR REPLACE INTO imported_names VALUES (?, ?, ?)",
        ((guild_id, *pair) for pair in players_by_hash.items()),
    )


async def note_matches(db: Writer, import_id: int, fingerprints_by_match: Iterable[tuple[int, int]]) -> None:
    values = (value for pair in fingerprints_by_match for value in (import_id, *pair))
    await db.insert("imported_matches", "import_id, match_id, fingerprint", values)


async def note_event(db: Writer, import_id: int, event_id: int, fingerprint: int, figures: int) -> None:
    await db.run("INSERT INTO imported_events VALUES (?, ?, ?, ?)", event_id, import_id, fingerprint, figures)


async def note_ratings(db: Writer, import_id: int, ladder_id: int, first_seq: int) -> None:
    await db.run(
        "INSERT INTO imported_ratings SELECT id, ? FROM adjustments WHERE ladder_id = ? AND seq >= ?",
        import_id,
        ladder_id,
        first_seq,
    )


async def starting_ratings(db: Reader, ladder_id: int) -> list[Row]:
    """The imported ratings that matches count on top of, with the columns of `ADJUSTMENT`, in ledger order."""
    return await db.all(
        f"""SELECT {ADJUSTMENT} FROM adjustments JOIN imported_ratings ON adjustment_id = id
            WHERE ladder_id = ? AND NOT covers_matches ORDER BY at, seq""",
        ladder_id,
    )


async def move_starting_ratings(db: Writer, ladder_id: int, seqs: Iterable[int], at: int) -> None:
    await db.run(
        "UPDATE adjustments SET at = ? WHERE ladder_id = ? AND seq IN (SELECT value FROM json_each(?))",
        at,
        ladder_id,
        json.dumps(list(seqs)),
    )


async def put_matches_last(db: Writer, ladder_id: int, after: Position) -> None:
    """Move the later matches of that same moment behind everything else of it, keeping their order."""
    ids = await db.column(
        "SELECT id FROM matches WHERE ladder_id = ? AND played_at = ? AND seq > ? ORDER BY seq", ladder_id, *after
    )
    await db.run_many(
        "UPDATE matches SET seq = ? WHERE id = ?", enumerate(ids, await take_seqs(db, ladder_id, len(ids)))
    )


async def first_moment(db: Reader, ladder_id: int) -> int | None:
    """When the ladder's earliest match or adjustment took place."""
    moment: int | None = await db.value(
        """SELECT min(at) FROM (SELECT min(played_at) AS at FROM matches WHERE ladder_id = ?1
           UNION ALL SELECT min(at) FROM adjustments WHERE ladder_id = ?1)""",
        ladder_id,
    )
    return moment


async def delete_entries(db: Writer, import_id: int) -> int | None:
    """Delete what an import brought in, and return when its earliest entry in a ledger took place."""
    its_matches = "matches WHERE id IN (SELECT match_id FROM imported_matches WHERE import_id = ?1)"
    its_ratings = "adjustments WHERE id IN (SELECT adjustment_id FROM imported_ratings WHERE import_id = ?1)"
    its_rules = "rule_changes WHERE id IN (SELECT rule_change_id FROM imported_rules WHERE import_id = ?1)"
    earliest: int | None = await db.value(
        f"""SELECT min(at) FROM (SELECT played_at AS at FROM {its_matches}
            UNION ALL SELECT at FROM {its_ratings} UNION ALL SELECT at FROM {its_rules})""",
        import_id,
    )
    for rows in (its_matches, its_ratings, its_rules, *(f"league_{each} WHERE import_id = ?1" for each in _BESIDE)):
        await db.run(f"DELETE FROM {rows}", import_id)
    await db.run(
        "DELETE FROM league_events WHERE id IN (SELECT event_id FROM imported_events WHERE import_id = ?)", import_id
    )
    return earliest


async def delete_unused_guests(db: Writer, guild_id: int) -> None:
    """Guests who came from a sheet, and of whom nothing is left."""
    unused = await schema.unreferenced(db, "players", ignoring={"imported_names"})
    await db.run(
        f"""DELETE FROM players WHERE guild_id = ?1 AND discord_id IS NULL AND NOT hidden AND NOT banned
            AND id IN (SELECT player_id FROM imported_names WHERE guild_id = ?1) AND {unused}""",
        guild_id,
    )


async def delete_ladder_if_unused(db: Writer, ladder_id: int) -> None:
    unused = await schema.unreferenced(db, "ladders", ignoring={"imports", "seasons", "ladder_stamps"})
    await db.run(
        f"DELETE FROM ladders WHERE id = ?1 AND {unused} AND (SELECT count(*) FROM seasons WHERE ladder_id = ?1) = 1",
        ladder_id,
    )


async def delete_league_if_unused(db: Writer, league_id: int) -> None:
    unused = await schema.unreferenced(db, "leagues", ignoring={"imports", "league_seasons"})
    empty = await schema.unreferenced(db, "league_seasons", ignoring={"league_stamps"})
    await db.run(
        f"""DELETE FROM leagues WHERE id = ?1 AND {unused}
            AND NOT EXISTS (SELECT 1 FROM league_seasons WHERE league_id = ?1 AND (number > 1 OR NOT ({empty})))""",
        league_id,
    )
