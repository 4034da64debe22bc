"""Sheets whose first row, or whose highest score, would mislead."""

import pytest

from bot.i18n import ENGLISH, Translator
from tests.imports.sheets.reading import answered, asked, read, results, told

ROWS = "Otter,Marten,10,12\nMarten,Stoat,15,11\nStoat,Otter,13,13\n"
LOWEST = ["Otter > Marten", "Marten < Stoat", "Stoat = Otter"]


def labels(content):
    return [ENGLISH(each.label) for each in asked(content).choices]


@pytest.mark.parametrize(
    "content",
    [
        "Player 1,Player 2,Score 1 (seconds),Score 2 (seconds)\n" + ROWS,
        "Игрок 1,Игрок 2,Очки 1 (штраф),Очки 2 (штраф)\n" + ROWS,
        "Spieler 1,Spieler 2,Punkte 1 (Fehler),Punkte 2 (Fehler)\n" + ROWS,
        "Minigolf 2025,,,\nPlayer 1,Player 2,Score 1,Score 2\n" + ROWS,
        "Player 1,Player 2,Score 1,Score 2,Par\n" + ROWS.replace("\n", ",72\n"),
        "Player 1,Player 2,Score 1,Score 2,Sport\n" + ROWS.replace("\n", ",Disc golf\n"),
    ],
)
def test_two_sides_are_asked_about_where_the_sheet_hints_that_less_is_better(content):
    assert [told(each) for each in answered(content, "The lowest").matches] == LOWEST
    assert told(answered(content, "The highest").matches[0]) == "Otter < Marten 10-12"


@pytest.mark.parametrize(
    "content",
    [
        "Player 1,Player 2,Score 1 (full time),Score 2 (full time)\n" + ROWS,
        "Player 1,Player 2,Score 1,Score 2,Time,Errors\n" + ROWS.replace("\n", ",18:30,4\n"),
        "Player 1,Player 2,Score 1,Score 2\n" + ROWS + "Golf,Otter,1,2\n" * 4,
    ],
)
def test_the_same_words_elsewhere_raise_no_question(content):
    assert results(content)[0] == "Otter < Marten 10-12"


def test_seats_and_a_leagues_points_are_asked_about_too():
    seats = "Course,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nHill,Otter,75,Marten,70,Stoat,72\n"
    assert told(answered(seats, "The lowest").matches[0]) == "Marten > Stoat > Otter"
    points = "Date,Player,Points (penalty)\n2025-03-05,Otter,9\n2025-03-05,Marten,2\n"
    [event] = answered(points, "The lowest", league=True).events
    assert {each.player.name: each.place for each in event.finishes} == {"Marten": 1, "Otter": 2}


def test_the_menu_offers_the_lowest_under_unknown_headers():
    sheet = answered("Player 1,Player 2,Putts 1,Putts 2\n" + ROWS, "Lowest wins")
    assert [told(each) for each in sheet.matches] == ["Otter > Marten", "Marten < Stoat", "Stoat = Otter"]


def test_no_column_is_offered_as_the_winners_against_the_scores():
    assert labels("Otter,5,Marten,3\nOtter,2,Stoat,5\nMarten,5,Otter,1\nStoat,5,Marten,4\n") == [
        "Otter beat Marten 5-3",
        "None of these",
    ]


def test_choices_with_one_first_result_show_where_they_part():
    offered = labels("Otter,1510,Marten,1490\nStoat,1400,Otter,1520\nMarten,1480,Stoat,1420\n")
    assert "Otter beat Marten; line 2: Stoat beat Otter" in offered
    assert "Otter beat Marten 1510-1490; line 2: Otter beat Stoat 1520-1400" in offered


def test_a_crosstable_may_give_the_colour_before_each_result():
    table = ",Otter,Marten,Stoat\nOtter,x,wl,bd\nMarten,bw,x,ww\nStoat,wd,bl,x\n"
    assert results(table) == ["Otter < Marten", "Otter = Stoat", "Marten > Stoat"]


def test_roles_are_plain_words_in_discord_and_option_names_in_a_terminal():
    columns = read("Home,Away,FTHG,FTAG\nOtter,Marten,3,1\n").describe_columns()
    assert "Home → player1, Away → player2, FTHG → score1" in ENGLISH(columns)
    assert "Home → игрок 1, Away → игрок 2, FTHG → счёт 1" in Translator("ru", markdown=True)(columns)


def test_equal_numbers_of_a_match_and_a_game_are_no_sign_of_a_draw():
    sheet = "Match number,Game number,Winner,Loser\n1,1,Otter,Marten\n1,2,Otter,Stoat\n1,2,Stoat,Marten\n"
    assert results(sheet) == ["Otter > Marten", "Otter > Stoat", "Stoat > Marten"]


def test_a_list_of_teams_is_not_offered_as_a_finishing_order():
    sheet = "Night|Sides\nBang|Otter,Marten;Stoat,Vole\nCoup|Otter,Vole;Stoat,Marten\nBang|Vole,Marten;Stoat,Otter\n"
    assert not any("order" in each.value for each in asked(sheet, separator="|").choices)


def test_fixtures_that_are_all_ticked_as_unplayed_are_not_offered_as_draws():
    rows = "Otter,0,0,Marten,no\nStoat,0,0,Vole,no\nOtter,0,0,Vole,no\n"
    sheet = read("Home,Home goals,Away goals,Away,Finished\n" + rows)
    assert (sheet.matches, sheet.unplayed) == ([], [2, 3, 4])
