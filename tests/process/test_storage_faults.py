"""A full disk, a locked database and a read-only one: a clear error, nothing lost, and recovery."""

import resource
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from tests.standin.crashes import make_history, query
from tests.standin.process import BotProcess, until
from tests.support.cli import ladderkeep
from tests.support.matches import play, ratings, report

WRITE_VERSION_OFFSET = 18


async def pragma(club, setting):
    async with club.core.db.write() as db:
        await db.run(f"PRAGMA {setting}")


@asynccontextmanager
async def full(club):
    """SQLite's page limit gives the very error that a full disk does. The trigger makes a write need new pages."""
    async with club.core.db.write() as db:
        await db.run("CREATE TABLE ballast (weight)")
        await db.run(
            "CREATE TRIGGER heavy AFTER INSERT ON audit_log BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END"
        )
    await pragma(club, "max_page_count = 1")
    yield
    await pragma(club, "max_page_count = 1000000")


@asynccontextmanager
async def locked(club):
    await pragma(club, "busy_timeout = 50")
    with closing(sqlite3.connect(club.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def read_only(club):
    """File permissions would bind neither root nor a file that is already open."""
    await club.core.db._writer.execute("PRAGMA query_only = ON")
    yield
    await club.core.db._writer.execute("PRAGMA query_only = OFF")


@pytest.mark.parametrize(("fault", "cause"), [(full, "disk is full"), (locked, "locked"), (read_only, "read-only")])
async def test_a_confirmation_is_refused_and_works_once_the_fault_is_mended(club, caplog, fault, cause):
    await play(club, club.badger, club.heron)
    card, before = await report(club, club.otter, club.marten), await ratings(club)
    async with fault(club):
        refusal = (await club.click(club.marten, card, "Confirm")).refusal
        assert "Nothing was changed" in refusal
        assert cause in refusal
        assert cause in caplog.text
        assert "Badger" in (await club.run(club.otter, "leaderboard")).text
        assert await ratings(club) == before
    caplog.clear()
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club) == before | {"Otter": before["Badger"], "Marten": before["Heron"]}
    assert ladderkeep("verify", "--db", club.database).code == 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
async def test_the_real_process_outlives_writes_that_the_system_refuses(discord, database):
    server = discord.add_server()
    otter, marten = server.add_member("Otter"), server.add_member("Marten")
    async with BotProcess(discord, database) as bot:
        card = await discord.slash(otter, "match report", opponent=marten, result="win").answer()
        await until(lambda: query(database, "SELECT card_id FROM matches") == [card.id])
        soft, hard = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (database.with_suffix(".db-wal").stat().st_size, hard))
        assert "Nothing was changed" in (await discord.click(marten, card, "Confirm").answer()).text
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (soft, hard))
        assert not (await discord.click(marten, card, "Confirm").answer()).refused
    assert query(database, "SELECT matches FROM standings") == [1, 1]


async def test_the_bot_will_not_start_on_a_read_only_database(discord, database):
    await make_history(database)
    with database.open("r+b") as file:
        # SQLite opens a file with a later write version read-only, even for root.
        file.seek(WRITE_VERSION_OFFSET)
        file.write(b"\x03")
    bot = await BotProcess(discord, database).start()
    assert await bot.exit_code() == 1
    [line] = bot.log.splitlines()
    assert "read-only" in line
    assert not discord.commands
