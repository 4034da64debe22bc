"""What an earlier version stored opens whole, shows the same tables, and can still be written to."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from bot.core import guilds, people
from bot.core.context import Actor, Core
from bot.features.ladders import verify
from bot.features.matches import confirmation, views
from storage.engine.database import Database
from storage.engine.migrate import migration_files
from storage.matches import Status
from tests.compatibility.stored import DATA, shown_tables

STORED = sorted(path.name.removesuffix(".db.gz") for path in DATA.glob("schema-*.db.gz"))
NEWEST = f"schema-{max(migration_files())}"
# Its rows last only until Discord takes a message.
FLEETING = {"unposted_podiums"}


def unpack(name, folder):
    path = folder / "stored.db"
    path.write_bytes(gzip.decompress((DATA / f"{name}.db.gz").read_bytes()))
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def row_counts(path):
    names = query(path, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    return {name: query(path, f"SELECT count(*) FROM {name}")[0][0] for (name,) in names}


async def test_the_newest_has_todays_schema_and_every_feature(core, tmp_path):
    assert NEWEST in STORED, "run `uv run python -m tests.compatibility.store_database`"
    path = unpack(NEWEST, tmp_path)
    schema = "SELECT name, sql FROM sqlite_schema ORDER BY name"
    assert query(path, schema) == query(core.db.path, schema), "add a migration instead of editing one"
    assert {name for name, count in row_counts(path).items() if not count} <= FLEETING


@pytest.mark.parametrize("name", STORED)
async def test_it_opens_whole_and_takes_a_confirmation(name, tmp_path):
    path, then = unpack(name, tmp_path), json.loads((DATA / f"{name}.json").read_text("utf-8"))
    before = row_counts(path)
    async with Database(path) as database:
        core = Core(database, lambda: datetime.fromisoformat(then["at"]))
        assert before.items() <= row_counts(path).items()
        assert await shown_tables(core) == then["tables"]

        [guild_id] = await guilds.ids(core)
        badger = people.person_of(await people.by_name(core, guild_id, "Honey Badger"))
        [waiting] = await views.pending(core, guild_id, badger)
        confirmed = await confirmation.confirm(core, Actor(guild_id, badger), waiting.match.number)
        assert confirmed.match.status is Status.CONFIRMED
        assert not any(verdict.problems for verdict in await verify.verify(core, None, lambda _done, _total: None))
