"""Backs up, examines and restores a database file. A backup is never changed: `restore` upgrades a copy of it."""

import asyncio
import shutil
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from storage.engine import copying, files
from storage.engine.connection import Connection
from storage.engine.database import BUSY_TIMEOUT_SECONDS, Database, Reader
from storage.engine.errors import Fault, StorageError, check_sqlite, naming_faults
from storage.engine.integrity import is_sound
from storage.engine.lock import WriteTurn, bot_is_running, sole_use
from storage.engine.migrate import check_ours, is_ready, newest_schema, schema_version

Prepared = TypeVar("Prepared")


@dataclass(frozen=True, slots=True)
class Contents:
    version: int
    servers: int
    players: int
    matches: int

    def __str__(self) -> str:
        return f"servers: {self.servers:,}, players: {self.players:,}, matches: {self.matches:,}"


async def back_up(database: Path, target: Path) -> Contents:
    """The copy is examined before it takes its name, so a bad one never replaces a good one or counts as a backup."""
    async with copying.appearing_whole(target) as unfinished:
        async with _opened(database) as source:
            await _require_ours(source, database)
            await copying.vacuum_into(source, database, unfinished, target)
        try:
            return await examine(unfinished)
        except StorageError as error:
            raise StorageError(error.fault, database if error.fault is Fault.DAMAGED else target) from error


async def examine(database: Path) -> Contents:
    """Reads every page, and raises `StorageError` unless it is a sound database that this release can use."""
    async with _opened(database) as connection:
        await _require_ours(connection, database)
        if not await is_sound(connection):
            raise StorageError(Fault.DAMAGED, database)
        [counts] = await connection.execute_fetchall(
            "SELECT (SELECT count(*) FROM guilds), (SELECT count(*) FROM players), (SELECT count(*) FROM matches)"
        )
        return Contents(await schema_version(connection), *counts)


@asynccontextmanager
async def reading(database: Path) -> AsyncIterator[Reader]:
    """Its schema may be an earlier release's."""
    async with _opened(database) as connection:
        yield Reader(connection, database)


@asynccontextmanager
async def left_as_it_is(database: Path) -> AsyncIterator[Path]:
    """What to open in order to read it. A file that opening would make or upgrade, such as a backup, has a stand-in."""
    with TemporaryDirectory() as folder:
        path = Path(folder, database.name)
        if not files.is_missing(database):
            async with _opened(database) as connection:
                await check_ours(connection, database)
                if await is_ready(connection):
                    path = database
                else:
                    await copying.copy_to(connection, database, path)
        yield path


async def refuse_upgrade_under_bot(database: Path) -> None:
    """A bot of an earlier release cannot work with a later schema."""
    async with _opened(database) as connection:
        await check_ours(connection, database)
        if 0 < await schema_version(connection) < newest_schema() and bot_is_running(database):
            raise StorageError(Fault.BOT_RUNNING, database)


async def check_writable(database: Path) -> None:
    """SQLite opens a read-only file without a word, and says so only at the first write."""
    async with _opened(database) as connection:
        await check_ours(connection, database)
        with closing(WriteTurn(database)) as turn:
            async with turn.taken(BUSY_TIMEOUT_SECONDS):
                version = await schema_version(connection)
                await connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK")


async def restore(
    backup: Path, database: Path, kept_as: Path, prepare: Callable[[Database], Awaitable[Prepared]]
) -> tuple[Contents, Prepared]:
    """Put a checked, upgraded and prepared copy in the database's place. What was there becomes `kept_as`."""
    staged = files.beside(database, files.RESTORING)
    with sole_use(database), closing(WriteTurn(database)) as turn:
        contents = await examine(backup)
        files.remove_unfinished_restore(database)
        try:
            await back_up(backup, staged)
            # The turn comes first, so that nothing is written to the old database which `prepare` has not seen.
            async with turn.taken(0):
                async with Database(staged) as copy:
                    prepared = await prepare(copy)
                # Closing moves the log into the file too, but would not say so if that failed.
                await _leave_wal_mode(staged)
                if await asyncio.to_thread(database.exists):
                    await _refuse_if_open_elsewhere(database)
                await asyncio.to_thread(_swap, staged, database, kept_as)
        finally:
            files.remove_unfinished_restore(database)
    return contents, prepared


def _swap(staged: Path, database: Path, kept_as: Path) -> None:
    """A crash at any point leaves a database under the live name, so that the bot never starts an empty one."""
    for old, kept in zip(*([path, *files.companions(path)] for path in (database, kept_as)), strict=True):
        if not files.is_missing(old):
            unfinished = files.beside(staged, ".kept")
            files.create_private(unfinished)
            copying.move_durably(shutil.copyfile(old, unfinished), kept)
    for companion in files.companions(database):
        companion.unlink(missing_ok=True)
    copying.move_durably(staged, database)


async def _leave_wal_mode(database: Path) -> None:
    async with _opened(database, timeout=0) as connection:
        await connection.execute_fetchall("PRAGMA journal_mode = DELETE")


async def _refuse_if_open_elsewhere(database: Path) -> None:
    """Only a sole connection can leave WAL mode. Any other fault is likely the very reason for the restore."""
    try:
        await _leave_wal_mode(database)
    except StorageError as error:
        if error.fault is Fault.LOCKED:
            raise


async def _require_ours(connection: Connection, path: Path) -> None:
    await check_ours(connection, path)
    if not await schema_version(connection):
        raise StorageError(Fault.DAMAGED, path)


@asynccontextmanager
async def _opened(path: Path, timeout: float = BUSY_TIMEOUT_SECONDS) -> AsyncIterator[Connection]:  # noqa: ASYNC109
    check_sqlite(path)
    with naming_faults(path):
        # If aiosqlite itself failed to open it, its thread could outlive the event loop and print a traceback.
        sqlite3.connect(path).close()
        async with Connection(path, timeout) as connection:
            try:
                yield connection
            except asyncio.CancelledError:
                # Closing would wait for a check of the whole file.
                await connection.interrupt()
                raise
