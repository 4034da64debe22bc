"""What an earlier version stored opens whole, shows the same tables, and can still be written to."""

import re
import sqlite3
from contextlib import closing
from csv import DictReader
from datetime import datetime

import pytest

from bot.core import guilds, people
from bot.core.context import Actor, Core
from bot.features.ladders import verify
from bot.features.matches import confirmation, views
from storage.engine.database import Database
from storage.engine.migrate import newest_schema
from storage.matches import Status
from tests.compatibility.features import NOT_EXPORTED, as_far_as, features
from tests.compatibility.store_database import EVENTS, SHEETS
from tests.compatibility.stored import DATABASES, SERVERS, load_export, seen_then, shown_tables, unpack
from tests.support.cli import ladderkeep

NEWEST = f"schema-{newest_schema()}"


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def schema_of(path):
    """Without comments and spaces, which versions of SQLite leave differently where a column was dropped."""
    return {name: re.sub(r"--.*|\s", "", sql or "") for name, sql in query(path, "SELECT name, sql FROM sqlite_schema")}


async def test_the_newest_has_todays_schema_and_every_feature(core, tmp_path):
    assert NEWEST in DATABASES, "run `uv run python -m tests.compatibility.store_database`"
    path = unpack(NEWEST, tmp_path)
    assert schema_of(path) == schema_of(core.db.path), "add a migration instead of editing one"
    names = query(path, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    assert not [name for (name,) in names if not query(path, f"SELECT 1 FROM {name}")]
    assert not [name for name, stored in seen_then(NEWEST)["features"].items() if not stored]


@pytest.mark.parametrize(
    ("name", "source"), [*((name, "database") for name in DATABASES), *((name, "export") for name in SERVERS)]
)
async def test_it_shows_the_same_and_takes_a_confirmation(name, source, tmp_path):
    path = unpack(name, tmp_path) if source == "database" else await load_export(name, tmp_path)
    then = seen_then(name)
    async with Database(path) as database:
        core = Core(database, lambda: datetime.fromisoformat(then["at"]))
        assert await shown_tables(core) == then["tables"]
        left_behind = NOT_EXPORTED if source == "export" else ()
        kept = {name: stored for name, stored in then.get("features", {}).items() if name not in left_behind}
        assert as_far_as(kept, await features(core)) == kept

        [guild_id] = await guilds.ids(core)
        badger = people.person_of(await people.by_name(core, guild_id, then.get("awaited", "Honey Badger")))
        [waiting] = [
            each
            for each in await views.pending(core, guild_id, badger)
            if each.match.status is Status.PENDING and each.seat_of(badger.discord_id) in each.confirmers
        ]
        confirmed = await confirmation.confirm(core, Actor(guild_id, badger), waiting.match.number)
        assert confirmed.match.status is Status.CONFIRMED
        assert not any(verdict.problems for verdict in await verify.verify(core, None, lambda _done, _total: None))


@pytest.mark.parametrize("name", SERVERS)
async def test_every_match_and_event_is_still_there(name, tmp_path):
    for path in (unpack(name, tmp_path), await load_export(name, tmp_path)):
        for options, rows in seen_then(name)["sheets"].items():
            sheet = tmp_path / "sheet.csv"
            assert ladderkeep("export", sheet, "--overwrite", "--db", path, *options.split("=")).code == 0
            # Columns may have been added since.
            then, now = list(DictReader(rows)), list(DictReader(sheet.read_text("utf-8-sig").splitlines()))
            # So may rows that are no results, such as starting ratings.
            then, now = ([row for row in each if not row.get("entry")] for each in (then, now))
            columns = [column for column in then[0] if not column.startswith("entry")]
            assert [[row[key] for key in columns] for row in now] == [[row[key] for key in columns] for row in then]


def test_a_sheet_that_the_first_release_imported_is_recognised_and_can_be_corrected(tmp_path):
    path, sheet = unpack("schema-9", tmp_path), tmp_path / "sheet.csv"
    for command, text, mended in [
        (["import", "--ladder=Main"], SHEETS["games.csv"], ("2,2", "1,1")),
        (["league", "import", "--league=Fridays"], EVENTS.decode(), ("Opener", "Opening")),
    ]:
        sheet.write_text(text, "utf-8")
        assert "Nothing new" in ladderkeep(*command, sheet, "--db", path).out
        sheet.write_text(text.replace(*mended), "utf-8")
        run = ladderkeep(*command, sheet, "--changed=replace", "--deleted=anonymous", "--db", path)
        assert "Imported 1 change." in run.out, run
