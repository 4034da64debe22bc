"""What a sheet does not settle by itself is asked, and never assumed or dropped."""

import json

import pytest

from bot.i18n import ENGLISH
from tests.imports.sheets.reading import answered, asked, problems, read, results, told

CARDS = "game,player,score\n1,Otter,40\n1,Marten,0\n1,Heron,15"


def games(sheet):
    assert problems(sheet) == {}
    events = [" ".join(f"{each.place}.{each.player.name}" for each in event.finishes) for event in sheet.events]
    return events or [told(match) for match in sheet.matches]


def days(sheet):
    assert problems(sheet) == {}
    return [row.played and str(row.played) for row in (*sheet.matches, *sheet.events)]


def menu(content, **options):
    return [ENGLISH(choice.label) for choice in asked(content, **options).choices]


def test_a_bare_score_does_not_say_who_won():
    assert [ENGLISH(choice.detail) for choice in asked(CARDS).choices] == [
        "1. Otter, 2. Heron, 3. Marten",
        "1. Marten, 2. Heron, 3. Otter",
    ]
    assert games(answered(CARDS, "The lowest")) == ["Marten > Heron > Otter"]
    assert games(answered(CARDS, "The lowest", league=True)) == ["1.Marten 2.Heron 3.Otter"]
    assert games(answered(CARDS, "The highest")) == ["Otter > Heron > Marten"]


def test_the_header_or_the_option_may_say_it():
    assert results(CARDS.replace("score", "goals")) == ["Otter > Heron > Marten"]
    assert results(CARDS, columns="match,player,score") == ["Otter > Heron > Marten"]
    assert results(CARDS.replace("score", "strokes")) == ["Marten > Heron > Otter"]


def test_named_winners_show_that_the_lowest_wins():
    rows = "".join(f"\n{n},Otter,7{n},Marten\n{n},Marten,6{n},Marten\n{n},Heron,8{n},Marten" for n in range(3))
    assert results(f"game,player,score,winner{rows}") == ["Marten > Otter > Heron"] * 3


def test_seats_that_always_start_with_the_lowest_are_asked_about():
    content = "player1,score1,player2,score2,player3,score3\nOtter,68,Marten,70,Heron,75\nHeron,69,Otter,71,Marten,72"
    assert games(answered(content, "The lowest")) == ["Otter > Marten > Heron", "Heron > Otter > Marten"]


@pytest.mark.parametrize("league", [False, True])
def test_large_numbers_under_players_are_no_places(league):
    sheet = answered("Date,Otter,Marten,Heron\n2024-03-01,94,119,88", "Lowest wins", league=league)
    assert games(sheet) == ["1.Heron 2.Otter 3.Marten" if league else "Heron > Otter > Marten"]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Timestamp", ["2020-10-26_22-24-26", "20201027_0905"], ["2020-10-26 22:24:26", "2020-10-27 09:05:00"]),
        ("Year,Month,Day", ["2024,3,5", ",,7", ",4,1"], ["2024-03-05", "2024-03-07", "2024-04-01"]),
        ("День,Месяц,Год", ["5,марта,2024", "1,апреля,2024"], ["2024-03-05", "2024-04-01"]),
        ("Year,Date", ["2024,5 March", "2025,Jan 2"], ["2024-03-05", "2025-01-02"]),
        ("Year,Date", ["2023,2024-03-05", "2023,2024-03-06"], ["2024-03-05", "2024-03-06"]),
        ("Began,Ended", ["2024-03-05,2024-03-06", "2024-03-07,2024-03-09"], ["2024-03-05", "2024-03-07"]),
        ("Date of the game", ["45721", "45722"], ["2025-03-05", "2025-03-06"]),
    ],
)
def test_dates_are_found(header, cells, expected):
    assert days(read(f"{header},Winner,Loser" + "".join(f"\n{cell},Otter,Marten" for cell in cells))) == expected


def test_dates_that_cannot_be_read_are_given_up_only_by_choice():
    content = "Date,Winner,Loser\n5 March,Otter,Marten\n6 March,Heron,Otter\n7 March,Heron,Marten"
    assert days(answered(content, "Yes, without")) == [None] * 3
    assert list(problems(answered(content, "No, show"))) == [2, 3, 4]


def test_dates_that_are_given_up_still_tell_events_apart():
    content = "date,player,place\n5 March,Otter,2\n5 March,Heron,1\n6 March,Stoat,2\n6 March,Marten,1"
    assert games(answered(content, "Yes, without", league=True)) == ["1.Heron 2.Otter", "1.Marten 2.Stoat"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Otter,2 Heron,1 Heron,2 Otter,1", ["Heron > Otter", "Otter > Heron"]),
        ("Otter,1 Heron,2 Stoat,1 Otter,2 Heron,3", ["Otter > Heron", "Stoat > Otter > Heron"]),
        ("Otter,1 Heron,2 Mink,3 Stoat,1 Marten,2", ["Otter > Heron > Mink", "Stoat > Marten"]),
    ],
)
def test_one_game_played_twice_in_a_day(rows, expected):
    content = "date,game,player,place" + "".join(f"\n2024-03-01,Catan,{row}" for row in rows.split())
    assert games(answered(content, "Yes, separate")) == expected
    assert len(answered(content, "Yes, separate", league=True).events) == 2


def test_a_repeated_row_is_no_second_game():
    assert problems(read("game,player,place\n1,Otter,1\n1,Heron,2\n1,Heron,2")) == {4: "Heron is in this result twice."}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Leave", "1.Otter 2.Heron"),
        ("They share", "1.Otter 2.Heron 3.Mink 3.Stoat"),
        ("Last if", "1.Otter 2.Heron 3.Mink"),
    ],
)
def test_winnings_without_a_place(answer, expected):
    content = "player,place,winnings\nOtter,1,60\nMink,,10\nHeron,2,30\nStoat,,"
    assert games(answered(content, answer, league=True)) == [expected]
    assert list(problems(answered(content, "Show", league=True))) == [3, 5]


@pytest.mark.parametrize(
    "rows",
    [
        ["1,Otter,1800,W3,D2", "2,Heron,1700,B---,D1", "3,Mink,1600,L1,U"],
        ["1,Otter,1800,3w1,2b½", "2,Heron,1700,-1,1w½", "3,Mink,1600,1b0,-0"],
        ["7,Otter,1800,+2,=5", "5,Heron,1700,,=7", "2,Mink,1600,-7,"],
    ],
)
def test_a_swiss_crosstable(rows):
    sheet = read("\n".join(["No,Name,Rating,R1,R2", *rows]))
    assert games(sheet) in (["Otter > Mink", "Otter = Heron"], ["Mink < Otter", "Heron = Otter"])


def test_both_rows_of_a_swiss_game_must_agree():
    rows = ["Otter,W2,W3,W4", "Heron,L1,W4,W3", "Mink,W4,L1,L2", "Stoat,L3,L2,W1"]
    assert list(problems(read("\n".join(["Name,R1,R2,R3", *rows])))) == [2, 5]


def test_fixtures_are_no_draws():
    rows = ["Otter,Heron,2-1", "Heron,Mink,0-0", "Mink,Otter,0-0", "Heron,Otter,0-0"]
    assert games(answered("\n".join(["Home,Away,Score", *rows]), "No, leave")) == ["Otter > Heron 2-1"]
    assert results("Home,Away,Score,Played\nHeron,Mink,0-0,no\nOtter,Heron,2-1,yes") == ["Otter > Heron 2-1"]


@pytest.mark.parametrize(
    "record",
    [
        {"results": [{"name": "Heron", "place": 2}, {"name": "Otter", "place": 1}]},
        {"places": {"Heron": 2, "Otter": 1}},
        {"players": ["Heron", "Otter"], "goals": [0, 3]},
    ],
)
def test_a_record_that_holds_its_players(record):
    sheet = read(json.dumps([{"date": "2024-03-01"} | record] * 2))
    assert (games(sheet), days(sheet)) == (["Otter > Heron"] * 2, ["2024-03-01"] * 2)


def test_records_with_unknown_keys_get_the_menu():
    records = [{"hjemme": a, "borte": b, "sluttet": "3-1"} for a, b in [["Otter", "Heron"], ["Heron", "Mink"]]]
    assert menu(json.dumps(records))[0] == "Otter beat Heron 3-1"


def test_the_menu_has_no_score_that_the_named_winners_refute():
    rows = ["Otter,Heron,13,21,Heron", "Heron,Mink,21,23,Heron", "Mink,Otter,21,10,Mink", "Otter,Mink,21,9,Mink"]
    assert menu("\n".join(rows)) == ["Heron beat Otter", "Otter beat Heron", "None of these"]


def test_teams_are_not_taken_for_their_members_unasked():
    content = "match,team,result,riot name\n1,Reds,W,Otter\n1,Reds,W,Mink\n1,Blues,L,Heron\n1,Blues,L,Stoat"
    sheet = answered(content, "Otter & Mink beat")
    assert games(sheet) == ["Otter+Mink > Heron+Stoat"]


def test_noughts_and_crosses():
    assert results("Player 1,Player 2,Result\nOtter,Mink,X\nOtter,Mink,O\nOtter,Mink,D") == [
        "Otter > Mink",
        "Otter < Mink",
        "Otter = Mink",
    ]


def test_headers_that_only_mention_players_lead_the_menu():
    rows = ["PlayerX,PlayerO,Winner,How", "Otter,Mink,Mink,time", "Heron,Stoat,Heron,mate", "Vole,Wren,Wren,time"]
    assert menu("\n".join(rows))[0] == "Mink beat Otter"
