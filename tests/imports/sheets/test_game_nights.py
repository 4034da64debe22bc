"""Sheets of card games, board games and golf, and files that a program wrote."""

import json

import pytest

from bot.i18n import ENGLISH
from bot.text.names import clean_name
from tests.imports.sheets.reading import answered, asked, games, problems, read, results

SINGLES = "Player 1,Player 2,Score 1,Score 2\nOtter,Marten,{},{}\nMarten,Stoat,{},{}\nStoat,Otter,{},{}\n"
LISTS = [
    'Game,Results\nAzul,"Otter 50, Marten 61, Stoat 44"\nCatan,"Otter 10, Vole 7, Stoat -8"\n',
    "Game,Results\nAzul,Otter: 50 / Marten: 61 / Stoat: 44\nCatan,Otter (10) / Vole (7) / Stoat (-8)\n",
    'Game,Players,Scores\nAzul,"Otter,Marten,Stoat","50,61,44"\nCatan,"Otter,Vole,Stoat","10,7,-8"\n',
]


def test_colour_codes_are_no_part_of_a_name_or_a_score():
    green = "\x1b[1;32m{}\x1b[0m".format
    assert results(f"Home;Away;Score\n{green('Otter')};Marten;{green('3-1')}\n") == ["Otter > Marten 3-1"]
    record = {"home": green("Otter"), "away": "Marten", "score": green("3-1")}
    assert results(json.dumps([record])) == ["Otter > Marten 3-1"]
    assert clean_name(green("[31m] Otter")) == "[31m] Otter"


@pytest.mark.parametrize(
    "content",
    [
        SINGLES.format(70, 72, 75, 71, 73, 79),
        "Player 1,Player 2,Score\nOtter,Marten,70-72\nMarten,Stoat,75-71\nStoat,Otter,73-79\n",
    ],
)
def test_scores_that_look_like_strokes_are_asked_about(content):
    assert games(answered(content, "The lowest")) == ["Otter > Marten", "Marten < Stoat", "Stoat > Otter"]


@pytest.mark.parametrize("scores", [(21, 19, 18, 21, 22, 20), (3, 1, 0, 2, 5, 4), (120, 35, 60, 140, 90, 85)])
def test_races_and_open_scores_are_not(scores):
    assert results(SINGLES.format(*scores))[0] == f"Otter > Marten {scores[0]}-{scores[1]}"


@pytest.mark.parametrize("header", ["home_team,away_team,home_score,away_score", "Хозяева,Гости,Счёт 1,Счёт 2"])
def test_nor_are_a_home_and_an_away_teams(header):
    content = f"{header}\nOtters,Martens,70,72\nMartens,Stoats,75,71\nStoats,Otters,73,79\n"
    assert results(content) == ["Otters < Martens 70-72", "Martens > Stoats 75-71", "Stoats < Otters 73-79"]


def test_the_menu_that_is_asked_for_offers_the_lowest_with_no_hint_and_keeps_teams():
    content = "Team 1,Team 2,Score 1,Score 2\nOtter & Vole,Marten & Stoat,0,26\nOtter & Stoat,Marten & Vole,19,7\n"
    assert games(answered(content, "Lowest wins", ask_reading=True)) == [
        "Otter+Vole > Marten+Stoat",
        "Otter+Stoat < Marten+Vole",
    ]


def test_the_menu_offers_the_lowest_total_beside_its_parts():
    content = (
        "Date,Player,h1,h2,h3,f9,b9,Total\n2025-03-01,Otter,5,4,4,41,45,86\n2025-03-01,Marten,4,6,5,47,44,91\n"
        "2025-03-08,Otter,3,5,6,46,48,94\n2025-03-08,Marten,6,3,3,40,42,82\n"
    )
    assert games(answered(content, "Lowest wins: Total")) == ["Otter > Marten", "Marten > Otter"]
    assert not any("team" in each.value for each in asked(content).choices)


def test_games_won_lost_and_drawn_are_a_score():
    content = "Player 1,Player 2,Result\nOtter,Marten,2-1-0\nStoat,Vole,1-1-1\nOtter,Stoat,0-2-0\n"
    assert results(content) == ["Otter > Marten 2-1", "Stoat = Vole 1-1", "Otter < Stoat 0-2"]


@pytest.mark.parametrize("content", LISTS)
def test_scores_listed_in_one_cell(content):
    assert games(answered(content, "Highest wins")) == ["Marten > Otter > Stoat", "Otter > Vole > Stoat"]
    assert games(answered(content, "Lowest wins")) == ["Stoat > Otter > Marten", "Stoat > Vole > Otter"]
    assert not any("Otter 50" in ENGLISH(each.label) for each in asked(content).choices)
    event = answered(content, "Highest wins", league=True).events[0]
    assert {each.player.name: each.place for each in event.finishes} == {"Marten": 1, "Otter": 2, "Stoat": 3}


@pytest.mark.parametrize("scores", ["1,2", "1,2,3,4"])
def test_lists_of_unequal_length_make_a_bad_row(scores):
    sheet = read(LISTS[2] + f'Azul,"Otter,Vole,Stoat","{scores}"\n', columns="-,players,listed_score")
    assert (len(sheet.matches), [*problems(sheet)]) == (2, [4])


def test_numbered_players_in_finishing_order_are_no_scores():
    content = 'Night,Order\nA,"Bot 2, Bot 1, Bot 3"\nB,"Bot 3, Bot 2, Bot 1"\n'
    assert games(answered(content, "Places"))[0] == "Bot 2 > Bot 1 > Bot 3"


def test_the_number_of_a_hand_is_no_player():
    content = "Hand,Otter,Marten,Stoat\n1,10,0,75\n2,0,14,3\n3,7,30,0\n"
    assert games(answered(content, "Lowest wins"))[0] == "Marten > Otter > Stoat"


def test_a_row_of_a_data_frames_blanks_is_no_result():
    content = "Date,Player 1,Score 1,Player 2,Score 2\nstart,NaN,NaN,NaN,NaN\n2025-03-01,Otter,3,Marten,11\n"
    assert results(content) == ["Otter < Marten 3-11"]


def test_a_count_of_sets_is_not_offered_as_one_more_set():
    content = "Otter,Marten,2:1,25:20 22:25 15:9\nStoat,Otter,0:2,18:25 20:25\nMarten,Stoat,2:0,25:11 25:23\n"
    offered = [ENGLISH(each.label) for each in asked(content).choices]
    assert offered[0] == "Otter beat Marten 2-1"
