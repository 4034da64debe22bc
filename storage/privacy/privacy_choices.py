"""The deletions and hidings that a database has taken in."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.engine.database import Reader, Writer

_CHOICES = "SELECT choice FROM privacy_choices ORDER BY serial"


async def everything(db: Reader) -> list[str]:
    """As JSON, oldest first."""
    return await db.column(_CHOICES)


async def last_serial(db: Reader) -> int:
    return int(await db.value("SELECT coalesce(max(serial), 0) FROM privacy_choices"))


async def has(db: Reader, subject: str) -> bool:
    return bool(await db.value("SELECT 1 FROM privacy_choices WHERE subject = ?", subject))


async def put(db: Writer, subject: str, serial: int, choice: str) -> None:
    await db.run("INSERT OR REPLACE INTO privacy_choices VALUES (?, ?, ?)", subject, serial, choice)


def salvage(database: Path) -> tuple[list[str], list[dict[str, object]]]:
    """The keys and choices of a database that is about to be replaced. It may be lost, damaged or too old for any."""
    try:
        with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=rw", uri=True)) as connection:
            keys = [key for (key,) in connection.execute("SELECT key FROM hash_keys ORDER BY id")]
            return keys, [json.loads(choice) for (choice,) in connection.execute(_CHOICES)]
    except (sqlite3.Error, ValueError):
        return [], []
