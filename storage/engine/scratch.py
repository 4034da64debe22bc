"""A database that lasts for one piece of work, in which rows of an older schema can be brought up to date."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from storage.engine.connection import Connection
from storage.engine.database import Writer
from storage.engine.dump import UnfitRowsError
from storage.engine.errors import naming_faults
from storage.engine.migrate import apply_migrations

_NAME = Path("in the temporary folder")


class Scratch(Writer):
    async def migrate(self) -> None:
        try:
            with naming_faults(_NAME):
                await apply_migrations(self._connection)
        except sqlite3.Error as error:
            raise UnfitRowsError(f"its rows cannot be brought up to date ({error})") from None
        await self._connection.executescript("PRAGMA foreign_keys = ON; BEGIN")


@asynccontextmanager
async def scratch(schema: int) -> AsyncIterator[Scratch]:
    """Empty, and at that schema. As in any database, foreign keys are enforced only once it is migrated."""
    # With no name, SQLite keeps it in a private file, which is gone even if the process is killed.
    async with Connection("") as connection:
        await apply_migrations(connection, up_to=schema)
        await connection.execute("BEGIN")
        yield Scratch(connection, _NAME)
