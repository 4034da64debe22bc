"""Imported ratings, and the matches that they may or may not include."""

from storage.engine.database import Reader, Row, Writer
from storage.ledger import ADJUSTMENT, Position


async def of_ladder(db: Reader, ladder_id: int) -> list[Row]:
    """Each one's id, then the columns of `ADJUSTMENT`, in ledger order."""
    return await db.all(
        f"""SELECT id, {ADJUSTMENT} FROM adjustments JOIN imported_ratings ON adjustment_id = id
            WHERE ladder_id = ? ORDER BY at, seq""",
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
