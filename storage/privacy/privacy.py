"""Finds and erases what is stored of one player. It follows the schema, so that a new table is covered."""

import json
from typing import Any, NamedTuple

from storage import players
from storage.engine import schema
from storage.engine.database import Reader, Row, Writer
from storage.engine.schema import TableSchema
from storage.players import Player

Record = dict[str, Any]

# These rows identify a person, or mean nothing without one. All others are results, and stay.
_PERSONAL_TABLES = (
    "absences",
    "former_names",
    "party_invitations",
    "position_wishes",
    "imported_names",
    "links",
    "nicknames",
    "role_grants",
    "web_consents",
    "room_players",
)


class Spell(NamedTuple):
    """When a name was a player's, by the ids of audit entries."""

    name: str
    after: int
    until: int | None

    def covers(self, entry_id: int) -> bool:
        return self.after < entry_id and (self.until is None or entry_id <= self.until)


async def accounts(db: Reader, discord_id: int) -> dict[int, Player]:
    """A person's player on each server."""
    rows = await db.all(f"SELECT guild_id, {players.COLUMNS} FROM players WHERE discord_id = ? ORDER BY 1", discord_id)
    return {row[0]: players.from_row(row[1:]) for row in rows}


async def set_hidden(db: Writer, player_id: int, hidden: bool) -> None:
    await db.run("UPDATE players SET hidden = ? WHERE id = ?", hidden, player_id)


async def spells(db: Reader, player_id: int) -> list[Spell]:
    """Each name of a player. That of a guest whom a moderator linked to them was theirs all along."""
    rows = await db.all(
        """SELECT name, named_after, NULL FROM players WHERE id = ?1
           UNION SELECT name, named_after, named_until FROM former_names WHERE player_id = ?1
           UNION SELECT reason, 0, NULL FROM audit_log
                 WHERE player_id = ?1 AND action = 'referee.linked' AND reason NOT NULL""",
        player_id,
    )
    return [Spell(*row) for row in rows]


async def sheet_names(db: Reader, player_id: int) -> list[int]:
    """The digests of the names that sheets have called them by."""
    return await db.column("SELECT name_hash FROM imported_names WHERE player_id = ?", player_id)


async def guest_names(db: Reader, guild_id: int) -> list[Row]:
    """(player id, name) of each guest, and of each guest who has since been linked to that player."""
    return await db.all(
        """SELECT id, name FROM players WHERE guild_id = ?1 AND discord_id IS NULL
           UNION SELECT player_id, reason FROM audit_log
                 WHERE guild_id = ?1 AND action = 'referee.linked' AND reason NOT NULL""",
        guild_id,
    )


async def linked_remnants(db: Reader, guild_id: int, player_id: int) -> list[int]:
    """A linked guest's row stays, named like "Stoat (17)", if a voided match between the two needs it."""
    return await db.column(
        """SELECT players.id FROM players, json_each(?) WHERE guild_id = ? AND discord_id IS NULL
           AND name = value || ' (' || players.id || ')'""",
        json.dumps([spell.name for spell in await spells(db, player_id)]),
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


async def has_played(db: Reader, player_id: int) -> bool:
    """Whether they are in any match, even one that does not count yet, or have a rating."""
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM participants WHERE player_id = ?1)
                   OR EXISTS (SELECT 1 FROM standings WHERE player_id = ?1)""",
            player_id,
        )
    )


async def count_deleted(db: Reader, guild_id: int) -> int:
    """A guest cannot choose to hide, so a hidden guest is a deleted player."""
    return int(
        await db.value("SELECT count(*) FROM players WHERE guild_id = ? AND hidden AND discord_id IS NULL", guild_id)
    )


async def _records(db: Reader, table: TableSchema, conditions: list[str], player_id: int) -> list[Record]:
    rows = await db.all(f'SELECT * FROM "{table.name}" WHERE ({") OR (".join(conditions)})', player_id)
    return [dict(zip(table.types, row, strict=True)) for row in rows]
