"""`ladderkeep tournament show`."""

from PIL import Image

from bot.scoring.tournaments import Format
from tests.support.cli import ladderkeep
from tests.support.stored_cups import store_cup

PLAYERS = ["kestrel", "mox", "Щука", "[b]juno", "rook"]


def show(database, *options):
    return ladderkeep("tournament", "show", "--name", "cup", "--db", database, *options)


def game(number, sides, status, winner=None, places=None):
    return {"round": number, "sides": sides, "status": status, "winner": winner, "places": places}


def test_json_of_a_half_played_knockout(tmp_path):
    database = store_cup(tmp_path / "club.db", PLAYERS, [("rook", "[b]juno", "2-1")])
    assert show(database, "--json").json() == {
        "name": "Cup",
        "format": "single",
        "status": "running",
        "games": [
            game(1, [["[b]juno"], ["rook"]], "done", 1, [2, 1]),
            game(2, [["kestrel"], ["rook"]], "ready"),
            game(2, [["mox"], ["Щука"]], "ready"),
            game(3, [[], []], "waiting"),
        ],
        "standings": [
            *({"rank": 1, "name": name} for name in ("kestrel", "mox", "Щука", "rook")),
            {"rank": 5, "name": "[b]juno"},
        ],
    }
    lines = [" ".join(line.split()) for line in show(database).out.splitlines()]
    assert lines[0] == "Cup · Single elimination · In play"
    assert "Quarter-final [b]juno v rook rook won 2–1" in lines
    assert "Final ? v ? waiting" in lines


def test_a_side_lists_a_teams_players(tmp_path):
    database = store_cup(tmp_path / "club.db", PLAYERS[:4], [("Щука", "mox", None)], team_size=2)
    found = show(database, "--json").json()
    assert found["status"] == "finished"
    assert [{*side} for side in found["games"][0]["sides"]] == [{"kestrel", "mox"}, {"Щука", "[b]juno"}]
    assert found["games"][0]["winner"] == 1


def test_a_lobby_has_each_sides_place(tmp_path):
    order = ["Щука", "kestrel", "rook", "mox", "[b]juno"]
    database = store_cup(tmp_path / "club.db", PLAYERS, [order], format_=Format.LOBBIES, rounds=1)
    found = show(database, "--json").json()
    assert found["games"] == [game(1, [[name] for name in PLAYERS], "done", 2, [2, 4, 1, 5, 3])]
    assert [row["name"] for row in found["standings"]] == order
    assert "1 Щука 5" in " ".join(show(database).out.split())


def test_before_the_start(tmp_path):
    database = store_cup(tmp_path / "club.db", PLAYERS, start=False)
    found = show(database, "--json", "--png", tmp_path / "cup.png").json()
    assert (found["status"], found["games"], found["standings"]) == ("signup", [], [])
    assert "kestrel" in show(database).out
    assert Image.open(tmp_path / "cup.png").width == 1000


def test_pages_and_refusals(tmp_path):
    database, png = store_cup(tmp_path / "club.db", PLAYERS, format_=Format.DOUBLE), tmp_path / "cup.png"
    beyond = show(database, "--png", png, "--page", 4)
    assert (beyond.code, png.exists()) == (1, False)
    assert "There is no page 4: the last is 3." in beyond.err
    drawn = show(database, "--png", png, "--page", 2, "--json")
    assert drawn.json()["format"] == "double"
    assert "page 2 of 3" in drawn.err
    unknown = ladderkeep("tournament", "show", "--name", "Vase", "--db", database)
    assert unknown.code == 1
    assert "no tournament called “Vase”" in unknown.err
