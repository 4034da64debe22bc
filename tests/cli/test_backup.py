import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.app.backups import DailyBackups
from bot.core.context import Actor, Core
from storage.engine import copying
from storage.engine.database import Database
from storage.engine.lock import sole_use
from storage.servers import retention
from tests.compatibility.stored import unpack
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


async def club_database(path, winner, loser):
    async with Database(path) as database:
        await record(Core(database), Actor.operator(1), [beats(winner, loser)])
    return path


def names(path):
    return [row["name"] for row in ladderkeep("leaderboard", "--json", "--db", path).json()]


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
async def live(tmp_path):
    return await club_database(tmp_path / "live.db", "Otter", "Marten")


@pytest.fixture
async def other(tmp_path):
    return await club_database(tmp_path / "other.db", "Badger", "Heron")


async def test_a_backup_holds_commits_still_in_the_log_and_none_in_progress(core, tmp_path):
    await record(core, Actor.operator(1), [beats("Otter", "Marten")])
    core.db.path.chmod(0o600)
    async with core.db.write() as db:
        await db.run("UPDATE players SET name = 'Unfinished'")
        run = ladderkeep("backup", tmp_path / "копия #1?.db", "--db", core.db.path)
    assert "players: 2, matches: 1" in run.out
    assert names(tmp_path / "копия #1?.db") == ["Otter", "Marten"]
    assert (tmp_path / "копия #1?.db").stat().st_mode & 0o777 == 0o600


def test_backup_refusals(live, other, tmp_path):
    for target, cause in [
        (live, "database itself"),
        (other, "already exists"),
        (tmp_path, "is a folder"),
        (tmp_path / "no" / "x.db", "does not exist"),
    ]:
        assert cause in ladderkeep("backup", target, "--db", live).err
    assert "no database" in ladderkeep("backup", tmp_path / "x.db", "--db", tmp_path / "typo.db").err
    assert names(other) == ["Badger", "Heron"]
    assert ladderkeep("backup", other, "--overwrite", "--db", live).code == 0
    assert names(other) == ["Otter", "Marten"]


def test_restore_keeps_what_it_replaces_even_twice_in_a_second(live, other, tmp_path):
    runs = [ladderkeep("restore", other, "--db", live) for _twice in range(2)]
    first, second = sorted(tmp_path.glob("live.db.replaced-*"))
    assert first.name in runs[0].out
    assert (names(first), names(second), names(live)) == (["Otter", "Marten"], ["Badger", "Heron"], ["Badger", "Heron"])


def test_restore_onto_a_new_machine_and_over_a_ruined_file(live, other, tmp_path):
    assert "kept" not in ladderkeep("restore", other, "--db", tmp_path / "new.db").out
    live.write_bytes(b"ruined" * 1000)
    assert ladderkeep("restore", other, "--db", live).code == 0
    assert names(live) == names(tmp_path / "new.db") == ["Badger", "Heron"]
    assert [kept.read_bytes() for kept in tmp_path.glob("live.db.replaced-*")] == [b"ruined" * 1000]


SPOILERS = {
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
    "a name changed in one place": (
        lambda path: path.write_bytes(path.read_bytes().replace(b"heron", b"xeron", 1)),
        "damaged",
    ),
    "a missing player": (lambda path: execute(path, "DELETE FROM players WHERE name = 'Heron'"), "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "not a Ladderkeep"),
    "text": (lambda path: path.write_text("winner,loser\n" * 100), "not a Ladderkeep"),
    "another program's": (lambda path: execute(path, "DROP TABLE bot_state"), "not a Ladderkeep"),
    "newer": (lambda path: execute(path, "PRAGMA user_version = 999"), "newer Ladderkeep"),
    "gone": (lambda path: path.unlink(), "no backup"),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_backup_is_refused_and_nothing_is_touched(live, other, how):
    spoil, cause = SPOILERS[how]
    spoil(other)
    before = live.read_bytes()
    run = ladderkeep("restore", other, "--db", live)
    assert (run.code, cause in run.err, "other.db" in run.err) == (1, True, True), run.err
    assert live.read_bytes() == before
    assert not list(live.parent.glob("live.db.re*"))


async def test_restore_refuses_while_another_command_has_the_database_open(core, other):
    assert "locked" in ladderkeep("restore", other, "--db", core.db.path).err


async def test_daily_backups_rotate_by_count_and_spare_other_files(live, tmp_path):
    folder = tmp_path / "backups"
    daily = DailyBackups(live, folder, keep=3)
    assert await daily.keep_up(NOON) == datetime(2026, 3, 2, tzinfo=UTC).timestamp()
    (folder / "live-by-hand.db").touch()
    (folder / "live-2026-02-28.db.part").touch()
    for days in (0, 1, 2, 3, 100):
        await daily.keep_up(NOON + timedelta(days=days))
    kept = ["live-2026-03-03.db", "live-2026-03-04.db", "live-2026-06-09.db", "live-by-hand.db"]
    assert sorted(path.name for path in folder.iterdir()) == kept
    assert names(folder / kept[2]) == ["Otter", "Marten"]


async def test_a_backup_that_would_fill_the_disk_waits_and_deletes_none(live, tmp_path, monkeypatch, caplog):
    daily = DailyBackups(live, tmp_path / "backups", keep=1)
    await daily.keep_up(NOON)
    monkeypatch.setattr(copying, "free_bytes", lambda _beside: 1 << 20)
    assert await daily.keep_up(NOON + timedelta(days=1)) == (NOON + timedelta(hours=25)).timestamp()
    assert "too little free space" in caplog.text
    assert [path.name for path in daily.existing()] == ["live-2026-03-01.db"]


async def test_safety_copies_last_30_days(live, tmp_path):
    ages = {
        "live.db.before-v2": 31,
        "live.db.replaced-20260101-000000": 31,
        "live.db.before-v3": 29,
        "live.db.mine": 99,
    }
    for name, days in ages.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, ((NOON - timedelta(days=days)).timestamp(),) * 2)
    await DailyBackups(live, tmp_path / "backups", keep=0).keep_up(NOON)
    assert {name for name in ages if (tmp_path / name).exists()} == {"live.db.before-v3", "live.db.mine"}
    assert not (tmp_path / "backups").exists()


async def test_a_damaged_database_is_no_backup_and_pushes_none_out(live, other, tmp_path, caplog):
    daily = DailyBackups(live, tmp_path / "backups", keep=1)
    await daily.keep_up(NOON)
    execute(live, "DELETE FROM players WHERE name = 'Marten'")
    assert await daily.keep_up(NOON + timedelta(days=1)) == (NOON + timedelta(hours=25)).timestamp()
    [failure] = [each.getMessage() for each in caplog.records if each.levelname == "ERROR"]
    assert "live.db: it is damaged" in failure
    [kept] = (tmp_path / "backups").iterdir()
    assert (kept.name, names(kept)) == ("live-2026-03-01.db", ["Otter", "Marten"])

    assert "it is damaged" in ladderkeep("backup", other, "--overwrite", "--db", live).err
    assert names(other) == ["Badger", "Heron"]


async def test_a_bad_file_under_todays_name_fails_doctor_and_pushes_no_backup_out(live, tmp_path):
    daily = DailyBackups(live, tmp_path / "backups", keep=1)
    await daily.keep_up(NOON)
    (tmp_path / "backups/live-2026-03-02.db").write_bytes(b"ruined" * 1000)
    assert "The newest cannot be restored" in ladderkeep("doctor", "--db", live).out
    await daily.keep_up(NOON + timedelta(days=1))
    assert [(path.name, names(path)) for path in daily.existing()] == [("live-2026-03-02.db", ["Otter", "Marten"])]


async def test_a_folder_that_serves_others_keeps_its_mode(live, tmp_path):
    shared = tmp_path / "shared"
    shared.mkdir()
    shared.chmod(0o755)
    (shared / "photos.zip").touch()
    for days in range(2):
        await DailyBackups(live, shared, keep=1).keep_up(NOON + timedelta(days=days))
    assert shared.stat().st_mode & 0o777 == 0o755


def test_a_restore_that_dies_before_its_last_step_replaces_nothing(live, other, monkeypatch):
    async def die(_db):
        raise OSError("power cut")

    monkeypatch.setattr(retention, "restart_countdowns", die)
    assert "power cut" in ladderkeep("restore", other, "--db", live).err
    assert names(live) == ["Otter", "Marten"]
    assert not list(live.parent.glob("live.db.re*"))


def test_reading_a_backup_of_an_earlier_release_leaves_it_as_it_is(tmp_path):
    (folder := tmp_path / "kept").mkdir()
    (sheet := tmp_path / "club.csv").write_text("date,winner,loser\n2025-12-30,Wren,Vole\n")
    backup = unpack("schema-9", folder)
    before = backup.read_bytes()
    for command in (["verify"], ["export", tmp_path / "club.json"], ["import", sheet, "--ladder", "New", "--dry-run"]):
        assert ladderkeep(*command, "--db", backup).code == 0
    assert (list(folder.iterdir()), backup.read_bytes()) == ([backup], before)


def test_no_command_upgrades_a_database_under_a_running_bot(tmp_path):
    database = unpack("schema-9", tmp_path)
    before = database.read_bytes()
    with sole_use(database):
        assert "stop that bot first" in ladderkeep("verify", "--repair", "--db", database).err
    assert database.read_bytes() == before


async def test_a_daily_backup_can_be_read_but_not_changed(live, other, tmp_path, monkeypatch):
    monkeypatch.setenv("LADDERKEEP_DATABASE", str(live))
    await DailyBackups(live, tmp_path / "backups", keep=7).keep_up(NOON)
    backup = tmp_path / "backups" / "live-2026-03-01.db"
    before = backup.read_bytes()
    assert names(backup) == ["Otter", "Marten"]
    for command in (["delete-server", "--guild", 1, "--yes"], ["restore", other]):
        assert "one of the bot's own backups" in ladderkeep(*command, "--db", backup).err
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], before)
