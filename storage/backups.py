"""Backs up, examines and restores a database file, none of which migrates it."""

import asyncio
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiosqlite

from storage import copying, files
from storage.bot_state import SYNCED_COMMANDS
from storage.database import BUSY_TIMEOUT_SECONDS
from storage.errors import Fault, StorageError, naming_faults
from storage.lock import sole_use
from storage.migrate import check_ours, schema_version


@dataclass(frozen=True, slots=True)
class Contents:
    version: int
    servers: int
    players: int
    matches: int

    def __str__(self) -> str:
        return f"servers: {self.servers:,}, players: {self.players:,}, matches: {self.matches:,}"


async def back_up(database: Path, target: Path) -> None:
    async with _opened(database) as source:
        await _require_ours(source, database)
        await copying.copy_to(source, database, target)


async def examine(database: Path) -> Contents:
    """Reads every page, and raises `StorageError` unless it is a sound database that this release can use."""
    async with _opened(database) as connection:
        await _require_ours(connection, database)
        sound = list(await connection.execute_fetchall("PRAGMA integrity_check(1)")) == [("ok",)]
        if not sound or await connection.execute_fetchall("SELECT 1 FROM pragma_foreign_key_check LIMIT 1"):
            raise StorageError(Fault.DAMAGED, database)
        [counts] = await connection.execute_fetchall(
            "SELECT (SELECT count(*) FROM guilds), (SELECT count(*) FROM players), (SELECT count(*) FROM matches)"
        )
        return Contents(await schema_version(connection), *counts)


async def check_writable(database: Path) -> None:
    """SQLite opens a read-only file without a word, and says so only at the first write."""
    async with _opened(database) as connection:
        await check_ours(connection, database)
        version = await schema_version(connection)
        await connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK")


async def restore(backup: Path, database: Path, kept_as: Path) -> Contents:
    """Put a checked copy of the backup in the database's place. What was there, sound or not, becomes `kept_as`."""
    staged = database.with_name(f"{database.name}.restoring")
    with sole_use(database):
        contents = await examine(backup)
        try:
            await back_up(backup, staged)
            async with _opened(staged) as copy:
                # Discord may have been sent other commands since, by the release that is being undone.
                await copy.execute("DELETE FROM bot_state WHERE key = ?", (SYNCED_COMMANDS,))
            if await asyncio.to_thread(database.exists):
                await _refuse_if_open_elsewhere(database)
            await asyncio.to_thread(_swap, staged, database, kept_as)
        finally:
            copying.remove(staged)
    return contents


def _swap(staged: Path, database: Path, kept_as: Path) -> None:
    """A crash at any point leaves a database under the live name, so that the bot never starts an empty one."""
    for old, kept in zip(*([path, *files.companions(path)] for path in (database, kept_as)), strict=True):
        if old.exists():
            copying.move_durably(shutil.copy(old, kept.with_name(f"{kept.name}.part")), kept)
    for companion in files.companions(database):
        companion.unlink(missing_ok=True)
    copying.move_durably(staged, database)


async def _refuse_if_open_elsewhere(database: Path) -> None:
    """Only a sole connection can leave WAL mode. Any other fault is likely the very reason for the restore."""
    try:
        async with _opened(database, timeout=0) as connection:
            await connection.execute("PRAGMA journal_mode = DELETE")
    except StorageError as error:
        if error.fault is Fault.LOCKED:
            raise


async def _require_ours(connection: aiosqlite.Connection, path: Path) -> None:
    await check_ours(connection, path)
    if not await schema_version(connection):
        raise StorageError(Fault.DAMAGED, path)


@asynccontextmanager
async def _opened(path: Path, timeout: float = BUSY_TIMEOUT_SECONDS) -> AsyncIterator[aiosqlite.Connection]:  # noqa: ASYNC109
    with naming_faults(path):
        # If aiosqlite itself failed to open it, its thread could outlive the event loop and print a traceback.
        sqlite3.connect(path).close()
        async with aiosqlite.connect(path, isolation_level=None, timeout=timeout) as connection:
            yield connection
