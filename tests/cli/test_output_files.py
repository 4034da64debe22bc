"""No command's output replaces the database, its copies or .env, and other files need --overwrite."""

import gzip
import os
import shutil
from pathlib import Path

import pytest

from bot.cli.files import OutputFile
from tests.compatibility.stored import DATA
from tests.support.cli import ladderkeep

WRITERS = [
    ["backup"],
    ["export"],
    ["leaderboard", "--png"],
    ["league", "standings", "--png"],
    ["backtest", "--png"],
    ["wheel", "simple", "--png"],
    ["poker", "analyze", "hands.txt", "--png"],
    ["poker", "analyze", "hands.txt", "--csv"],
]
DAILY = "backups/ladderkeep-2026-03-01.db"


@pytest.fixture(autouse=True)
def installation(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LADDERKEEP_DATABASE", raising=False)
    Path("ladderkeep.db").write_bytes(gzip.decompress((DATA / "schema-9.db.gz").read_bytes()))
    Path("backups").mkdir()
    for copy in (DAILY, "ladderkeep.db.before-v9", "ladderkeep.db.replaced-20260301-120000"):
        shutil.copy("ladderkeep.db", copy)
    Path(".env").write_text("DISCORD_TOKEN=never.sent.anywhere\n")
    Path("backups/ladderkeep.privacy.json").write_text("{}")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", WRITERS, ids=" ".join)
def test_every_command_is_guarded(command):
    Path("token").symlink_to(".env")
    Path("data").hardlink_to("ladderkeep.db")
    Path("notes").write_text("the club's own")
    before = contents()
    assert "token and settings" in ladderkeep(*command, "token", "--overwrite").err
    assert "database itself" in ladderkeep(*command, "data", "--overwrite").err
    assert "add --overwrite" in ladderkeep(*command, "notes").err
    assert contents() == before


def test_the_bots_files_are_refused_under_any_name():
    precious = list(contents())
    assert len(precious) == 6
    names = [*precious, "ladderkeep.db-wal", "ladderkeep.db.lock", "backups/../.env"]
    for number, path in enumerate(precious):
        names += [soft := Path(f"soft{number}"), hard := Path(f"hard{number}")]
        soft.symlink_to(path)
        hard.hardlink_to(path)
    shutil.copy("ladderkeep.db", "other.db")
    before = contents()
    for name in names:
        run = ladderkeep("backup", name, "--overwrite", "--db", "other.db")
        assert (run.code, "Choose another name." in run.err) == (1, True), name
    assert contents() == before


def test_a_picture_replaces_a_picture_other_files_when_told_and_never_a_database():
    def draw(name, *more):
        return ladderkeep("wheel", "simple", "--png", name, *more)

    Path("old.png").write_bytes(b"\x89PNG\r\n\x1a\nold")
    Path("old.png").chmod(0o604)
    Path("link.png").symlink_to("old.png")
    Path("text.png").write_text("no picture")
    shutil.copy("ladderkeep.db", "by-hand.db")
    assert [draw("link.png").code, draw("text.png").code, draw("text.png", "--overwrite").code] == [0, 1, 0]
    assert Path("old.png").read_bytes() == Path("text.png").read_bytes()
    assert Path("old.png").stat().st_mode & 0o777 == 0o604
    assert "is a database" in draw("by-hand.db", "--overwrite").err
    assert draw(os.devnull).code == 0
    assert Path(os.devnull).is_char_device()


async def test_a_backup_does_not_replace_another_database_that_is_in_use(core):
    assert "is a database" in ladderkeep("backup", core.db.path, "--overwrite").err


def test_a_write_that_fails_leaves_the_old_file():
    def fail_halfway():
        with OutputFile(Path("club.csv"), overwrite=True).open() as file:
            file.write(b"half")
            raise KeyboardInterrupt

    Path("club.csv").write_text("whole")
    before = contents()
    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert contents() == before
