"""What ties an import to earlier ones: the rows that it repeated, those that it revised, and remembered answers."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from storage import picks
from storage.engine.database import Reader, Row, Writer
from storage.imports import Import

MAX_ANSWERS = 500
TAKEN_OUT = 0
"""The fingerprint of what an import voided because the sheet had lost it. If its row comes back, that is new."""


class Kind(StrEnum):
    MATCH = "match"
    RATING = "rating"
    EVENT = "event"
    TOTAL = "total"
    BONUS = "bonus"


_OWNERS = {
    Kind.MATCH: ("imported_matches", "match_id"),
    Kind.RATING: ("imported_ratings", "adjustment_id"),
    Kind.EVENT: ("imported_events", "event_id"),
    Kind.TOTAL: ("league_openings", "id"),
    Kind.BONUS: ("league_bonuses", "id"),
}
_LISTED = "IN (SELECT value FROM json_each(?))"


class Seat(NamedTuple):
    player: int
    side: int
    place: int
    finish: str | None = None
    is_leaver: bool = False


class Revision(NamedTuple):
    """A match or an event as it was."""

    subject: int
    played_at: int
    fingerprint: int | None
    seq: int | None = None
    score: str | None = None
    status: str | None = None
    name: str | None = None
    terms: str | None = None
    figures: int | None = None
    strangers: str | None = None
    seats: Sequence[Seat] = ()


_REVISED = ", ".join(Revision._fields[1:-1])


async def into(db: Reader, ladder_id: int | None, league_id: int | None) -> list[Row]:
    """The standing imports into a ladder or a league, oldest first, as (id, dated, digest, revised)."""
    return await db.all(
        """SELECT id, dated, digest, revised FROM imports
           WHERE (ladder_id = ? OR league_id = ?) AND NOT undone ORDER BY number""",
        ladder_id,
        league_id,
    )


async def imported_matches(db: Reader, ladder_id: int) -> list[Row]:
    """(id, at, seq, number, void, import, fingerprint), by id."""
    return await db.all(
        """SELECT match_id, played_at, seq, matches.number, status != 'confirmed', import_id, fingerprint FROM imports
           CROSS JOIN imported_matches ON import_id = imports.id CROSS JOIN matches ON matches.id = match_id
           WHERE imports.ladder_id = ? AND NOT (fingerprint = ? AND status = 'void') ORDER BY match_id""",
        ladder_id,
        TAKEN_OUT,
    )


async def reported_matches(db: Reader, ladder_id: int, first: int, last: int) -> list[Row]:
    """Those of a period that no import brought, and that count or still may, as (id, at, seq, number)."""
    return await db.all(
        """SELECT id, played_at, seq, number FROM matches WHERE ladder_id = ? AND played_at BETWEEN ? AND ?
           AND status IN ('confirmed', 'pending', 'disputed', 'referred', 'expired')
           AND NOT EXISTS (SELECT 1 FROM imported_matches WHERE match_id = id)
           ORDER BY status != 'confirmed', status = 'expired', played_at, seq""",
        ladder_id,
        first,
        last,
    )


async def results(db: Reader, match_ids: Iterable[int]) -> list[Row]:
    """(id, status, at, seq, score, seats, strangers, leavers), as the ledger gives them. The last is a JSON list."""
    return await db.all(
        f"""SELECT id, status, played_at, seq, score, (
               SELECT group_concat(side || ',' || place || ',' || player_id) FROM participants WHERE match_id = id
           ), strangers, (SELECT json_group_array(player_id) FROM participants WHERE match_id = id AND is_leaver)
           FROM matches WHERE id {_LISTED}""",
        json.dumps(sorted(match_ids)),
    )


async def watched(db: Reader, match_ids: Iterable[int]) -> list[int]:
    """The numbers of those that have a message or belong to a game."""
    return await db.column(
        f"""SELECT number FROM matches WHERE id {_LISTED}
            AND (coalesce(channel_id, alert_id) NOT NULL
                 OR EXISTS (SELECT 1 FROM games WHERE match_id = matches.id))""",
        json.dumps(sorted(match_ids)),
    )


async def imported_events(db: Reader, league_id: int) -> list[Row]:
    """(event, import, fingerprint, figures)."""
    return await db.all(
        """SELECT event_id, id, fingerprint, figures FROM imports JOIN imported_events ON import_id = id
           WHERE league_id = ?""",
        league_id,
    )


async def describe(db: Writer, import_id: int, digest: int, revised: int) -> None:
    await db.run("UPDATE imports SET digest = ?, revised = ? WHERE id = ?", digest, revised, import_id)


async def set_seqs(db: Writer, by_match: Iterable[tuple[int, int]]) -> None:
    await db.run_many("UPDATE matches SET seq = ? WHERE id = ?", by_match)


async def set_fingerprints(db: Writer, by_match: Iterable[tuple[int | None, int]]) -> None:
    await db.run_many("UPDATE imported_matches SET fingerprint = coalesce(?, fingerprint) WHERE match_id = ?", by_match)


async def set_event_fingerprint(db: Writer, event_id: int, fingerprint: int | None, figures: int | None) -> None:
    await db.run(
        "UPDATE imported_events SET fingerprint = coalesce(?, fingerprint), figures = ? WHERE event_id = ?",
        *(fingerprint, figures, event_id),
    )


async def strays(db: Reader, match_ids: Iterable[int]) -> dict[int, int]:
    """Ladder ids by match id, for those imported matches that a moderator has moved to another ladder."""
    rows = await db.all(
        f"""SELECT match_id, matches.ladder_id FROM imported_matches CROSS JOIN imports ON imports.id = import_id
            CROSS JOIN matches ON matches.id = match_id
            WHERE match_id {_LISTED} AND matches.ladder_id != imports.ladder_id""",
        json.dumps(list(match_ids)),
    )
    return dict(rows)


async def unrated(db: Reader, match_ids: Iterable[int]) -> list[int]:
    return await db.column(f"SELECT id FROM matches WHERE id {_LISTED} AND is_unrated", json.dumps(list(match_ids)))


async def place_matches(db: Writer, rows: Iterable[tuple[int, int | None, str | None, int]]) -> None:
    """Each is (at, seq, score, id)."""
    await db.run_many("UPDATE matches SET played_at = ?, seq = coalesce(?, seq), score = ? WHERE id = ?", rows)


async def reseat(db: Writer, revisions: Sequence[Revision]) -> None:
    seats = {each.subject: each.seats for each in revisions}
    await db.run_many("UPDATE matches SET strangers = ? WHERE id = ?", [(r.strangers, r.subject) for r in revisions])
    characters = await picks.characters_in(db, seats)
    await db.run(f"DELETE FROM participants WHERE match_id {_LISTED}", json.dumps([*seats]))
    await db.run_many(
        "INSERT INTO participants (match_id, seat, player_id, side, place, is_leaver) VALUES (?, ?, ?, ?, ?, ?)",
        (
            (match_id, index, *seat[:3], seat.is_leaver)
            for match_id, own in seats.items()
            for index, seat in enumerate(own)
        ),
    )
    await picks.set_characters(db, characters)


async def note_repeats(db: Writer, import_id: int, kind: Kind, ids: Iterable[int]) -> None:
    runs: list[list[int]] = []
    for each in sorted(set(ids)):
        if runs and runs[-1][1] == each - 1:
            runs[-1][1] = each
        else:
            runs.append([each, each])
    await db.run_many("INSERT INTO import_repeats VALUES (?, ?, ?, ?)", ((import_id, kind.value, *run) for run in runs))


async def repeats(db: Reader, ladder_id: int | None, league_id: int | None, kind: Kind, after: int = 0) -> list[Row]:
    """(import, first id, last id) for the imports after a number, oldest first."""
    return await db.all(
        """SELECT id, first_row, last_row FROM imports JOIN import_repeats ON import_id = id
           WHERE (ladder_id = ? OR league_id = ?) AND kind = ? AND number > ? ORDER BY number""",
        *(ladder_id, league_id, kind.value, after),
    )


async def owned(db: Reader, import_id: int, kind: Kind) -> list[int]:
    table, column = _OWNERS[kind]
    return await db.column(f"SELECT {column} FROM {table} WHERE import_id = ? ORDER BY 1", import_id)


async def revised(db: Reader, import_id: int) -> list[int]:
    return await db.column("SELECT coalesce(match_id, event_id) FROM import_revisions WHERE import_id = ?", import_id)


async def add_revisions(db: Writer, import_id: int, kind: Kind, revisions: Sequence[Revision]) -> None:
    first = await db.value("SELECT coalesce(max(id), 0) + 1 FROM import_revisions")
    await db.run_many(
        f"""INSERT INTO import_revisions (id, import_id, {_OWNERS[kind][1]}, {_REVISED})
            VALUES (?{", ?" * len(Revision._fields)})""",
        ((number, import_id, *revision[:-1]) for number, revision in enumerate(revisions, first)),
    )
    await db.run_many(
        "INSERT INTO import_revision_seats VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (number, index, *seat)
            for number, revision in enumerate(revisions, first)
            for index, seat in enumerate(revision.seats)
        ),
    )


async def revisions(db: Reader, import_id: int) -> list[Revision]:
    seats = defaultdict(list)
    for revision_id, *seat in await db.all(
        """SELECT id, player_id, side, place, finish, is_leaver FROM import_revisions
           JOIN import_revision_seats ON revision_id = id WHERE import_id = ? ORDER BY id, seat""",
        import_id,
    ):
        seats[revision_id].append(Seat(*seat))
    rows = await db.all(
        f"SELECT id, coalesce(match_id, event_id), {_REVISED} FROM import_revisions WHERE import_id = ?", import_id
    )
    return [Revision._make([*row[1:], seats[row[0]]]) for row in rows]


async def hand_over(db: Writer, record: Import, kind: Kind, heir: int, ids: Sequence[int], *, counts: bool) -> None:
    """From now on it is the heir that brought or revised these rows, so undoing it goes back to before both."""
    (table, column), listed = _OWNERS[kind], json.dumps(ids)
    if kind in (Kind.MATCH, Kind.EVENT):
        await db.run(f"DELETE FROM import_revisions WHERE import_id = ? AND {column} {_LISTED}", heir, listed)
        await db.run(
            f"UPDATE import_revisions SET import_id = ? WHERE import_id = ? AND {column} {_LISTED}",
            *(heir, record.id, listed),
        )
    moved = await db.column(
        f"UPDATE {table} SET import_id = ? WHERE import_id = ? AND {column} {_LISTED} RETURNING 1",
        *(heir, record.id, listed),
    )
    await db.run(
        """UPDATE imports SET added = added + ?, made_target = max(made_target, ?),
           revised = (SELECT count(*) FROM import_revisions WHERE import_id = imports.id) WHERE id = ?""",
        *(len(moved) * counts, record.made_target, heir),
    )


async def forget(db: Writer, import_id: int) -> None:
    for table in ("import_repeats", "import_revisions"):
        await db.run(f"DELETE FROM {table} WHERE import_id = ?", import_id)


async def answers(db: Reader, guild_id: int) -> dict[str, str]:
    return dict(await db.all("SELECT question, answer FROM sheet_answers WHERE guild_id = ?", guild_id))


async def forget_answers(db: Writer, guild_id: int, start: str) -> None:
    await db.run(
        "DELETE FROM sheet_answers WHERE guild_id = ?1 AND substr(question, 1, length(?2)) = ?2", guild_id, start
    )


async def remember_answers(db: Writer, guild_id: int, given: Mapping[str, str], now: int) -> None:
    """Only the newest are kept."""
    await db.run_many(
        "INSERT OR REPLACE INTO sheet_answers VALUES (?, ?, ?, ?)", ((guild_id, *pair, now) for pair in given.items())
    )
    await db.run(
        """DELETE FROM sheet_answers WHERE guild_id = ?1 AND question NOT IN
           (SELECT question FROM sheet_answers WHERE guild_id = ?1 ORDER BY at DESC LIMIT ?2)""",
        guild_id,
        MAX_ANSWERS,
    )
