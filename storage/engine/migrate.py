"""Brings a database up to the current schema, one numbered file at a time."""

from pathlib import Path

import aiosqlite

from storage.engine.copying import copy_to
from storage.engine.errors import Fault, StorageError
from storage.engine.files import beside

MIGRATIONS = Path(__file__).parents[1] / "migrations"


def migration_files() -> dict[int, Path]:
    return {int(path.name.partition("_")[0]): path for path in sorted(MIGRATIONS.glob("*.sql"))}


def newest_schema() -> int:
    return max(migration_files())


async def schema_version(connection: aiosqlite.Connection) -> int:
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    return int(version)


async def check_ours(connection: aiosqlite.Connection, path: Path) -> None:
    """Refuse, before anything is written to it, a database of a newer release or of another program."""
    # One statement, since another process may be making the first tables at this moment.
    [(version, is_empty, has_our_tables)] = await connection.execute_fetchall(
        """SELECT user_version, NOT EXISTS (SELECT 1 FROM sqlite_schema),
                  (SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('bot_state', 'guilds'))
           FROM pragma_user_version"""
    )
    if not (has_our_tables if version else is_empty):
        raise StorageError(Fault.DAMAGED, path)
    if version > newest_schema():
        raise StorageError(Fault.NEWER, path)


async def is_ready(connection: aiosqlite.Connection) -> bool:
    """Whether it can be used as it is, with nothing written."""
    [(journal,)] = await connection.execute_fetchall("PRAGMA journal_mode")
    return journal == "wal" and await schema_version(connection) == newest_schema()


async def migrate(connection: aiosqlite.Connection, path: Path) -> None:
    """Only in the writer's turn, which keeps two processes from applying the same file."""
    await connection.executescript("PRAGMA journal_mode = WAL")
    newest = newest_schema()
    if 0 < await schema_version(connection) < newest:
        await copy_to(connection, path, beside(path, f".before-v{newest}"))
    await apply_migrations(connection)


async def apply_migrations(connection: aiosqlite.Connection, up_to: int | None = None) -> None:
    version = await schema_version(connection)
    for number, file in migration_files().items():
        if version < number <= (up_to or number):
            # executescript commits any open transaction first, so the script has to hold its own.
            await connection.executescript(
                f"BEGIN IMMEDIATE;\n{file.read_text(encoding='utf-8')}\nPRAGMA user_version = {number};\nCOMMIT;"
            )
