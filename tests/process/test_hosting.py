"""`ladderkeep run` on hosts that are not like a developer's."""

import asyncio
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from storage.engine.lock import bot_is_running
from tests.compatibility.stored import DATA
from tests.standin.process import BotProcess, until
from tests.support.cli import ladderkeep

BAD_SETTING = 78
OLD_SQLITE = "import sqlite3; sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.36.0', (3, 36, 0)"
# Once the file `woken` exists, the wall clock is three days on and the event loop's is not.
SLEEPING_LAPTOP = """
import datetime, os, discord.utils, bot.app.dispatcher
bot.app.dispatcher.LOOK_SECONDS = 0.02
now = discord.utils.utcnow
discord.utils.utcnow = lambda: now() + datetime.timedelta(days=3 * os.path.exists("woken"))
"""


def host(folder, code):
    """The environment in which Python runs `code` first."""
    (folder / "host").mkdir()
    (folder / "host/sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(folder / "host")}


def command(folder, *arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LADDERKEEP_")}
    line = [sys.executable, "-c", "from bot.cli import main; main()", *arguments]
    return subprocess.run(line, cwd=folder, env=inherited | environment, capture_output=True, check=False)


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    ours = [*folder.glob("ladderkeep.db*"), *folder.glob("backups"), *folder.glob("backups/*")]
    return {path.name: path.stat().st_mode & 0o077 for path in ours}


async def test_a_lost_database_stops_the_start_before_discord_is_asked(discord, database):
    (database.parent / "backups").mkdir()
    (database.parent / "backups/ladderkeep-2026-03-01.db").touch()
    bot = await BotProcess(discord, database).start()
    assert await bot.exit_code() == BAD_SETTING
    [line] = bot.log.splitlines()
    assert "ladderkeep restore" in line
    assert not database.exists()
    assert not discord.commands


@pytest.mark.usefixtures("usual_umask")
async def test_new_files_are_the_owners_alone(discord, database):
    async with BotProcess(discord, database) as bot:
        await bot.logged("Backed up")
    [backup] = database.parent.glob("backups/*.db")
    assert (await asyncio.to_thread(ladderkeep, "restore", backup, "--db", database)).code == 0
    async with BotProcess(discord, database):
        modes = open_to_others(database.parent)
    assert {"ladderkeep.db", "ladderkeep.db-wal", "ladderkeep.db-shm", "ladderkeep.db.lock", "backups"} <= set(modes)
    assert any("replaced" in name for name in modes)
    assert not any(modes.values()), modes


@pytest.mark.usefixtures("usual_umask")
async def test_an_earlier_releases_files_become_the_owners_alone(discord, database):
    (database.parent / "backups").mkdir()
    for name in ("ladderkeep.db", "ladderkeep.db.before-v9", "backups/ladderkeep-2026-03-01.db"):
        (database.parent / name).write_bytes(gzip.decompress((DATA / "schema-9.db.gz").read_bytes()))
    database.with_name("ladderkeep.db.lock").touch()
    assert all(open_to_others(database.parent).values())
    async with BotProcess(discord, database) as bot:
        await bot.logged("Backed up")
        modes = open_to_others(database.parent)
    assert not any(modes.values()), modes


async def test_a_backup_is_made_on_waking(discord, database):
    async with BotProcess(discord, database, **host(database.parent, SLEEPING_LAPTOP)) as bot:
        await bot.logged("Backed up")
        database.with_name("woken").touch()
        await until(lambda: bot.log.count("Backed up") == 2)
    assert len(list(database.parent.glob("backups/*.db"))) == 2


async def test_an_old_sqlite_is_named_by_run_and_doctor(discord, database):
    old = host(database.parent, OLD_SQLITE)
    bot = await BotProcess(discord, database, **old).start()
    assert await bot.exit_code() == BAD_SETTING
    [line] = bot.log.splitlines()
    doctor = await asyncio.to_thread(command, database.parent, "doctor", DISCORD_TOKEN="never.sent.anywhere", **old)
    assert doctor.returncode == 1
    for said in (line, doctor.stdout.decode()):
        assert "SQLite 3.36.0, and 3.37 or later is needed" in said


async def test_under_compose_a_refused_token_does_not_exit_into_a_restart(discord, database):
    assert 'LADDERKEEP_SUPERVISED: "true"' in (Path(__file__).parents[2] / "compose.yaml").read_text()
    bot = await BotProcess(discord, database, DISCORD_TOKEN="not.the.one", LADDERKEEP_SUPERVISED="true").start()
    try:
        await bot.logged("will not contact Discord until you mend that")
        assert "Discord refused DISCORD_TOKEN" in bot.log
        assert not bot_is_running(database), "the health check would pass"
        assert not bot._has_ended()
        assert await bot.stop() == BAD_SETTING
    finally:
        await bot.kill()


async def test_under_compose_another_fault_pauses_before_the_restart(discord, database):
    discord.fail("GET", "/users/@me", None, times=10)
    brief = host(database.parent, "from bot.cli.commands import run; run.RESTART_PAUSE_SECONDS = 0.01")
    bot = await BotProcess(discord, database, LADDERKEEP_SUPERVISED="true", **brief).start()
    assert await bot.exit_code() == 1
    assert "will not contact Discord for 0.01 seconds" in bot.log


async def test_the_log_is_utf8_on_windows(discord, tmp_path):
    async with BotProcess(discord, tmp_path / "клуб.db", PYTHONIOENCODING="cp1252") as bot:
        await bot.logged("клуб.db")


def test_piped_output_is_utf8_on_windows(tmp_path):
    def piped(*arguments):
        run = command(tmp_path, *arguments, PYTHONIOENCODING="cp1252")
        assert run.returncode == 0, run.stderr
        return run.stdout.decode("utf-8")

    (tmp_path / "club.csv").write_text("date,winner,loser\n2025-10-01,Рысь,Ёж\n", "utf-8")
    assert "Рысь" in piped("import", "club.csv")
    assert [row["name"] for row in json.loads(piped("leaderboard", "--json"))] == ["Рысь", "Ёж"]
    assert "♠" in piped("poker", "equity", "AsKs", "QdQh", "--board", "Kd 7h 4c")
    assert "█" in piped("wheel", "simple")
