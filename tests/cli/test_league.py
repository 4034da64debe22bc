import pytest

from tests.support.cli import ladderkeep

SHEET = """event,date,player,place,buy_in,knockouts,rebuys,winnings
Opener,2025-09-05,Otter,1,20,2,0,80
Opener,2025-09-05,Рысь,2,20,0,1,0
Opener,2025-09-05,Marten,3,20,0,0,0
Turbo,2025-09-12,Рысь,1,10,1,0,20
Turbo,2025-09-12,Otter,2,10,0,0,0
"""


@pytest.fixture
def league(tmp_path):
    (tmp_path / "season.csv").write_text(SHEET, encoding="utf-8")

    def run(command, *arguments):
        sheet = [tmp_path / "season.csv"] if command == "import" else []
        return ladderkeep("league", command, *sheet, "--league", "Poker", "--db", tmp_path / "club.db", *arguments)

    return run


def test_a_season_is_imported_once_and_ranked(league, tmp_path):
    assert league("import", "--formula", "z / 10 / f + k - r").code == 0
    assert "Nothing was written" in league("import").out
    assert league("standings", "--json", "--png", tmp_path / "table.png").json() == [
        {"rank": 1, "name": "Otter", "points": (8 + 2) + 1, "events": 2},
        {"rank": 2, "name": "Рысь", "points": (4 - 1) + (2 + 1), "events": 2},
        {"rank": 3, "name": "Marten", "points": pytest.approx(8 / 3), "events": 1},
    ]
    assert (tmp_path / "table.png").read_bytes().startswith(b"\x89PNG")
    assert league("standings").out.splitlines()[-1].split() == ["3", "Marten", "2.67", "1", "0"]
    assert "has no season" in league("standings", "--season", "2").err


def test_a_new_league_is_linear_unless_told_otherwise(league):
    league("import")
    assert [row["points"] for row in league("standings", "--json").json()] == [4, 4, 1]


def test_a_bad_formula_writes_nothing(league):
    refused = league("import", "--formula", "p - f +")
    assert (refused.code, refused.out) == (1, "")
    assert "is missing here" in refused.err
    assert "no database" in league("standings").err


def test_a_dry_run_makes_no_database(league):
    assert "2 events for a new league" in league("import", "--dry-run").out
    assert "no database" in league("standings").err
