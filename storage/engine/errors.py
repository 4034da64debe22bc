"""Faults of the database that an operator can mend, told apart from our own bugs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

# For STRICT tables.
OLDEST_SQLITE = (3, 37)


class Fault(Enum):
    FULL = "the disk is full"
    LOCKED = "another program has kept it locked"
    BOT_RUNNING = "a bot is running on it; stop that bot first"
    READ_ONLY = "it is read-only; check the permissions of its folder and of every file that starts with its name"
    UNREACHABLE = "it cannot be opened, read or written; check the path, its permissions and the disk"
    DAMAGED = "it is damaged, or is not a Ladderkeep database"
    NEWER = "it was written by a newer Ladderkeep; upgrade, or restore an older backup"
    OLD_SQLITE = (
        f"this Python has SQLite {sqlite3.sqlite_version}, and {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later "
        "is needed; `uv run --managed-python` fetches a Python that has it"
    )


class StorageError(Exception):
    def __init__(self, fault: Fault, path: object) -> None:
        super().__init__(fault, path)
        self.fault, self.path = fault, path

    def __str__(self) -> str:
        return f"Cannot use the database {self.path}: {self.fault.value}."


def check_sqlite(path: object) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(Fault.OLD_SQLITE, path)


_FAULTS = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Fault.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Fault.UNREACHABLE,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}


@contextmanager
def naming_faults(path: object, *, locked: Fault = Fault.LOCKED, written: object = None) -> Iterator[None]:
    """Where one database is copied into another, `written` is the one whose disk can fill."""
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        fault = locked if primary_code == sqlite3.SQLITE_BUSY else _FAULTS.get(primary_code)
        if fault is None:
            raise
        raise StorageError(fault, written if written and fault is Fault.FULL else path) from error
