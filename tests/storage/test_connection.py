import asyncio
import sqlite3
import threading

import pytest

from storage.engine.connection import STATEMENTS_IN_A_ROW, Connection


async def test_a_long_statement_leaves_the_loop_free():
    go_on = threading.Event()
    async with Connection("") as connection:
        await connection.create_function("held", 0, lambda: go_on.wait(30))
        asyncio.get_running_loop().call_soon(go_on.set)
        assert await connection.fetch("SELECT held()", ()) == [(1,)]


async def test_a_run_of_short_statements_lets_other_tasks_in():
    async with Connection("") as connection:
        other = asyncio.create_task(asyncio.sleep(0))
        for number in range(2 * STATEMENTS_IN_A_ROW):
            assert await connection.fetch("SELECT ?", (number,)) == [(number,)]
        assert other.done()


async def test_an_error_reaches_the_caller_and_the_connection_goes_on():
    async with Connection("") as connection:
        with pytest.raises(sqlite3.OperationalError, match="no such table"):
            await connection.fetch("SELECT * FROM missing", ())
        assert await connection.fetch("SELECT 2", ()) == [(2,)]
