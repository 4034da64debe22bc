"""What a season held: its matches, its best players and, in a league, its results."""

import json
from collections.abc import Iterable

from storage import absence
from storage.engine.database import Reader, Row
from storage.leagues.openings import IN_FORCE
from storage.ledger import Position, Season

_IN_SEASON = "ladder_id = ? AND (played_at, seq) >= (?, ?) AND (played_at, seq) < (?, ?)"


async def count_confirmed(db: Reader, ladder_id: int, season: Season) -> int:
    counting = f"SELECT count(*) FROM matches WHERE status = 'confirmed' AND {_IN_SEASON}"
    return int(await db.value(counting, ladder_id, *season.start, *season.end))


async def count_open(db: Reader, ladder_id: int, season: Season) -> int:
    counting = f"SELECT count(*) FROM matches WHERE status IN ('pending', 'disputed', 'referred') AND {_IN_SEASON}"
    return int(await db.value(counting, ladder_id, *season.start, *season.end))


async def top_earners(
    db: Reader, ladder_id: int, end: Position, min_matches: int, absent: Iterable[int], limit: int
) -> list[Row]:
    """Summaries of those who ended a closed season with the most earned, best first. None is kept off the table."""
    return await db.all(
        f"""SELECT last.player_id, last.earned, last.last_played, last.carried_decay, last.matches + last.credit, false
           FROM steps AS reset INDEXED BY steps_at_resets
           CROSS JOIN steps AS last ON last.ladder_id = ?1 AND last.player_id = reset.player_id
               AND (last.at, last.seq) = (
                   SELECT at, seq FROM steps WHERE ladder_id = ?1 AND player_id = reset.player_id
                   AND (at, seq) < (?2, ?3) ORDER BY at DESC, seq DESC LIMIT 1)
           CROSS JOIN players ON players.id = reset.player_id
           WHERE reset.ladder_id = ?1 AND reset.at = ?2 AND reset.seq = ?3 AND reset.place IS NULL
               AND last.matches + last.credit >= ?4 AND NOT banned AND players.id NOT IN ({absence.retired_at("?2")})
               AND players.id NOT IN (SELECT value FROM json_each(?6))
           ORDER BY reset.earned_before DESC LIMIT ?5""",
        ladder_id,
        *end,
        min_matches,
        limit,
        json.dumps(list(absent)),
    )


async def matches_of_player(db: Reader, ladder_id: int, player_id: int, ends: Iterable[Position]) -> list[int | None]:
    """How many qualifying matches a player had in the season before each end, or None if they had no rating yet."""
    return await db.column(
        """SELECT (
               SELECT matches + credit FROM steps INDEXED BY steps_by_player WHERE ladder_id = ?1 AND player_id = ?2
               AND (at, seq) < (json_extract(value, '$[0]'), json_extract(value, '$[1]'))
               ORDER BY at DESC, seq DESC LIMIT 1
           ) FROM json_each(?3) ORDER BY key""",
        ladder_id,
        player_id,
        json.dumps(list(ends)),
    )


async def league_contents(db: Reader, season_id: int) -> str:
    """The events, finishes, bonuses and opening totals that a league season's ranks are made from, as one string."""
    contents: str = await db.value(
        f"""SELECT json_array(
               (SELECT group_concat(printf('%d %!.17g %d %d', player_id, points, events, wins)) FROM {IN_FORCE}
                AND NOT (SELECT banned FROM players WHERE id = player_id)),
               (SELECT group_concat(printf('%d %d %d', id, played_at, json_extract(terms, '$.is_final')))
                FROM league_events WHERE season_id = ?1 AND NOT voided),
               (SELECT group_concat(printf('%d %d %d %!.17g', event_id, player_id, place, points)) FROM league_events
                CROSS JOIN league_finishes ON event_id = league_events.id CROSS JOIN players ON players.id = player_id
                WHERE season_id = ?1 AND NOT (voided OR banned)),
               (SELECT group_concat(printf('%d %!.17g', player_id, points)) FROM league_bonuses
                CROSS JOIN players ON players.id = player_id WHERE season_id = ?1 AND NOT banned))""",
        season_id,
    )
    return contents
