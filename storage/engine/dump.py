"""One server's rows in every table, out and in. It follows the schema, so a new table needs no code here."""

import json
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence

from storage.engine.database import Reader, Row, Writer
from storage.engine.schema import TableSchema, tables

PAGE_ROWS = 50_000
QUOTED_LENGTH = 120
# Rebuilt by a replay of the ledgers, or by triggers.
CACHES = {"steps", "standings", "ladder_stamps", "league_stamps"}


class UnfitRowsError(Exception):
    """Rows that cannot be taken in."""


def quoted(value: object) -> str:
    """A value as it stands in the file, for an error to name."""
    text = json.dumps(value, ensure_ascii=False, default=bytes.hex).encode(errors="replace").decode()
    return text if len(text) <= QUOTED_LENGTH else f"{text[:QUOTED_LENGTH]}…"


async def schema_version(db: Reader) -> int:
    return int(await db.value("PRAGMA user_version"))


async def server_tables(db: Reader) -> dict[str, tuple[TableSchema, str]]:
    """Each table that belongs to a server, with the condition that picks the rows of server ?1."""
    everything = await tables(db)
    found = {"guilds": (everything["guilds"], "id = ?1")}
    while True:
        reached = {}
        for table in everything.values():
            link = next((link for link in table.links if link.owned and link.parent in found), None)
            if link and table.name not in found:
                parents = f'SELECT "{link.parent_column}" FROM "{link.parent}" WHERE {found[link.parent][1]}'
                reached[table.name] = table, f'+"{link.column}" IN ({parents})'
        if not reached:
            return {name: scoped for name, scoped in found.items() if name not in CACHES}
        found |= reached


async def pages(db: Reader, guild_id: int, table: TableSchema, scope: str) -> AsyncIterator[list[Row]]:
    key, width = _listed(table.key), len(table.key)
    select = f'SELECT {key}, {_listed([*table.types])} FROM "{table.name}" WHERE {scope}'
    after: Row = ()
    while True:
        beyond = f"AND ({key}) > ({', '.join('?' * width)})" if after else ""
        rows = await db.all(f"{select} {beyond} ORDER BY {key} LIMIT {PAGE_ROWS}", guild_id, *after)
        yield [row[width:] for row in rows]
        if len(rows) < PAGE_ROWS:
            return
        after = rows[-1][:width]


async def last_ids(db: Reader) -> dict[str, int]:
    """For each table whose ids are never reused, the last that it gave out. That row may be gone."""
    return dict(await db.all("SELECT name, seq FROM sqlite_sequence ORDER BY name"))


async def skip_ids(db: Writer, upto: Mapping[str, int]) -> None:
    """By table. They were given out elsewhere, or before a restore, and must not be given again."""
    given = await last_ids(db)
    for table, last in upto.items():
        if last > given.get(table, 0):
            await db.run("DELETE FROM sqlite_sequence WHERE name = ?", table)
            await db.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last)


async def has_history(db: Reader) -> bool:
    """Whether any server has more than its settings."""
    names = (await server_tables(db)).keys() - {"guilds"}
    return any([await db.value(f'SELECT 1 FROM "{name}" LIMIT 1') for name in names])


async def copy_server(source: Reader, target: Writer, guild_id: int) -> None:
    """In place of the target's servers, which must have no history."""
    await target.run("DELETE FROM guilds")
    await target.run("PRAGMA defer_foreign_keys = ON")
    for table, scope in (await server_tables(source)).values():
        async for rows in pages(source, guild_id, table, scope):
            await load(target, table, [*table.types], rows)
    await skip_ids(target, await last_ids(source))


async def load(db: Writer, table: TableSchema, columns: Sequence[str], rows: Sequence[Row]) -> None:
    if unknown := set(columns) - table.types.keys():
        raise UnfitRowsError(f"{table.name} has no column {min(unknown)}")
    current: Row = ()

    def one_by_one() -> Iterator[Row]:
        nonlocal current
        for row in rows:
            yield (current := row)

    try:
        await db.run_many(
            f'INSERT INTO "{table.name}" ({_listed(columns)}) VALUES ({", ".join("?" * len(columns))})', one_by_one()
        )
    except (sqlite3.Error, OverflowError, UnicodeError) as error:
        raise UnfitRowsError(f"{table.name}: {error}, in the row {quoted(current)}") from None


async def check_links(db: Reader) -> None:
    if broken := await db.one('SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1'):
        raise UnfitRowsError("{} refers to a missing row of {}".format(*broken))


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
