"""Imported ratings, and the matches that they may or may not include."""

from collections.abc import Sequence

from storage.engine.database import Reader, Row, Writer
from storage.ledger import ADJUSTMENT, Position, take_seqs


async def of_ladder(db: Reader, ladder_id: int) -> list[Row]:
    """Each one's id, then the columns of `ADJUSTMENT`, in ledger order."""
    return await db.all(
        f"""SELECT id, {ADJUSTMENT} FROM adjustments JOIN imported_ratings ON adjustment_id = id
            WHERE ladder_id = ? ORDER BY at, seq""",
        ladder_id,
    )


async def every_adjustment(db: Reader, ladder_id: int) -> list[Row]:
    """The same, with those that moderators made."""
    return await db.all(f"SELECT id, {ADJUSTMENT} FROM adjustments WHERE ladder_id = ? ORDER BY at, seq", ladder_id)


async def of_tables(db: Reader, ladder_id: int, since: Position) -> list[Row]:
    """Those of imported tables, by import: its number and its moment, then the columns of `ADJUSTMENT`."""
    return await db.all(
        f"""SELECT number, imported_at, {ADJUSTMENT} FROM adjustments JOIN imported_ratings ON adjustment_id = id
            JOIN (SELECT id AS import_id, number, at AS imported_at FROM imports WHERE content = 'ratings')
            USING (import_id) WHERE ladder_id = ? AND (at, seq) >= (?, ?) ORDER BY number, at, seq""",
        ladder_id,
        *since,
    )


async def has_later_import(db: Reader, ladder_id: int, number: int, after: Position, until: int | None) -> bool:
    """Whether an import after that number put matches between the two points. With no end, any without dates."""
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM imports CROSS JOIN imported_matches ON import_id = imports.id
               CROSS JOIN matches ON matches.id = match_id WHERE imports.ladder_id = ?1 AND imports.number > ?2
               AND iif(?5 IS NULL, NOT dated, (played_at, seq) > (?3, ?4) AND played_at <= ?5))""",
            *(ladder_id, number, *after, until),
        )
    )


async def has_entries_after(db: Reader, ladder_id: int, after: Position) -> bool:
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM matches WHERE ladder_id = ?1 AND (played_at, seq) > (?2, ?3))
               OR EXISTS (SELECT 1 FROM adjustments WHERE ladder_id = ?1 AND (at, seq) > (?2, ?3))""",
            ladder_id,
            *after,
        )
    )


async def put_last(db: Writer, ladder_id: int, seqs: Sequence[int], at: int) -> None:
    """Move ratings to the end of a moment, as ones that include the matches before them."""
    ids: dict[int, int] = dict(await db.all("SELECT seq, id FROM adjustments WHERE ladder_id = ?", ladder_id))
    await db.run_many(
        "UPDATE adjustments SET at = ?, seq = ?, covers_matches = true WHERE id = ?",
        [(at, new, ids[old]) for new, old in enumerate(seqs, await take_seqs(db, ladder_id, len(seqs)))],
    )


async def uncover(db: Writer, ladder_id: int) -> None:
    """A table with no match before it is a starting point again."""
    await db.run(
        """UPDATE adjustments AS own SET covers_matches = false WHERE ladder_id = ?1 AND covers_matches
           AND id IN (SELECT adjustment_id FROM imported_ratings JOIN imports ON imports.id = import_id
                      WHERE ladder_id = ?1 AND content = 'ratings')
           AND NOT EXISTS (SELECT 1 FROM matches WHERE ladder_id = ?1 AND (played_at, seq) < (own.at, own.seq))""",
        ladder_id,
    )


async def latest_digest(db: Reader, ladder_id: int) -> int | None:
    """Of the last file of ratings whose import still stands."""
    digest: int | None = await db.value(
        """SELECT digest FROM imports WHERE ladder_id = ? AND content = 'ratings' AND NOT undone
           ORDER BY number DESC LIMIT 1""",
        ladder_id,
    )
    return digest


async def matches_since(db: Reader, ladder_id: int, since: Position) -> tuple[int, int | None, int | None]:
    """How many count, when the last was played, and when the last imported one was."""
    [(count, last, last_imported)] = await db.all(
        """SELECT count(*), max(played_at), max(iif(import_id, played_at, NULL))
           FROM matches LEFT JOIN imported_matches ON match_id = id
           WHERE ladder_id = ? AND status = 'confirmed' AND (played_at, seq) >= (?, ?)""",
        ladder_id,
        *since,
    )
    return count, last, last_imported


async def last_adjusted(db: Reader, ladder_id: int) -> int | None:
    moment: int | None = await db.value("SELECT max(at) FROM adjustments WHERE ladder_id = ?", ladder_id)
    return moment


async def note_rule_change(db: Writer, import_id: int, ladder_id: int) -> None:
    """The one that was just added."""
    await db.run(
        "INSERT INTO imported_rules SELECT max(id), ? FROM rule_changes WHERE ladder_id = ?", import_id, ladder_id
    )
