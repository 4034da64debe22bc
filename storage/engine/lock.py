"""Locks between processes: one bot on a database, and one writer at a time.

Each is SQLite's own lock on an empty file, which works on every system and ends with the process however that ends.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from storage.engine import files
from storage.engine.errors import Fault, StorageError, naming_faults

# Long enough to outwait a mere check, such as the doctor's.
_PATIENCE_SECONDS = 0.5
_RETRY_SECONDS = 0.005
# The write is never committed. Without it, a read-only file would seem to be locked and would not be.
_TAKE = "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; PRAGMA user_version = 1"


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keeps a second bot, or a restore, away from a database that a bot is running on."""
    with closing(_connect(database, files.BOT_LOCK, _PATIENCE_SECONDS)) as lock:
        with naming_faults(database, locked=Fault.BOT_RUNNING):
            lock.executescript(_TAKE)
        yield


def bot_is_running(database: Path) -> bool:
    try:
        with sole_use(database):
            return False
    except StorageError as error:
        if error.fault is not Fault.BOT_RUNNING:
            raise
        return True


class WriteTurn:
    """Held from before a write until its commit has returned.

    SQLite lets the next writer in before the last one's checkpoint, and until 3.51.3 that overlap can lose a commit.
    """

    def __init__(self, database: Path) -> None:
        self._database = database
        self._lock: sqlite3.Connection | None = None

    @asynccontextmanager
    async def taken(self, patience: float) -> AsyncIterator[None]:
        """A free turn takes microseconds, and so needs no thread. One task at a time may ask."""
        lock = self._lock = self._lock or _connect(self._database, files.WRITE_LOCK, 0)
        try:
            while not self._take(lock):
                if patience <= 0:
                    raise StorageError(Fault.LOCKED, self._database)
                # The other process lives in real time, and the demo's event loop does not.
                await asyncio.to_thread(time.sleep, _RETRY_SECONDS)
                patience -= _RETRY_SECONDS
            yield
        finally:
            lock.rollback()

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _take(self, lock: sqlite3.Connection) -> bool:
        try:
            with naming_faults(self._database):
                lock.executescript(_TAKE)
        except StorageError as error:
            if error.fault is not Fault.LOCKED:
                raise
            return False
        return True


def _connect(database: Path, suffix: str, patience: float) -> sqlite3.Connection:
    path = files.beside(database.resolve(), suffix)
    files.create_private(path)
    with naming_faults(database):
        return sqlite3.connect(path, isolation_level=None, timeout=patience)
