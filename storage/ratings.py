"""The cache of the fold. Only a replay writes it."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from storage import absence, stamps
from storage.engine.database import Reader, Row, Writer
from storage.ledger import Position

_STANDING = """earned, peak, played, last_played, carried_decay, lifts_left,
               matches, wins, losses, draws, top_half, credit, places, state"""
STEP = f"at, seq, player_id, place, outcome, earned_before, decay_before, {_STANDING}"
_SUMMARY = "earned, last_played, carried_decay, matches + credit"
# Joins each of `wanted.id` to their last step before the position (?2, ?3) on the ladder ?1.
_LAST_STEP = """steps ON ladder_id = ?1 AND player_id = wanted.id AND (at, seq) = (
    SELECT at, seq FROM steps WHERE ladder_id = ?1 AND player_id = wanted.id AND (at, seq) < (?2, ?3)
    ORDER BY at DESC, seq DESC LIMIT 1)"""


class Step(NamedTuple):
    at: int
    seq: int
    player_id: int
    place: int | None
    outcome: int | None
    """1, 0 or -1; None if the entry is no match."""
    earned_before: float
    decay_before: float
    earned: float
    peak: float
    played: int
    last_played: int | None
    carried_decay: float
    lifts_left: int
    matches: int
    wins: int
    losses: int
    draws: int
    top_half: int
    credit: int
    places: tuple[int, ...]
    state: tuple[float, ...]


def _decoded(row: Row) -> Row:
    places, state = row[-2:]
    return (*row[:-2], tuple(map(int, places.split())), tuple(map(float, state.split())) if state else ())


async def standings_before(db: Reader, ladder_id: int, position: Position, players: Iterable[int]) -> dict[int, Row]:
    """The values of each player's standing just before a position, for those who had one."""
    rows = await db.all(
        f"""SELECT player_id, {_STANDING} FROM (SELECT value AS id FROM json_each(?4)) AS wanted
            CROSS JOIN {_LAST_STEP}""",
        ladder_id,
        *position,
        json.dumps(list(players)),
    )
    return {row[0]: _decoded(row[1:]) for row in rows}


async def summaries_before(db: Reader, ladder_id: int, position: Position, absent: Iterable[int] = ()) -> list[Row]:
    """(player, earned, last played, carried decay, qualifying matches, kept off the table) for all rated by then."""
    return await db.all(
        f"""SELECT summary.*, banned OR player_id IN (SELECT value FROM json_each(?4))
                              OR player_id IN ({absence.retired_at("?2")}) FROM (
                SELECT player_id, {_SUMMARY} FROM standings WHERE ladder_id = ?1 AND (at, seq) < (?2, ?3)
                UNION ALL
                SELECT player_id, {_SUMMARY} FROM (
                    SELECT player_id AS id FROM standings WHERE ladder_id = ?1 AND (at, seq) >= (?2, ?3)
                ) AS wanted CROSS JOIN {_LAST_STEP}
            ) AS summary CROSS JOIN players ON players.id = player_id""",
        ladder_id,
        *position,
        json.dumps(list(absent)),
    )


async def summaries_of(db: Reader, ladder_id: int, position: Position, players: Iterable[int]) -> list[Row]:
    """As `summaries_before`, for some players and without the last column."""
    return await db.all(
        f"SELECT player_id, {_SUMMARY} FROM (SELECT value AS id FROM json_each(?4)) AS wanted CROSS JOIN {_LAST_STEP}",
        ladder_id,
        *position,
        json.dumps(list(players)),
    )


async def players_between(db: Reader, ladder_id: int, since: Position, before: Position) -> list[int]:
    return await db.column(
        "SELECT DISTINCT +player_id FROM steps WHERE ladder_id = ? AND (at, seq) >= (?, ?) AND (at, seq) < (?, ?)",
        ladder_id,
        *since,
        *before,
    )


async def rated_players(db: Reader, ladder_id: int) -> list[int]:
    return await db.column("SELECT player_id FROM standings WHERE ladder_id = ?", ladder_id)


async def experienced(db: Reader, ladder_id: int, players: Iterable[int], matches: int) -> list[int]:
    """Those of some players who have that many matches over all seasons, or had as many to their credit in one."""
    own = "SELECT 1 FROM steps INDEXED BY steps_by_player WHERE ladder_id = ?1 AND player_id = wanted.value"
    return await db.column(
        f"""SELECT value FROM json_each(?2) AS wanted WHERE EXISTS ({own} AND matches + credit >= ?3)
            OR (SELECT count(*) FROM ({own} AND outcome NOT NULL LIMIT ?3)) >= ?3""",
        ladder_id,
        json.dumps(list(players)),
        matches,
    )


async def ladders_of_player(db: Reader, player_id: int) -> list[int]:
    """The one played last comes first."""
    return await db.column("SELECT ladder_id FROM standings WHERE player_id = ? ORDER BY last_played DESC", player_id)


async def steps_between(db: Reader, ladder_id: int, first: Position, last: Position) -> list[Step]:
    """Both ends are included."""
    rows = await db.all(
        f"SELECT {STEP} FROM steps WHERE ladder_id = ? AND (at, seq) >= (?, ?) AND (at, seq) <= (?, ?)",
        ladder_id,
        *first,
        *last,
    )
    return [Step(*_decoded(row)) for row in rows]


async def count_steps(db: Reader, ladder_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM steps WHERE ladder_id = ?", ladder_id))


async def last_steps(db: Reader, ladder_id: int, player_id: int, before: Position, limit: int) -> list[Step]:
    """A player's latest steps, oldest first."""
    rows = await db.all(
        f"""SELECT {STEP} FROM steps INDEXED BY steps_by_player
            WHERE ladder_id = ? AND player_id = ? AND (at, seq) < (?, ?) ORDER BY at DESC, seq DESC LIMIT ?""",
        ladder_id,
        player_id,
        *before,
        limit,
    )
    return [Step(*_decoded(row)) for row in reversed(rows)]


async def winning_streaks(
    db: Reader, ladder_id: int, players: Iterable[int], since: Position, before: Position
) -> dict[int, int]:
    """The wins in a row that each player's matches between two positions end with, for those who have any."""
    own = """FROM steps INDEXED BY steps_by_player
             WHERE ladder_id = ?1 AND player_id = wanted.value AND (at, seq) < (?4, ?5)"""
    last_other = f"{own} AND (at, seq) >= (?2, ?3) AND outcome < 1 ORDER BY at DESC, seq DESC LIMIT 1"
    rows = await db.all(
        f"""SELECT value, (SELECT count(*) {own} AND (at, seq) >= (from_at, from_seq) AND outcome = 1) FROM (
                SELECT value, coalesce((SELECT at {last_other}), ?2) AS from_at,
                       coalesce((SELECT seq {last_other}), ?3) AS from_seq FROM json_each(?6) AS wanted
            ) AS wanted""",
        ladder_id,
        *since,
        *before,
        json.dumps(list(players)),
    )
    return {player: wins for player, wins in rows if wins}


async def gains(
    db: Reader, ladder_id: int, players: Iterable[int], since: Position, before: Position
) -> dict[int, float]:
    """What the matches between two positions did to the earned ratings of those of some players who had any.

    Those with a hidden player are left out, since the others' changes would give that rating away.
    A player's steps follow on from each other, so it is their whole change less that of the steps left out.
    """
    between = "ladder_id = ?1 AND (at, seq) >= (?2, ?3) AND (at, seq) < (?4, ?5)"
    own = f"FROM steps INDEXED BY steps_by_player WHERE {between} AND player_id = wanted.value"
    whole_changes = await db.all(
        f"""SELECT wanted.value, (SELECT earned {own} ORDER BY at DESC, seq DESC LIMIT 1)
                               - (SELECT earned_before {own} ORDER BY at, seq LIMIT 1)
            FROM json_each(?6) AS wanted WHERE EXISTS (SELECT 1 {own} AND outcome NOT NULL AND NOT EXISTS (
                SELECT 1 FROM steps AS other CROSS JOIN players ON players.id = other.player_id
                WHERE (other.ladder_id, other.at, other.seq) = (?1, +steps.at, +steps.seq) AND hidden
            ))""",
        ladder_id,
        *since,
        *before,
        json.dumps([*players]),
    )
    left_out = await db.all(
        f"""SELECT player_id, sum(earned - earned_before) FROM (
                SELECT at, seq FROM steps INDEXED BY steps_at_resets WHERE {between} AND place IS NULL
                UNION SELECT at, seq FROM steps INDEXED BY steps_by_player WHERE {between} AND player_id IN (
                    SELECT id FROM players WHERE hidden AND guild_id = (SELECT guild_id FROM ladders WHERE id = ?1)
                )
            ) AS entry CROSS JOIN steps ON (ladder_id, steps.at, steps.seq) = (?1, entry.at, entry.seq)
            GROUP BY +player_id""",
        ladder_id,
        *since,
        *before,
    )
    others: dict[int, float] = dict(left_out)
    return {player: change - others.get(player, 0.0) for player, change in whole_changes}


async def partners(db: Reader, ladder_id: int, player_id: int, since: Position) -> list[Row]:
    """(partner, matches, wins, losses) for everyone who has shared a side with the player since a position."""
    # Without the pluses, SQLite carries the range over to the matches and walks all of those for every step.
    return await db.all(
        """SELECT partner.player_id, count(*), sum(outcome > 0), sum(outcome < 0)
           FROM steps INDEXED BY steps_by_player
           CROSS JOIN matches
               ON (matches.ladder_id, status, played_at, matches.seq) = (?1, 'confirmed', +at, +steps.seq)
           CROSS JOIN participants AS own ON own.player_id = ?2 AND own.match_id = matches.id
           CROSS JOIN participants AS partner
               ON partner.match_id = matches.id AND partner.side = own.side AND partner.player_id != ?2
           WHERE steps.ladder_id = ?1 AND steps.player_id = ?2 AND (at, steps.seq) >= (?3, ?4)
               -- Partners share a place, so most one-on-one matches need not be looked up at all.
               AND EXISTS (
                   SELECT 1 FROM steps AS other WHERE (other.ladder_id, other.at, other.seq) = (?1, steps.at, steps.seq)
                   AND other.place = steps.place AND other.player_id != ?2
               )
           GROUP BY partner.player_id""",
        ladder_id,
        player_id,
        *since,
    )


async def refresh_standings(db: Writer, ladder_id: int, players: Collection[int], before: Position) -> None:
    """Point these players' standings at their last steps, dropping those who have none left.

    They must include everyone whose steps have changed, since readers learn of that from here.
    """
    await stamps.add_replay(db, ladder_id, players)
    wanted = json.dumps(list(players))
    theirs = "ladder_id = ? AND player_id IN (SELECT value FROM json_each(?))"
    await db.touch(len(players), f"DELETE FROM standings WHERE {theirs}", ladder_id, wanted)
    await db.touch(
        len(players),
        f"""INSERT INTO standings SELECT ?1, player_id, at, seq, earned, last_played, carried_decay, matches, credit
            FROM (SELECT value AS id FROM json_each(?4)) AS wanted CROSS JOIN {_LAST_STEP}""",
        ladder_id,
        *before,
        wanted,
    )
