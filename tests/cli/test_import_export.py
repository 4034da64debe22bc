import json
import subprocess
import sys

import pytest

from tests.imports.sheets.reading import CLUBS
from tests.support.cli import ladderkeep

MAIN = "from bot.cli import main; main()"
EXPECTED = json.loads((CLUBS / "expected.json").read_text("utf-8"))


def earned(db, ladder):
    return {
        row["name"]: row["earned"] for row in ladderkeep("leaderboard", "--ladder", ladder, "--json", "--db", db).json()
    }


def test_import_export_and_undo(tmp_path):
    db, moved = tmp_path / "club.db", tmp_path / "moved.db"
    run = ladderkeep("import", CLUBS / "lobbies-long.csv", "--ladder", "Chess", "--kind", "autochess", "--db", db)
    assert "1. Night Heron — 1008" in run.out
    assert "ladderkeep undo-import 1" in run.out
    assert earned(db, "Chess") == EXPECTED["lobbies"]

    assert ladderkeep("export", tmp_path / "matches.csv", "--db", db).code == 0
    assert (tmp_path / "matches.csv").read_text("utf-8-sig").splitlines()[1] == "1,2025-03-05,Ёж,1,"
    printed = subprocess.run([sys.executable, "-c", MAIN, "export", "--db", db], capture_output=True, check=True)
    assert json.loads(printed.stdout)["format"] == "ladderkeep-server"
    assert "the database itself" in ladderkeep("export", db, "--db", db).err
    ladderkeep("export", tmp_path / "server.zip", "--db", db)
    assert ladderkeep("import", tmp_path / "server.zip", "--db", moved).code == 0
    assert earned(moved, "Chess") == EXPECTED["lobbies"]
    assert ladderkeep("verify", "--db", moved).code == 0

    assert "removed from Chess" in ladderkeep("undo-import", "--db", db).out
    assert "no import to undo" in ladderkeep("undo-import", "--db", db).err


def test_a_dry_run_with_named_columns_leaves_no_database(tmp_path):
    options = ["--columns", "date,-,player1,player2,score1,score2", "--dry-run", "--db", tmp_path / "club.db"]
    run = ladderkeep("import", CLUBS / "singles-no-header.csv", "--ladder", "Main", *options)
    assert run.out.startswith("40 matches for a new ladder, Main (Elo)")
    assert list(tmp_path.iterdir()) == []


def test_bad_rows_stop_it_unless_they_are_skipped(tmp_path):
    file, db = tmp_path / "games.csv", tmp_path / "club.db"
    file.write_bytes("date,home,away,score\n01/02/2024,Рысь,Ёж,3-1\n02/02/2024,Рысь,Ёж,3-x".encode("koi8-r"))
    command = ["import", file, "--ladder", "Main", "--dates", "dmy", "--encoding", "koi8-r", "--db", db]
    refused = ladderkeep(*command)
    assert (refused.code, refused.out) == (1, "")
    assert "Line 3: “3-x” is not a score" in refused.err
    assert "Feb 1, 2024" in ladderkeep(*command, "--skip-bad").out
    assert earned(db, "Main") == pytest.approx({"Рысь": 1548, "Ёж": 1452})


def test_a_missing_file(tmp_path):
    run = ladderkeep("import", tmp_path / "nothing.csv", "--db", tmp_path / "club.db")
    assert (run.code, "No such file" in run.err, list(tmp_path.iterdir())) == (1, True, [])


def test_a_server_file_has_a_size_limit_and_takes_no_ladder(tmp_path, monkeypatch):
    file, db = tmp_path / "server.json", tmp_path / "club.db"
    file.write_text('{"format": "ladderkeep-server"}' + " " * 2**20)
    assert "Leave out --ladder" in ladderkeep("import", file, "--ladder", "Main", "--db", db).err
    monkeypatch.setattr("bot.files.uploads.MAX_UNPACKED_MB", 1)
    assert "larger than 1 MB" in ladderkeep("import", file, "--db", db).err


def test_an_export_refuses_a_misleading_file_name_or_an_unknown_server(tmp_path):
    db, backup = tmp_path / "club.db", tmp_path / "backup.db"
    ladderkeep("import", CLUBS / "lobbies-long.csv", "--db", db)
    backup.write_text("kept")
    assert "ends in .json" in ladderkeep("export", backup, "--db", db).err
    assert backup.read_text() == "kept"
    assert "ends in .csv" in ladderkeep("export", tmp_path / "table.xlsx", "--what", "standings", "--db", db).err
    assert "no server 77" in ladderkeep("export", tmp_path / "club.json", "--guild", 77, "--db", db).err
