"""Reads a database that holds one freshly loaded server, to find what Ladderkeep would never have written."""

from collections.abc import Sequence

from storage.engine.database import Reader, Row

_LEDGER = "SELECT ladder_id, seq FROM matches UNION ALL SELECT ladder_id, seq FROM adjustments"

# A message, and the query for the values that fill it in.
_CONTRADICTIONS = {
    "guilds has no row": "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM guilds)",
    "guilds.last_match_number is {}, but there is a match {}": """
        SELECT last_match_number, number FROM guilds, matches WHERE number > last_match_number ORDER BY number DESC""",
    "leagues.last_event_number is {}, but {} has an event {}": """
        SELECT last_event_number, leagues.name, number FROM leagues JOIN league_events ON league_id = leagues.id
        WHERE number > last_event_number ORDER BY number DESC""",
    "ladders.last_seq is {}, but {} has an entry with the seq {}": f"""
        SELECT last_seq, name, seq FROM ({_LEDGER} UNION ALL SELECT ladder_id, seq FROM seasons
            UNION ALL SELECT ladder_id, seq FROM rule_changes) JOIN ladders ON id = ladder_id
        WHERE seq > last_seq ORDER BY seq DESC""",
    "two entries of {} have the seq {}": f"""
        SELECT name, seq FROM ({_LEDGER}) JOIN ladders ON id = ladder_id GROUP BY id, seq HAVING count(*) > 1""",
    "the seasons of {} are not numbered from 1 with no gaps": """
        SELECT ladders.name FROM ladders LEFT JOIN seasons ON ladder_id = ladders.id
        GROUP BY ladders.id HAVING count(number) IS NOT max(number)
        UNION ALL SELECT leagues.name FROM leagues LEFT JOIN league_seasons ON league_id = leagues.id
        GROUP BY leagues.id HAVING count(number) IS NOT max(number)""",
    "seasons.at is {} in a first season, which has to start at -2^62": f"""
        SELECT at FROM seasons WHERE number = 1 AND at != {-(2**62)}""",
    "seasons.at is {} in season {}, which is before the season that it follows": """
        SELECT later.at, later.number FROM seasons AS earlier JOIN seasons AS later USING (ladder_id)
        WHERE later.number = earlier.number + 1 AND (later.at, later.seq) <= (earlier.at, earlier.seq)""",
    "league_seasons.ended_at is {} in season {}, but every season has ended except the last": """
        SELECT coalesce(ended_at, 'null'), number FROM league_seasons AS season WHERE (ended_at IS NULL)
        != (number = (SELECT max(number) FROM league_seasons WHERE league_id = season.league_id))""",
    "league_events.season_id is {} in event {}, which is another league's season": """
        SELECT season_id, event.number FROM league_events AS event JOIN league_seasons ON league_seasons.id = season_id
        WHERE event.league_id != league_seasons.league_id""",
    "podium_posts.season_number is {}, which is no season that has ended": """
        SELECT season_number FROM podium_posts AS post WHERE season_number >= coalesce(
            (SELECT max(number) FROM seasons WHERE ladder_id = post.ladder_id),
            (SELECT max(number) FROM league_seasons WHERE league_id = post.league_id))""",
    "game {} is a queue's, but queue_games does not say which": """
        SELECT id FROM games WHERE owner = 'queue' AND id NOT IN (SELECT game_id FROM queue_games)""",
    "game {} is being drafted, but its step in drafts does not go with its seats": """
        SELECT id FROM games LEFT JOIN drafts ON drafts.game_id = id LEFT JOIN game_seats ON game_seats.game_id = id
        WHERE phase = 'drafting' GROUP BY id HAVING step IS NULL OR sum(is_captain) > 2
        OR step IN ('picks', 'bans') AND (count(DISTINCT side) != 2 OR max(side) > 1
            OR 2 * max(sum(side IS 0), sum(side IS 1)) > count(*) OR (step = 'picks') = (count(side) = count(*)))""",
    "game {} has a place twice, or one beyond its last": """
        SELECT game_id FROM game_seats GROUP BY game_id
        HAVING count(place) > count(DISTINCT place) OR max(place) > count(*)""",
    "match {} is pending, but its expires_at is null": """
        SELECT number FROM matches WHERE status = 'pending' AND expires_at IS NULL""",
    "spin {} was played, but lacks its season, moment, points or outcome": """
        SELECT number FROM wheel_spins
        WHERE number NOT NULL AND (season_id IS NULL OR spun_at IS NULL OR points IS NULL OR outcome IS NULL)""",
}


async def contradiction(db: Reader) -> str | None:
    """The first case of rows that disagree with each other, in words."""
    for message, query in _CONTRADICTIONS.items():
        if found := await db.one(f"{query} LIMIT 1"):
            return message.format(*found)
    return None


async def extremes(db: Reader, table: str, column: str, ignoring: int | None) -> list[float]:
    """The least and the greatest value, if there is any."""
    query = f'SELECT min("{column}"), max("{column}") FROM "{table}" WHERE "{column}" IS NOT ?'
    [found] = await db.all(query, ignoring)
    return [value for value in found if value is not None]


async def distinct(db: Reader, table: str, columns: Sequence[str]) -> list[Row]:
    """Where the first of the columns has a value."""
    listed = ", ".join(f'"{column}"' for column in columns)
    return await db.all(f'SELECT DISTINCT {listed} FROM "{table}" WHERE "{columns[0]}" NOT NULL')


async def rule_changes(db: Reader) -> list[Row]:
    """Each different (kind of ladder, JSON of settings)."""
    return await db.all("SELECT DISTINCT kind, settings FROM rule_changes JOIN ladders ON ladders.id = ladder_id")


async def match_shapes(db: Reader) -> list[Row]:
    """(a match's number, its ladder's kind, score, JSON list of [side, place], strangers) for each different result."""
    return await db.all(
        """SELECT min(number), kind, score, (
               SELECT json_group_array(json_array(side, place)) FROM participants WHERE match_id = matches.id
           ) AS seats, strangers FROM matches JOIN ladders ON ladders.id = ladder_id
           GROUP BY kind, score, seats, strangers"""
    )
