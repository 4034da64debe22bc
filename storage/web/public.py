"""The database as the web may know it. What it must not show is not there to be read, searched or sorted by."""

import sqlite3
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple

from storage.engine.connection import Connection
from storage.engine.database import Database, Writer

# A temporary view comes before the table of the same name in every statement of its connection.
# A member's own id stands in for their Discord id, which keeps members and guests apart.
_PLAYERS = """CREATE TEMP VIEW players AS
    SELECT id, guild_id, iif(discord_id IS NULL, NULL, id) AS discord_id, hidden, banned, named_after,
           CASE WHEN hidden THEN {hidden} WHEN {is_named} THEN name ELSE {unnamed} || id END AS name,
           CASE WHEN hidden THEN '' WHEN {is_named} THEN name_key ELSE {unnamed_key} || id END AS name_key
    FROM main.players AS stored"""
# A member who was imported with no name is called by their Discord id.
_IS_NAMED = """discord_id IS NULL
    OR stored.name != CAST(discord_id AS TEXT)
    AND EXISTS (SELECT 1 FROM web_consents WHERE web_consents.player_id = stored.id)"""
# Players type their team's name, often after themselves. Of two columns with one name, a view keeps the first.
_TEAMS = f"""CREATE TEMP VIEW tournament_entrants AS
    SELECT iif(EXISTS (
        SELECT 1 FROM tournament_members AS member CROSS JOIN main.players AS stored ON stored.id = member.player_id
        WHERE entrant_id = team.id AND (hidden OR NOT ({_IS_NAMED}))
    ), NULL, name) AS name, * FROM main.tournament_entrants AS team"""
# Of these tables every column reads as NULL, as does a `reason` in any table.
_CLOSED_TABLES = frozenset({"former_names", "nicknames", "links", "claims", "marks", "hash_keys", "api_keys"})


class Placeholders(NamedTuple):
    unnamed: str
    """Goes before the id of a member who has not agreed to be named."""
    unnamed_key: str
    hidden: str


class PublicDatabase(Database):
    def __init__(self, path: Path, placeholders: Placeholders) -> None:
        super().__init__(path)
        literals = {name: "'{}'".format(text.replace("'", "''")) for name, text in placeholders._asdict().items()}
        self._view = _PLAYERS.format(is_named=_IS_NAMED, **literals)

    def write(self) -> AbstractAsyncContextManager[Writer]:  # type: ignore[override]
        raise RuntimeError("A visitor's request must not write")

    async def _connect_reader(self) -> Connection:
        connection = await self._connect()
        await connection.executescript(f"{self._view}; {_TEAMS}; PRAGMA query_only = ON")
        await connection.set_authorizer(_blank_private_columns)
        return connection


def _blank_private_columns(action: int, table: str | None, column: str | None, *_where: str | None) -> int:
    is_private = action == sqlite3.SQLITE_READ and (table in _CLOSED_TABLES or column == "reason")
    return sqlite3.SQLITE_IGNORE if is_private else sqlite3.SQLITE_OK
