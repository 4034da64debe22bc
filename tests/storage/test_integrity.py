"""SQLite 3.40 calls every schema-9 database with a league post damaged. These pass on it, and on a later one."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.compatibility.stored import DATA
from tests.support.cli import ladderkeep


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def posts(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT event_id, channel_id, message_id FROM league_posts ORDER BY 3").fetchall()


def behind_the_schema(path, table, declared, loosened, change):
    """Make a change that the table's declaration forbids."""
    rewrite = "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, '{}', '{}') WHERE name = '{}'"
    execute(path, rewrite.format(declared, loosened, table))
    execute(path, change)
    execute(path, rewrite.format(loosened, declared, table))


@pytest.fixture
def old(tmp_path, monkeypatch):
    """With more posts than the 100 faults that SQLite reports unasked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "never.sent.anywhere")
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((DATA / "schema-9.db.gz").read_bytes()))
    execute(
        path,
        """WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 150)
           INSERT INTO league_posts SELECT (SELECT min(id) FROM league_events), 7000 + i, i FROM n""",
    )
    return path


def test_a_database_with_league_posts_passes_doctor_backs_up_and_restores(old, tmp_path):
    before = old.read_bytes()
    for command in (["doctor", "--db", old], ["backup", "copy.db", "--db", old], ["restore", "copy.db"], ["doctor"]):
        run = ladderkeep(*command)
        assert run.code == 0, run.out + run.err
    assert old.read_bytes() == before
    assert posts(tmp_path / "ladderkeep.db") == posts(old)
    assert ladderkeep("verify").code == 0


def a_real_null(path):
    change = "UPDATE league_posts SET channel_id = NULL WHERE message_id = 140"
    behind_the_schema(path, "league_posts", "channel_id INTEGER NOT NULL", "channel_id INTEGER /**/", change)


def text_for_a_number(path):
    change = "UPDATE league_posts SET channel_id = 'x' WHERE message_id = 140"
    behind_the_schema(path, "league_posts", "channel_id INTEGER", "channel_id ANY", change)


def a_null_in_tables_checked_later(path):
    """SQLite checks tables in the order of a hash of their names, so it takes several to be sure of a later one."""
    execute(path, "".join(f"CREATE TABLE extra_{number} (x /**/);" for number in range(20)))
    with closing(sqlite3.connect(path)) as connection:
        order = [name for (name,) in connection.execute("SELECT name FROM pragma_table_list WHERE schema = 'main'")]
    table = next(name for name in reversed(order) if name.startswith("extra_"))
    assert order.index(table) > order.index("league_posts")
    execute(path, f"INSERT INTO {table} VALUES (NULL)")
    behind_the_schema(path, table, "x NOT NULL", "x /**/", "")


@pytest.mark.parametrize("damage", [a_real_null, text_for_a_number, a_null_in_tables_checked_later])
def test_real_damage_beside_the_false_report_is_refused(old, tmp_path, damage):
    damage(old)
    for command in (["doctor", "--db", old], ["backup", "copy.db", "--db", old], ["restore", old]):
        run = ladderkeep(*command)
        assert (run.code, "old.db: it is damaged" in run.out + run.err) == (1, True), command
    assert [path.name for path in tmp_path.glob("*.db")] == ["old.db"]


async def test_every_table_without_a_rowid_starts_with_its_key(core):
    names = await core.db.quick.column("SELECT name FROM pragma_table_list WHERE wr")
    assert "league_posts" in names
    for name in names:
        in_key = await core.db.quick.column("SELECT pk > 0 FROM pragma_table_info(?) ORDER BY cid", name)
        assert in_key == sorted(in_key, reverse=True), f"SQLite 3.40 may report false NULLs in {name}"
