"""No writer starts while another process is still in a commit, a checkpoint or a migration."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from storage.engine import bot_state, files, migrate
from storage.engine.database import Database
from storage.engine.errors import Fault, StorageError
from storage.engine.lock import WriteTurn
from storage.servers import retention

HOLDER = """
import asyncio, pathlib, sys
from storage.engine.lock import WriteTurn

async def hold():
    async with WriteTurn(pathlib.Path(sys.argv[1])).taken(0):
        print(flush=True)
        input()

asyncio.run(hold())
"""


def turn_is_taken(database):
    with closing(sqlite3.connect(files.beside(database, files.WRITE_LOCK), timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return True
        return False


async def put(database, value):
    async with database.write() as db:
        await bot_state.put(db, "key", value)


async def test_another_process_keeps_writers_out_but_not_readers_until_it_is_killed(core):
    command = (sys.executable, "-c", HOLDER, core.db.path)
    holder = await asyncio.create_subprocess_exec(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    try:
        await holder.stdout.readline()
        waiting = asyncio.create_task(put(core.db, "patient"))
        async with Database(core.db.path, busy_timeout=0.02) as impatient:
            with pytest.raises(StorageError) as refusal:
                await put(impatient, "impatient")
            assert refusal.value.fault is Fault.LOCKED
            assert await bot_state.get(impatient.quick, "key") is None
    finally:
        holder.kill()
        await holder.wait()
    await waiting
    assert await bot_state.get(core.db.quick, "key") == "patient"


async def test_the_turn_covers_every_statement_of_a_write_and_a_compaction(core):
    seen = []
    await core.db._writer.set_trace_callback(lambda sql: seen.append((sql.split()[0], turn_is_taken(core.db.path))))
    await put(core.db, "1")
    async with core.db.write() as db:
        await retention.compact(db)
    assert {"COMMIT", "VACUUM", "PRAGMA"} <= {verb for verb, _taken in seen}
    assert all(taken for _verb, taken in seen)
    assert not turn_is_taken(core.db.path)


async def test_a_cancelled_commit_keeps_the_turn_until_it_has_returned(core):
    reached, go_on = threading.Event(), threading.Event()
    await core.db._writer.set_trace_callback(lambda sql: sql == "COMMIT" and (reached.set(), go_on.wait(30)))
    writing = asyncio.create_task(put(core.db, "1"))
    await asyncio.to_thread(reached.wait, 30)
    writing.cancel()
    await asyncio.wait([writing], timeout=0.05)
    taken_meanwhile = turn_is_taken(core.db.path)
    go_on.set()
    await asyncio.wait([writing])
    assert (taken_meanwhile, turn_is_taken(core.db.path)) == (True, False)


async def test_closing_takes_the_turn(tmp_path):
    path, seen = tmp_path / "test.db", []
    async with Database(path) as database:
        close = database._writer.close
        database._writer.close = lambda: seen.append(turn_is_taken(path)) or close()
    assert seen == [True]


async def test_a_migration_waits_for_the_turn_and_is_applied_once(core, tmp_path, monkeypatch):
    monkeypatch.setattr(migrate, "MIGRATIONS", shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations"))
    (migrate.MIGRATIONS / "900_more.sql").write_text("INSERT INTO bot_state VALUES ('key', 'migrated');")
    with closing(WriteTurn(core.db.path)) as turn:
        async with turn.taken(0):
            with pytest.raises(StorageError, match="locked"):
                await Database(core.db.path, busy_timeout=0.02).open()
            assert await bot_state.get(core.db.quick, "key") is None

    async def opened():
        async with Database(core.db.path) as database:
            return await bot_state.get(database.quick, "key")

    assert await asyncio.gather(opened(), opened()) == ["migrated", "migrated"]
