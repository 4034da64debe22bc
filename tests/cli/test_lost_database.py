"""A database is made only knowingly, and never in place of one that has backups."""

import gzip
import shlex
from pathlib import Path

import pytest

from tests.compatibility.stored import DATA
from tests.support.cli import ladderkeep

SHEET = Path(__file__).parents[1] / "imports/data/clubs/singles-clean.csv"
LEAGUE_IMPORT = ["league", "import", "events.csv", "--league", "Cup"]


def store(path):
    path.write_bytes(gzip.decompress((DATA / "schema-9.db.gz").read_bytes()))


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    folder = tmp_path / "my club"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("LADDERKEEP_DATABASE", raising=False)
    Path("events.csv").write_text("event,date,player,place\nOpener,2025-12-01,Stoat,1\nOpener,2025-12-01,Otter,2\n")
    return folder / "ladderkeep.db"


@pytest.mark.parametrize("command", [["import", SHEET], LEAGUE_IMPORT], ids=["import", "league import"])
def test_an_import_says_when_it_makes_a_database(database, command):
    assert "new database" not in ladderkeep(*command, "--dry-run").err
    assert not list(database.parent.glob("ladderkeep*"))
    assert f"Made a new database at {database}." in ladderkeep(*command).err
    assert "new database" not in ladderkeep(*command).err


def test_restore_says_where_the_new_database_is(database):
    store(Path("other.db"))
    assert f"Made a new database at {database}, where there was none." in ladderkeep("restore", "other.db").out
    assert f"It is the new database at {database}." in ladderkeep("restore", "other.db").out


@pytest.mark.parametrize("copy", ["backups/ladderkeep-2026-03-01.db", "ladderkeep.db.before-v9"])
@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["missing", "empty"])
def test_every_command_refuses_and_the_restore_that_it_names_works(database, copy, lose):
    Path("backups").mkdir()
    store(Path(copy))
    store(database)
    lose(database)
    for command in (["doctor"], ["import", SHEET], LEAGUE_IMPORT, ["backup", "x.db"], ["export"], ["verify"]):
        run = ladderkeep(*command)
        assert (run.code, f"{database} is missing or empty" in run.out + run.err) == (1, True), command
        assert not database.exists() or not database.read_bytes()
    assert ladderkeep(*shlex.split(run.err.split("run: ladderkeep ")[1].split(". To start")[0])).code == 0
    assert "Honey Badger" in ladderkeep("leaderboard", "--ladder", "Main").out
    assert not list(database.parent.glob("*.replaced-*"))


def test_starting_afresh_and_another_database_beside_the_backups(database):
    Path("backups").mkdir()
    Path("backups/ladderkeep-2026-03-01.db").touch()
    assert ladderkeep("import", SHEET, "--db", "trial.db").code == 0
    assert f"another folder: {database.parent}/backups/ladderkeep-*.db" in ladderkeep("import", SHEET).err
    Path("backups").rename("old backups")
    assert ladderkeep("import", SHEET).code == 0
