import json
from random import Random

import pytest

from tests.imports.importing import count, earned, option
from tests.imports.tools import writers
from tests.imports.tools.writers import history
from tests.support.cli import ladderkeep

GAMES = history(Random(3), 5)
TABLE = [("Otter", 1545.5, 126, 78, 48, 1600), ("José", 980, 14, 5, 9, 1010)]
FILES = {
    "history.json": (writers.neatqueue_history(GAMES), "5 matches"),
    "teamup.json": (writers.team_up(GAMES), "5 matches"),
    "challonge.json": (writers.challonge(GAMES), "5 matches"),
    "sets.txt": (writers.start_gg(GAMES), "5 matches"),
    "club.pgn": (writers.pgn(GAMES), "5 matches"),
    "club.trf": (writers.trf(GAMES), "5 matches"),
    "table.csv": (writers.neatqueue_csv(TABLE), "2 starting ratings"),
    "table.json": (writers.neatqueue_json(TABLE), "2 starting ratings"),
}


def encoded(content):
    return (content if isinstance(content, str) else json.dumps(content)).encode()


@pytest.mark.parametrize("name", FILES)
async def test_a_file_comes_in_once(club, name):
    content, amount = FILES[name]
    preview = await club.run(club.mod, "data import", file=(name, encoded(content)))
    assert f"{amount} for a new ladder" in preview.text
    assert "Recognised as a" in preview.text
    await club.click(club.mod, preview, "Import")
    assert "Import #1 is done" in preview.text
    assert "Nothing new" in (await club.run(club.mod, "data import", file=(name, encoded(content)))).text


async def test_ids_become_members_and_a_later_download_adds_only_its_new_games(club, monkeypatch):
    member = club.member("Sea Otter")
    monkeypatch.setitem(writers.IDS, "Otter", member.id)
    games = [game._replace(first=("Otter",), second=("José",), lead=1) for game in GAMES]
    earlier = writers.neatqueue_history(games[:1])
    await club.click(club.mod, await club.run(club.mod, "data import", file=("a.json", encoded(earlier))), "Import")
    assert await club.core.db.quick.value("SELECT count(*) FROM players WHERE discord_id = ?", member.id) == 1
    assert await count(club.core, "players WHERE discord_id IS NULL") == 0

    later = writers.neatqueue_history(games)
    later["data"][0]["teams"][1][0]["name"] = "Pepe"
    later["data"][1]["game"] = "Casual"
    question = await club.run(club.mod, "data import", file=("b.json", encoded(later)))
    preview = await club.choose(club.mod, question, [option(question, "Main")])
    assert "3 matches for Main" in preview.text
    await club.click(club.mod, preview, "Import")
    assert (await count(club.core, "matches"), len(await earned(club.core, guild_id=club.guild.id))) == (4, 2)


async def test_a_known_name_spares_the_question_about_the_encoding(club):
    first = await club.run(club.mod, "data import", file=("a.csv", "winner,loser\nСокол,Otter".encode()))
    await club.click(club.mod, first, "Import")
    second = await club.run(club.mod, "data import", file=("b.csv", "winner,loser\nИван,Сокол\n".encode("cp1251")))
    assert "New players (1): Иван." in second.text


def test_in_a_terminal_it_is_not_taken_for_a_servers_json(tmp_path):
    file, db = tmp_path / "history.json", tmp_path / "club.db"
    file.write_bytes(encoded(writers.neatqueue_history(GAMES) | {"note": "ladderkeep-server"}))
    assert "5 matches" in ladderkeep("import", file, "--db", db).out
    assert "Nothing new" in ladderkeep("import", file, "--db", db).out


async def test_the_encoding_and_the_order_of_dates_are_asked_for_once(club):
    def sheet(day, name):
        return "games.csv", f"date,winner,loser\n{day}/02/2024,{name},Otter\n".encode("cp1251")

    seen = await club.run(club.mod, "data import", file=sheet("01", "Пётр"))
    for label in ("Пётр", "Day first"):
        seen = await club.choose(club.mod, seen, [option(seen, label)])
    await club.click(club.mod, seen, "Import")
    later = await club.run(club.mod, "data import", file=sheet("08", "Ёж"))
    assert "Feb 8, 2024" in later.text
    assert "New players (1): Ёж." in later.text
