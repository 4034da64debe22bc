"""Small sheets in the forms that clubs' real ones take, against results worked out apart from the reader."""

import json
import shlex
from collections import Counter

import pytest

from bot.features.imports.sheets import DateOrder
from tests.imports.sheets.reading import CLUBS, answered, asked, problems, read

SHEETS = CLUBS.parent / "sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_text("utf-8"))
# Only the club knows whether these numbers are places or scores.
ANSWERS = {"a-column-for-each-player.csv": ["Places: kelp, moss; a column for each player"]}
# A walkover is left out, as it is in a report.
EXPECTED["retirement-and-walkover.csv"] |= {
    "matches": 2,
    "wins": {"kelp": 1, "fern": 1, "moss": 0},
    "last": "2024-03-02",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample(name):
    expected = EXPECTED[name]
    words = shlex.split(expected["options"])
    options = {flag.removeprefix("--"): value for flag, value in zip(words[::2], words[1::2], strict=True)}
    if "dates" in options:
        options["dates"] = DateOrder(options["dates"])
    league = expected["command"] == "league import"
    sheet = answered((SHEETS / name).read_bytes(), *ANSWERS.get(name, ()), league=league, **options)
    games = [{player.name: side.place for side in match.sides for player in side.players} for match in sheet.matches]
    games += [{finish.player.name: finish.place for finish in event.finishes} for event in sheet.events]
    decided = [game for game in games if max(game.values()) > 1]
    wins = Counter(player for game in decided for player, place in game.items() if place == 1)
    days = [row.played and str(row.played) for row in (*sheet.matches, *sheet.events)]
    found = {
        "matches": len(games),
        "wins": {player: wins[player] for game in games for player in game},
        "first": days[0],
        "last": days[-1],
        "places": games,
        "draws": len(games) - len(decided),
    }
    assert problems(sheet) == {}
    assert {key: found[key] for key in found if key in expected} == {k: expected[k] for k in found if k in expected}


def test_a_sheet_with_no_header_is_asked_about_with_the_option_for_a_script():
    content = (CLUBS / "singles-no-header.csv").read_bytes()
    question = asked(content)
    assert question.choices[0].option == "--columns date,-,player1,player2,score1,score2"
    by_menu = read(content, answers={question.key: question.choices[0].value})
    assert by_menu.matches == read(content, columns="date,-,player1,player2,score1,score2").matches
    assert len(by_menu.matches) == 40
