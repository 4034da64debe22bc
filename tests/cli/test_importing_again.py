import io

import pytest

from bot.cli import asking
from tests.cli.test_import_export import earned
from tests.support.cli import ladderkeep

HEADER = "date,winner,loser\n"


@pytest.fixture
def send(tmp_path):
    def run(text, *options):
        (tmp_path / "games.csv").write_text(text, "utf-8")
        return ladderkeep("import", tmp_path / "games.csv", *options, "--db", tmp_path / "club.db")

    return run


def test_a_script_is_told_the_option_for_changed_rows(send, tmp_path):
    send(HEADER + "2025-03-05,Otter,Marten")
    refused = send(corrected := HEADER + "2025-03-05,Marten,Otter")
    assert (refused.code, "--changed replace" in refused.err, "--changed add" in refused.err) == (1, True, True)
    assert "Imported 1 change." in send(corrected, "--changed", "replace").out
    assert earned(tmp_path / "club.db", "Main") == {"Marten": 1548, "Otter": 1452}


@pytest.mark.parametrize(("typed", "is_undone"), [("n", False), ("y", True)])
def test_a_terminal_asks_before_an_undo(send, tmp_path, monkeypatch, typed, is_undone):
    send(HEADER + "2025-03-05,Otter,Marten")
    monkeypatch.setattr(asking, "is_attended", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
    run = ladderkeep("undo-import", "--db", tmp_path / "club.db")
    assert "This removes 1 match" in run.err
    assert ("is undone" in run.out, "Nothing new" not in send(HEADER + "2025-03-05,Otter,Marten").out) == (
        is_undone,
    ) * 2


@pytest.mark.parametrize(("bad", "suggests_skipping"), [(1, True), (4, False)])
def test_a_refusal_shows_the_reading(send, bad, suggests_skipping):
    rows = "2025-03-05,Otter,Marten,Hall\n2025-03-05,Ёж,Marten,Hall\n" + "2031-03-05,Otter,Ёж,Hall\n" * bad
    refused = send("Date,Winner,Loser,Venue\n" + rows)
    assert (refused.code, "Date → date" in refused.err, "Not read: Venue." in refused.err) == (1, True, True)
    assert ("--skip-bad" in refused.err, "--ask-columns" not in refused.err) == (suggests_skipping,) * 2


def test_importing_nothing_is_an_error(send):
    refused = send(HEADER + "2031-03-05,Otter,Marten", "--skip-bad")
    assert (refused.code, "Nothing was imported." in refused.err) == (1, True)
