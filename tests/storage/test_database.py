import asyncio
import shutil
import sqlite3
from contextlib import closing, suppress

import aiosqlite
import pytest

from storage.engine import bot_state, migrate
from storage.engine.database import ROWS_AT_ONCE, Database
from storage.engine.errors import Fault, StorageError


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def increment(database):
    async with database.write() as db:
        await bot_state.put(db, "count", str(int(await bot_state.get(db, "count") or 0) + 1))


async def test_commits_are_durable_and_foreign_keys_hold(core):
    async with core.db.write() as db:
        assert [await db.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")] == [
            "wal",
            2,
            1,
        ]


async def test_concurrent_writes_from_two_processes_worth_of_connections_all_count(core):
    async with Database(core.db.path) as other:
        await asyncio.gather(*(increment(database) for database in (core.db, other) for _each in range(25)))
    assert await bot_state.get(core.db.quick, "count") == "50"


@pytest.mark.parametrize("turns", range(12))
async def test_a_cancelled_write_is_whole_or_absent_and_the_next_one_works(core, turns):
    async def write_two():
        async with core.db.write() as db:
            await bot_state.put(db, "a", "1")
            await bot_state.put(db, "b", "1")

    task = asyncio.create_task(write_two())
    for _turn in range(turns):
        await asyncio.sleep(0 if turns < 4 else 0.0002)
    task.cancel()
    await asyncio.wait([task])
    await increment(core.db)
    assert await bot_state.get(core.db.quick, "a") == await bot_state.get(core.db.quick, "b")


async def test_a_write_that_is_given_up_leaves_nothing(core):
    with suppress(InterruptedError):
        async with core.db.write() as db:
            await bot_state.put(db, "a", "1")
            raise InterruptedError
    assert await bot_state.get(core.db.quick, "a") is None


async def test_a_snapshot_sees_one_commit_and_does_not_hold_up_the_writer(core):
    await increment(core.db)
    async with core.db.read() as db:
        assert await bot_state.get(db, "count") == "1"
        await increment(core.db)
        assert await bot_state.get(db, "count") == "1"


@pytest.fixture
async def old_database(tmp_path, monkeypatch):
    """A database with a row in it, and a migrations folder that a test can add to."""
    path = tmp_path / "old.db"
    async with Database(path) as database:
        await increment(database)
    monkeypatch.setattr(migrate, "MIGRATIONS", shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations"))
    return path


async def test_a_migration_backs_up_first(old_database):
    (migrate.MIGRATIONS / "900_more.sql").write_text("DELETE FROM bot_state;")
    async with Database(old_database):
        pass
    assert query(old_database, "PRAGMA user_version") == [(900,)]
    assert query(f"{old_database}.before-v900", "SELECT value FROM bot_state") == [("1",)]


async def test_a_failed_migration_changes_nothing(old_database):
    version = query(old_database, "PRAGMA user_version")
    (migrate.MIGRATIONS / "900_broken.sql").write_text("DELETE FROM bot_state; SELECT * FROM nowhere;")
    with pytest.raises(sqlite3.OperationalError, match="nowhere"):
        await Database(old_database).open()
    assert query(old_database, "PRAGMA user_version") == version
    assert query(old_database, "SELECT value FROM bot_state") == [("1",)]


@pytest.mark.parametrize(
    ("sql", "fault"), [("PRAGMA user_version = 9999", Fault.NEWER), ("CREATE TABLE theirs (x)", Fault.DAMAGED)]
)
async def test_a_newer_or_foreign_database_is_refused_by_name_and_left_alone(tmp_path, sql, fault):
    path = tmp_path / "other.db"
    if fault is Fault.NEWER:
        async with Database(path):
            pass
    query(path, sql)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=r"other\.db") as refusal:
        await Database(path).open()
    assert refusal.value.fault is fault
    assert path.read_bytes() == before


async def test_closing_leaves_everything_in_the_one_file_whatever_is_still_uncollected(tmp_path, monkeypatch):
    uncollected, make = [], aiosqlite.Cursor.__init__
    monkeypatch.setattr(aiosqlite.Cursor, "__init__", lambda *parts: uncollected.append(parts) or make(*parts))
    async with Database(tmp_path / "club.db") as database, database.write() as db:
        await db.run_many("INSERT INTO bot_state VALUES (?, ?)", [("a", "1"), ("b", "2")])
    assert uncollected
    assert not (tmp_path / "club.db-wal").exists()


@pytest.mark.parametrize("count", [0, 1, ROWS_AT_ONCE - 1, ROWS_AT_ONCE, 2 * ROWS_AT_ONCE + 1])
async def test_any_number_of_rows_is_inserted_whole(core, count):
    rows = [(number, f"row {number}") for number in range(count)]
    async with core.db.write() as db:
        await db.run("CREATE TEMP TABLE pairs (number, name)")
        await db.insert("pairs", "number, name", (value for row in rows for value in row))
        assert await db.all("SELECT * FROM pairs") == rows


async def notes_behind_a_write(database, *writes):
    """Their tasks, once all are waiting and the writer is free."""
    async with database.write():
        tasks = [asyncio.create_task(database.note(write)) for write in writes]
        await asyncio.sleep(0)
    return tasks


def noting(key, seen):
    async def write(db):
        seen.append(db)
        await bot_state.put(db, key, "noted")

    return write


def noted(database):
    return [key for (key,) in query(database.path, "SELECT key FROM bot_state WHERE value = 'noted' ORDER BY key")]


async def test_notes_that_wait_together_share_a_transaction_and_each_returns_once_it_is_stored(core):
    seen = []
    tasks = await notes_behind_a_write(core.db, *(noting(key, seen) for key in "abc"))
    await tasks[2]
    assert noted(core.db) == ["a", "b", "c"]
    await asyncio.gather(*tasks, core.db.note(noting("d", seen)))
    assert [seen.index(db) for db in seen] == [0, 0, 0, 3]


@pytest.mark.parametrize("place", range(3))
async def test_a_note_that_fails_fails_alone(core, place):
    async def fail(db):
        await bot_state.put(db, "half", "noted")
        raise ZeroDivisionError

    writes = [noting("a", []), noting("b", [])]
    writes.insert(place, fail)
    outcomes = await asyncio.gather(*await notes_behind_a_write(core.db, *writes), return_exceptions=True)
    assert [at for at, each in enumerate(outcomes) if each is not None] == [place]
    assert isinstance(outcomes[place], ZeroDivisionError)
    assert noted(core.db) == ["a", "b"]


async def test_notes_outlive_the_cancelling_of_the_first(core):
    first, *others = await notes_behind_a_write(core.db, *(noting(key, []) for key in "abc"))
    first.cancel()
    await asyncio.gather(*others, core.db.note(noting("d", [])))
    assert noted(core.db) == ["b", "c", "d"]
