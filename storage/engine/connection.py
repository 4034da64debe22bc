"""A connection that spares short statements their trip round the event loop."""

import sqlite3
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite

PATIENCE_SECONDS = 0.001
# Then one goes round the loop, so that a long run of short statements lets other tasks in.
STATEMENTS_IN_A_ROW = 16
CURSOR_CHUNK = 64


class Connection(aiosqlite.Connection):
    """Most statements take microseconds, and a busy loop takes milliseconds to come back to the task that asked.

    A transaction of thirty statements would hold the one writer for thirty such turns.
    """

    def __init__(self, path: Path | str, busy_timeout: float = 0) -> None:
        super().__init__(partial(sqlite3.connect, path, isolation_level=None, timeout=busy_timeout), CURSOR_CHUNK)
        self._in_a_row = 0

    async def __aenter__(self) -> "Connection":
        await self
        return self

    async def fetch(self, sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
        """Runs on the connection's thread, as every statement does, but is awaited only if it is not over at once."""
        connection, finished = self._conn, threading.Lock()
        rows: list[tuple[Any, ...]] = []
        error: Exception | None = None

        def run() -> None:
            nonlocal rows, error
            try:
                rows = connection.execute(sql, parameters).fetchall()
            except Exception as raised:
                error = raised
            finally:
                finished.release()

        finished.acquire()
        self._tx.put_nowait((None, run))
        self._in_a_row += 1
        if self._in_a_row >= STATEMENTS_IN_A_ROW or not finished.acquire(timeout=PATIENCE_SECONDS):
            self._in_a_row = 0
            # The thread works in order, so this returns after the statement.
            await self._execute(lambda: None)  # type: ignore[no-untyped-call]
        if error:
            raise error
        return rows
