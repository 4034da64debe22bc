"""Finds and erases what is stored of one player. It follows the schema, so that a new table is covered."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from storage import dump, players, schema
from storage.database import Reader, Writer
from storage.players import Player
from storage.schema import Table

Record = dict[str, Any]

# What people type: every column of these names, and the titles of seasons and events.
_PROSE_COLUMNS = {"reason", "details"}
_TITLED_TABLES = {"seasons", "league_seasons", "league_events"}
# These rows identify a person, or mean nothing without one. All others are results, and stay.
_PERSONAL_TABLES = ("former_names", "imported_names", "role_grants")


class Prose(NamedTuple):
    """A column of typed text, with the condition that picks the rows of server ?1."""

    table: str
    column: str
    scope: str

    @property
    def is_json(self) -> bool:
        return self.column == "details"


async def accounts(db: Reader, discord_id: int) -> dict[int, Player]:
    """A person's player on each server."""
    rows = await db.all(f"SELECT guild_id, {players.COLUMNS} FROM players WHERE discord_id = ? ORDER BY 1", discord_id)
    return {row[0]: players.from_row(row[1:]) for row in rows}


async def set_hidden(db: Writer, player_id: int, hidden: bool) -> None:
    await db.run("UPDATE players SET hidden = ? WHERE id = ?", hidden, player_id)


async def earlier_names(db: Reader, player_id: int) -> list[str]:
    """Its own, and those of the guests that were linked to it."""
    return await db.column(
        """SELECT name FROM former_names WHERE player_id = ?1
           UNION SELECT reason FROM audit_log WHERE player_id = ?1 AND action = 'referee.linked' AND reason NOT NULL""",
        player_id,
    )


async def linked_remnants(db: Reader, guild_id: int, player_id: int) -> list[int]:
    """A linked guest's row stays, named like "Stoat (17)", if a voided match between the two needs it."""
    return await db.column(
        """SELECT players.id FROM players, json_each(?) WHERE guild_id = ? AND discord_id IS NULL
           AND name = value || ' (' || players.id || ')'""",
        json.dumps(await earlier_names(db, player_id)),
        guild_id,
    )


async def records_of(db: Reader, player_id: int) -> dict[str, list[Record]]:
    """By table: every row that points at the player, and the matches, events and so on that those belong to."""
    tables = await schema.tables(db)
    conditions: dict[str, list[str]] = {name: [] for name in tables}
    conditions["players"].append("id = ?1")
    conditions["steps"].append("player_id = ?1 AND ladder_id IN (SELECT ladder_id FROM standings WHERE player_id = ?1)")
    for table in tables.values():
        if theirs := " OR ".join(f'"{link.column}" = ?1' for link in table.links if link.parent == "players"):
            conditions[table.name].append(theirs)
            for link in table.links:
                if link.parent not in ("players", "guilds"):
                    parents = f'SELECT "{link.column}" FROM "{table.name}" WHERE {theirs}'
                    conditions[link.parent].append(f'"{link.parent_column}" IN ({parents})')
    found = {name: await _records(db, tables[name], each, player_id) for name, each in conditions.items() if each}
    return {name: records for name, records in found.items() if records}


async def prose_columns(db: Reader) -> list[Prose]:
    return [
        Prose(table.name, column, "guild_id = ?1" if "guild_id" in table.types else scope)
        for table, scope in (await dump.server_tables(db)).values()
        for column in table.types
        if column in _PROSE_COLUMNS or (column == "name" and table.name in _TITLED_TABLES)
    ]


async def texts(db: Reader, guild_id: int, prose: Prose) -> list[str]:
    table, column, scope = prose
    return await db.column(f'SELECT DISTINCT "{column}" FROM "{table}" WHERE {scope} AND "{column}" NOT NULL', guild_id)


async def rewrite(db: Writer, guild_id: int, prose: Prose, replacements: Mapping[str, str]) -> None:
    table, column, scope = prose
    await db.run(
        f"""WITH edits (old, new) AS MATERIALIZED (SELECT key, value FROM json_each(?2))
            UPDATE "{table}" SET "{column}" = (SELECT new FROM edits WHERE old = "{table}"."{column}")
            WHERE {scope} AND "{column}" IN (SELECT old FROM edits)""",
        guild_id,
        json.dumps(replacements, ensure_ascii=False),
    )


async def anonymise(db: Writer, player_id: int, name: str, name_key: str) -> None:
    """The row stays, as a hidden guest, because other players' ratings rest on its results."""
    await db.run(
        "UPDATE players SET discord_id = NULL, name = ?, name_key = ?, hidden = true WHERE id = ?",
        name,
        name_key,
        player_id,
    )
    for table in _PERSONAL_TABLES:
        await db.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)


async def count_deleted(db: Reader, guild_id: int) -> int:
    """A guest cannot choose to hide, so a hidden guest is a deleted player."""
    return int(
        await db.value("SELECT count(*) FROM players WHERE guild_id = ? AND hidden AND discord_id IS NULL", guild_id)
    )


async def _records(db: Reader, table: Table, conditions: list[str], player_id: int) -> list[Record]:
    rows = await db.all(f'SELECT * FROM "{table.name}" WHERE ({") OR (".join(conditions)})', player_id)
    return [dict(zip(table.types, row, strict=True)) for row in rows]
