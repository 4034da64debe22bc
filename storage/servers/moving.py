"""Moving a server's rows to another Discord server. It follows the schema, so that a new table is covered."""

import re

from storage import guilds
from storage.engine import dump, schema
from storage.engine.database import Reader, Writer
from storage.servers.retention import delete_server

# Discord's ids of channels, roles and messages, which mean something in one server only. Members' ids hold everywhere.
DISCORD_OBJECT = re.compile(r"(\w+_)?(channel|role|message|card|ping|alert)_id")
# These rows hold results, so they stay. Their channel becomes 0, which is none.
_KEPT = {"tournaments": "true", "games": "owner = 'tournament'"}
# The same kind of id, inside a queue's JSON.
QUEUE_SETTINGS = ("role", "channel", "results_channel", "ping_role", "voice_category", "waiting_room")


async def leave_discord_objects(db: Writer, guild_id: int) -> None:
    """Empty those columns, and delete the rows that cannot do without one, such as boards and rank roles."""
    paths = ", ".join(f"'$.{name}'" for name in QUEUE_SETTINGS)
    await db.run(
        f"UPDATE queues SET settings = json_remove(settings, {paths}) WHERE {await _scope(db, 'queues')}", guild_id
    )
    for table, scope in (await dump.server_tables(db)).values():
        links = {link.column for link in table.links}
        columns = {column for column in table.types.keys() - links if DISCORD_OBJECT.fullmatch(column)}
        if kept := _KEPT.get(table.name):
            emptied = ", ".join(f'"{column}" = {0 if column in table.required else "NULL"}' for column in columns)
            await db.run(f'DELETE FROM "{table.name}" WHERE {scope} AND NOT ({kept})', guild_id)
            await db.run(f'UPDATE "{table.name}" SET {emptied} WHERE {scope}', guild_id)
        elif columns & table.required:
            await db.run(f'DELETE FROM "{table.name}" WHERE {scope}', guild_id)
        elif columns:
            emptied = ", ".join(f'"{column}" = NULL' for column in columns)
            await db.run(f'UPDATE "{table.name}" SET {emptied} WHERE {scope}', guild_id)


async def carry_updates(migrated: Reader, target: Writer, guild_id: int) -> None:
    """An export has no outbox, but an old one has flags, such as for a stale card, that a migration makes rows of."""
    rows = await migrated.all("SELECT guild_id, topic, subject, due_at FROM outbox WHERE guild_id = ?", guild_id)
    await target.run_many("INSERT OR REPLACE INTO outbox (guild_id, topic, subject, due_at) VALUES (?, ?, ?, ?)", rows)


async def last_numbers(db: Reader, guild_id: int) -> tuple[int, int, int]:
    """Of a server's matches, imports and spins."""
    [(match, imported, spin)] = await db.all(
        f"""SELECT (SELECT last_match_number FROM guilds WHERE id = ?1),
                   (SELECT max(number) FROM imports WHERE guild_id = ?1),
                   (SELECT max(number) FROM wheel_spins WHERE {await _scope(db, "wheel_spins")})""",
        guild_id,
    )
    return match or 0, imported or 0, spin or 0


async def merge_server(db: Writer, from_id: int, to_id: int) -> None:
    """Hand over every row. The receiver keeps its numbers, which its posted buttons hold, and the others follow on.

    No member, ladder or league may be in both.
    """
    await guilds.ensure(db, to_id)
    last_match, last_import, last_spin = await last_numbers(db, to_id)
    for name, offset in (("matches", last_match), ("imports", last_import)):
        await db.run(f"UPDATE {name} SET guild_id = ?, number = number + ? WHERE guild_id = ?", to_id, offset, from_id)
    await db.run(
        f"UPDATE wheel_spins SET number = number + ?2 WHERE {await _scope(db, 'wheel_spins')}", from_id, last_spin
    )
    await db.run(
        """UPDATE guilds SET last_match_number = ? + (SELECT last_match_number FROM guilds WHERE id = ?)
           WHERE id = ?""",
        last_match,
        from_id,
        to_id,
    )
    for table in (await schema.tables(db)).values():
        if "guild_id" in table.types:
            # Where both have a note under one key, such as who a name in a sheet meant, the receiver's stays.
            on_conflict = "IGNORE" if "guild_id" in table.key else "ABORT"
            await db.run(f'UPDATE OR {on_conflict} "{table.name}" SET guild_id = ? WHERE guild_id = ?', to_id, from_id)
    await delete_server(db, from_id)


async def _scope(db: Reader, table: str) -> str:
    return (await dump.server_tables(db))[table][1]
