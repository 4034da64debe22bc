import asyncio
import sqlite3
import threading
import time
from pathlib import Path

import pytest

from storage.engine.connection import FEW_ROWS, STATEMENTS_IN_A_ROW, Connection
from storage.engine.database import Writer

COUNT_WHILE_HELD = """SELECT count(*) > 0 FROM (
    WITH turns AS (SELECT 1 UNION ALL SELECT 1 FROM turns WHERE held()) SELECT * FROM turns)"""


async def holding(connection):
    """`held()` is true until the event that this returns is set."""
    go_on, deadline = threading.Event(), time.monotonic() + 30
    await connection.create_function("held", 0, lambda: not go_on.is_set() and time.monotonic() < deadline)
    return go_on


@pytest.mark.parametrize("start", ["", "CREATE TABLE counted AS "])
async def test_a_long_statement_leaves_the_loop_free(start):
    async with Connection("") as connection:
        go_on = await holding(connection)
        asyncio.get_running_loop().call_soon(go_on.set)
        await connection.fetch(start + COUNT_WHILE_HELD, ())
        assert go_on.is_set()


async def test_a_long_read_keeps_what_its_transaction_has_written():
    async with Connection("") as connection:
        await connection.executescript("CREATE TABLE kept (n); BEGIN; INSERT INTO kept VALUES (7)")
        asyncio.get_running_loop().call_soon((await holding(connection)).set)
        assert await connection.fetch(COUNT_WHILE_HELD, ()) == [(1,)]
        assert connection.in_transaction
        assert await connection.fetch("SELECT n FROM kept", ()) == [(7,)]


async def test_a_read_waits_its_turn_behind_a_cancelled_write():
    async with Connection("") as connection:
        go_on = await holding(connection)
        writing = asyncio.create_task(connection.fetch(f"CREATE TABLE counted AS {COUNT_WHILE_HELD}", ()))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.wait([writing])
        asyncio.get_running_loop().call_soon(go_on.set)
        assert await connection.fetch("SELECT * FROM counted", ()) == [(1,)]
        assert go_on.is_set()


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


@pytest.mark.parametrize(
    ("start", "sql", "is_on_loop"),
    [
        ("BEGIN", "INSERT INTO kept (n) VALUES (?) RETURNING id", True),
        ("BEGIN", "UPDATE kept SET n = n + 1 WHERE id = ?", True),
        ("BEGIN", "INSERT INTO kept (id) VALUES (?) ON CONFLICT DO UPDATE SET n = excluded.n", True),
        ("BEGIN", "UPDATE kept SET n = ?", False),
        ("BEGIN", "UPDATE kept SET n = 2 WHERE id = ? OR n", False),
        ("BEGIN", "INSERT INTO kept (n) SELECT ? FROM kept", False),
        ("", "INSERT INTO kept (n) VALUES (?)", False),
    ],
)
async def test_only_one_row_inside_a_transaction_is_written_on_the_loop(start, sql, is_on_loop):
    async with Connection("") as connection:
        threads = set()
        await connection.create_function("note", 0, lambda: threads.add(threading.current_thread()))
        await connection.executescript(
            f"""CREATE TABLE kept (id INTEGER PRIMARY KEY, n); INSERT INTO kept VALUES (1, 1);
                CREATE TRIGGER added AFTER INSERT ON kept BEGIN SELECT note(); END;
                CREATE TRIGGER changed AFTER UPDATE ON kept BEGIN SELECT note(); END; {start}"""
        )
        await connection.fetch(sql, (1,))
        # Newer Pythons refuse to return rows from many.
        await connection.run_many(sql.removesuffix(" RETURNING id"), [(1,), (1,)])
        assert (threads == {threading.current_thread()}) == is_on_loop
        assert len(threads) == 1


@pytest.mark.parametrize(("rows", "is_on_loop"), [(FEW_ROWS, True), (FEW_ROWS + 1, False)])
async def test_so_are_rows_that_the_caller_knows_to_be_few(rows, is_on_loop):
    async with Connection("") as connection:
        await connection.create_function("thread", 0, threading.get_ident)
        await connection.executescript("CREATE TABLE kept (n); BEGIN")
        writer = Writer(connection, Path())
        [(thread,)] = await writer.touch(rows, "INSERT INTO kept SELECT thread() RETURNING n")
        assert (thread == threading.get_ident()) == is_on_loop


async def test_a_short_write_waits_its_turn_behind_a_cancelled_one():
    async with Connection("") as connection:
        go_on = await holding(connection)
        await connection.executescript("CREATE TABLE kept (n); BEGIN")
        writing = asyncio.create_task(connection.fetch(f"INSERT INTO kept {COUNT_WHILE_HELD}", ()))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.wait([writing])
        asyncio.get_running_loop().call_soon(go_on.set)
        await connection.fetch("INSERT INTO kept (n) VALUES (?)", (7,))
        assert go_on.is_set()
        assert await connection.fetch("SELECT n FROM kept ORDER BY rowid", ()) == [(1,), (7,)]


async def test_beginning_at_once_does_not_wait_for_another_writer_and_later_statements_do(tmp_path):
    async with Connection(tmp_path / "db", 600) as ours, Connection(tmp_path / "db") as theirs:
        assert theirs.begin_at_once()
        for _again in range(2):
            assert not ours.begin_at_once()
            assert await ours.fetch("PRAGMA busy_timeout", ()) == [(600_000,)]
        await theirs.rollback()
        assert ours.begin_at_once()
        assert ours.in_transaction
