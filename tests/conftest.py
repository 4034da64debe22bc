import asyncio
import compileall
import gc
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

from bot.core import children
from bot.core.context import Core
from storage.engine.database import Database
from tests.support import forks
from tests.support.clock import Clock
from tests.support.club import open_club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

START_INTERPRETER = children.start
if forks.AVAILABLE:
    children.start = forks.Fork


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Tests spend a third of their time waiting for a process or the disk, so one worker leaves its core idle."""
    cores = os.cpu_count() or 1
    return cores + min(cores, 2)


def pytest_addoption(parser):
    parser.addoption("--every-page", action="store_true", help="Open every page of the site in Chromium, not a few.")
    parser.addoption("--history", metavar="FILE", help="With --every-page, also a club made by importing this file.")


def pytest_sessionstart(session):
    """The tests start hundreds of processes, and where Python writes no bytecode each would compile the source."""
    if not hasattr(session.config, "workerinput"):
        for package in ("bot", "cogs", "storage"):
            compileall.compile_dir(session.config.rootpath / package, quiet=1)


def pytest_collection_finish():
    """Every full collection would walk all the loaded code, and each test builds and drops a whole bot."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database to copy, which is quicker than to migrate one for each test."""

    async def make():
        async with Database(tmp_path_factory.mktemp("migrated") / "empty.db") as database:
            return database.path

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, make()).result()


@pytest.fixture
def new_interpreters(monkeypatch):
    """Start child processes as the bot does, and not by the tests' quicker way."""
    monkeypatch.setattr(children, "start", START_INTERPRETER)


@pytest.fixture
async def core(tmp_path, migrated):
    """Services with no Discord. Move its time with `core.clock.advance(days=1)`."""
    async with Database(shutil.copy(migrated, tmp_path / "test.db")) as database:
        yield Core(database, Clock())


@pytest.fixture
async def club(tmp_path, migrated, caplog):
    """The bot on a simulated server. A test fails if it logs an error; `caplog.clear()` one that was meant."""
    async with open_club(shutil.copy(migrated, tmp_path / "club.db")) as opened:
        yield opened
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)
