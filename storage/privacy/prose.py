"""The text that people have typed on a server. It follows the schema, so that a new table is covered."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from storage.engine import dump
from storage.engine.database import Reader, Row, Writer
from storage.engine.schema import TableSchema

# Every column of these names, and the titles of seasons, events, nights and tournaments.
_PROSE_COLUMNS = {"reason", "details"}
_TITLED_TABLES = {"seasons", "league_seasons", "league_events", "league_nights", "tournaments"}

_PLAYED = "SELECT match_id FROM participants WHERE player_id = ?2"
# The rows about player ?2, where a column `player_id` is not the whole answer. What a moderator did is not about them.
_ABOUT = {
    "matches": f"id IN ({_PLAYED})",
    "league_events": "id IN (SELECT event_id FROM league_finishes WHERE player_id = ?2)",
    "league_nights": "id IN (SELECT night_id FROM night_seats WHERE player_id = ?2)",
    "audit_log": f"""player_id = ?2 OR match_id IN ({_PLAYED})
                     OR id IN (SELECT entry_id FROM audit_people WHERE player_id = ?2)""",
}


class Prose(NamedTuple):
    """A column of typed text, with the conditions that pick the rows of server ?1, and those about player ?2."""

    table: str
    column: str
    scope: str
    about: str

    @property
    def is_json(self) -> bool:
        return self.column == "details"

    @property
    def is_reason(self) -> bool:
        return self.column == "reason"


class Passage(NamedTuple):
    text: str
    is_about_them: bool


async def columns(db: Reader) -> list[Prose]:
    return [
        Prose(table.name, column, "guild_id = ?1" if "guild_id" in table.types else scope, _about(table))
        for table, scope in (await dump.server_tables(db)).values()
        for column in table.types
        if column in _PROSE_COLUMNS or (column == "name" and table.name in _TITLED_TABLES)
    ]


async def passages(db: Reader, guild_id: int, player_id: int, prose: Prose) -> list[Passage]:
    table, column, scope, about = prose
    rows = await db.all(
        f'SELECT DISTINCT "{column}", {about} FROM "{table}" WHERE {scope} AND "{column}" NOT NULL', guild_id, player_id
    )
    return [Passage(text, bool(is_about_them)) for text, is_about_them in rows]


async def first_logged(db: Reader, guild_id: int, player_id: int) -> list[Row]:
    """(text, is about the player, the first entry that has it) for each reason, detail and event title in the log."""
    return await db.all(
        f"""WITH entries AS MATERIALIZED (
                SELECT id AS entry, ({_ABOUT["audit_log"]}) IS TRUE AS theirs, action, reason, details
                FROM audit_log WHERE guild_id = ?1)
            SELECT text, theirs, min(entry) FROM (
                SELECT reason AS text, theirs, entry FROM entries WHERE reason NOT NULL
                UNION ALL SELECT atom, false, entry FROM entries, json_tree(details) WHERE type = 'text'
                UNION ALL SELECT details, false, entry FROM entries
                UNION ALL SELECT name, false, entry FROM entries CROSS JOIN league_events
                    ON league_id = json_extract(details, '$.league_id') AND number = json_extract(details, '$.number')
                    WHERE action = 'league.event_recorded' AND name NOT NULL)
            GROUP BY text, theirs""",
        guild_id,
        player_id,
    )


async def rewrite(db: Writer, guild_id: int, player_id: int, prose: Prose, edits: Mapping[Passage, str]) -> None:
    table, column, scope, about = prose
    await db.run(
        f"""WITH edits (old, theirs, new) AS MATERIALIZED (
                SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
                FROM json_each(?3))
            UPDATE "{table}" SET "{column}" = new FROM edits
            WHERE {scope} AND "{column}" = old AND theirs = ({about})""",
        guild_id,
        player_id,
        json.dumps([[*passage, new] for passage, new in edits.items()], ensure_ascii=False),
    )


def _about(table: TableSchema) -> str:
    condition = _ABOUT.get(table.name, "player_id = ?2" if "player_id" in table.types else "?2 IS NULL")
    return f"({condition}) IS TRUE"
