"""Keeps a second bot, or a restore, away from a database that a bot is running on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.errors import Fault, StorageError, naming_faults

# Long enough to outwait a mere check, such as the doctor's.
_PATIENCE_SECONDS = 0.5


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """SQLite's own lock on an empty file: it works on every system, and ends with the process however that ends."""
    real = database.resolve()
    with naming_faults(database):
        lock = sqlite3.connect(real.with_name(f"{real.name}.lock"), isolation_level=None, timeout=_PATIENCE_SECONDS)
    with closing(lock):
        with naming_faults(database, locked=Fault.BOT_RUNNING):
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; PRAGMA user_version = 1")
        yield


def bot_is_running(database: Path) -> bool:
    try:
        with sole_use(database):
            return False
    except StorageError as error:
        if error.fault is not Fault.BOT_RUNNING:
            raise
        return True
