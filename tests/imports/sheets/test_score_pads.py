"""Sheets that name players in their headers, add up a score, list sittings, or leave something out."""

import json
from datetime import date

import pytest

from bot.i18n import ENGLISH
from tests.imports.sheets.reading import answered, asked, games, problems, read


def labels(question):
    return [ENGLISH(each.label) for each in question.choices]


@pytest.mark.parametrize("form", ["{name}{word}", "{name} {word}", "{word}_{name}", "{name}'s {word}"])
def test_a_header_may_join_a_name_to_a_score(form):
    header = ",".join(form.format(name=n, word=w) for n in ("Otter", "Marten", "Victor") for w in ("Deck", "Score"))
    content = f"{header}\nElves,5,Goblins,9,Slivers,7\nGoblins,8,,,Elves,3\nSlivers,1,Elves,2,Goblins,6\n"
    assert labels(asked(content)) == [
        "1. Marten, 2. Victor, 3. Otter",
        "1. Otter, 2. Victor, 3. Marten",
        "None of these",
    ]
    sheet = answered(content, "1. Marten")
    assert games(sheet) == ["Marten > Victor > Otter", "Otter > Victor", "Victor > Marten > Otter"]


def test_places_go_before_points_and_absence_is_no_result():
    content = (
        "Otter Place,Otter Points,Marten Place,Marten Points,Vole7 Place,Vole7 Points\n"
        "3,9,1,2,5,4\nDNP,DNP,2,8,1,3\n1,1,4,7,DNR,DNR\n"
    )
    assert games(answered(content, "1. Marten")) == ["Marten > Otter > Vole7", "Vole7 > Marten", "Otter > Marten"]


def test_a_side_with_a_column_of_names_is_no_player():
    content = "Sun,Moon,Sun Score,Moon Score\nOtter,Marten,3,1\nMarten,Stoat,0,2\nStoat,Otter,4,5\n"
    assert games(answered(content, "Otter beat Marten")) == [
        "Otter > Marten 3-1",
        "Marten < Stoat 0-2",
        "Stoat < Otter 4-5",
    ]


def test_the_sum_of_a_score_pad_is_offered_and_its_parts_are_not():
    content = (
        "no,player,wood,clay,wool,ore,\n"
        "1,Otter,9,2,3,4,18\n1,Marten,5,8,7,2,22\n1,Stoat,7,3,4,6,20\n"
        "2,Otter,4,9,9,8,30\n2,Marten,8,2,2,3,15\n2,Stoat,6,4,5,9,24\n"
    )
    assert labels(asked(content))[0] == "1. Marten, 2. Stoat, 3. Otter"
    assert not any(each.startswith("1. Otter, 2. Marten") for each in labels(asked(content)))
    assert games(answered(content, "1. Marten")) == ["Marten > Stoat > Otter", "Otter > Stoat > Marten"]


LEDGER = "player,buy_in,net\nOtter,20,-20\nMarten,20,15\nStoat,20,-15\nOtter,30,50\nMarten,30,-30\nVole,20,0\n"


def test_the_sittings_of_a_cash_game_are_added_up():
    [event] = answered(LEDGER, "Yes, add", league=True).events
    assert [(each.place, each.player.name, each.spent) for each in event.finishes] == [
        (1, "Otter", 50),
        (2, "Vole", 20),
        (3, "Marten", 50),
        (3, "Stoat", 20),
    ]


def test_rows_that_are_not_added_up_are_bad():
    assert problems(answered(LEDGER, "No", league=True)).keys() == {5, 6}


def test_nights_that_a_column_tells_apart_are_not_added_up():
    content = "week,player,net\n1,Otter,5\n1,Marten,-5\n2,Otter,-9\n2,Stoat,6\n2,Marten,3\n"
    for sheet in (content, "event," + content.replace("\n", "\nSpring,").removesuffix("Spring,")):
        assert [each.finishes[0].player.name for each in read(sheet, league=True).events] == ["Otter", "Stoat"]


def test_a_diary_that_does_not_name_its_keeper_is_not_taken_unasked():
    content = "partner,opponent 1,opponent 2,result\nOtter,Marten,Stoat,W\nOtter,Vole,Stoat,L\nVole,Marten,Otter,W\n"
    assert not any("Otter beat Marten & Stoat" in each for each in labels(asked(content)))


def test_a_figure_called_team_is_no_teammate():
    content = "player,opponent,result,team\nOtter,Marten,W,7\nMarten,Stoat,L,8\nStoat,Otter,W,6\n"
    assert games(read(content)) == ["Otter > Marten", "Marten < Stoat", "Stoat > Otter"]


def history(*days):
    return "date,winner,loser\n" + "".join(f"{day},Otter,Marten\n" for day in days)


@pytest.mark.parametrize("nought", ["01/01/1900", "30/12/1899", "1970-01-01 01:00"])
def test_a_placeholder_among_modern_dates_is_a_bad_row(nought):
    sheet = read(history("25/03/2025", "26/03/2025", nought, "27/03/2025", "28/03/2025"))
    assert problems(sheet) == {4: f"“{nought}” stands for an unknown date. Write the real one."}


def test_a_sheet_of_placeholders_can_come_in_without_dates():
    sheet = answered(history(*["01/01/1900"] * 4), "Yes, without dates")
    assert [each.played for each in sheet.matches] == [None] * 4


def test_the_same_day_in_an_old_history_is_a_date():
    sheet = read(history("1898-05-04", "1900-01-01", "2025-03-05"))
    assert [each.played for each in sheet.matches] == [date(1898, 5, 4), date(1900, 1, 1), date(2025, 3, 5)]


@pytest.mark.parametrize("header", ["Otter,Marten,Stoat", "Otter Score,Marten Score,Stoat Score"])
def test_a_winner_beside_a_column_for_each_player_breaks_ties(header):
    content = f"{header},Winner\n80,95,70,Marten\n90,60,90,Stoat\n77,66,55,Otter\n"
    assert labels(asked(content)) == ["1. Marten, 2. Otter, 3. Stoat", "None of these"]
    sheet = answered(content, "1. Marten")
    assert games(sheet) == ["Marten > Otter > Stoat", "Stoat > Otter > Marten", "Otter > Marten > Stoat"]


def test_other_scores_of_a_row_are_no_players():
    content = "Otter Score,Marten Score,Otter Net Score,Average Score\n80,90,-10,85\n70,60,10,65\n66,88,-22,77\n"
    assert games(answered(content, "Marten beat Otter")) == ["Marten > Otter", "Otter > Marten", "Marten > Otter"]


def test_a_pair_in_a_finishing_order_is_a_team_if_each_also_plays_alone():
    content = "1st,2nd,3rd\nOtter,Marten,Stoat\nVole,Salt & Pepper,\nOtter/Vole,Marten/Stoat,\n"
    assert games(read(content)) == ["Otter > Marten > Stoat", "Vole > Salt & Pepper", "Otter+Vole > Marten+Stoat"]


def test_a_list_of_teams_may_stand_beside_a_list_of_ranks():
    content = (
        "game|lineup|ranks\nAvalon|Otter,Vole;Marten,Stoat|0;1\nCoup|Stoat;Otter;Vole|0;1;1\n"
        "Bang|Otter,Stoat;Marten,Vole;Mink|1;0;1\n"
    )
    assert games(answered(content, "Otter & Vole beat Marten & Stoat", separator="|")) == [
        "Otter+Vole > Marten+Stoat",
        "Stoat > Otter = Vole",
        "Marten+Vole > Otter+Stoat = Mink",
    ]


@pytest.mark.parametrize(
    ("header", "year"), [("ts", 2025), ("endedAt", 2025), ("start_time", 2025), ("game_id", None), ("replay", None)]
)
def test_unix_times_are_dates_where_the_header_speaks_of_time(header, year):
    sheet = read(f"winner,loser,{header}\nOtter,Marten,1741176000000\nMarten,Stoat,1741262400000\n")
    assert [each.played and each.played.year for each in sheet.matches] == [year, year]


def test_a_large_figure_beside_places_is_no_player():
    content = "Track,CC,Otter,Marten\nBeach,150,2,1\nCastle,200,1,4\nDesert,150,3,2\n"
    assert games(answered(content, "Marten beat Otter")) == ["Marten > Otter", "Otter > Marten", "Marten > Otter"]


def test_a_data_frames_empty_cells_may_run_past_the_header():
    assert games(read("winner,loser\nOtter,Marten,NA,NA\nStoat,Otter\n")) == ["Otter > Marten", "Stoat > Otter"]


def test_a_record_may_nest_more_than_its_players_and_name_its_game():
    def game(*names, **about):
        return {"gameName": "Azul", **about, "players": [{"name": n, "place": at} for at, n in enumerate(names, 1)]}

    records = [game("Otter", "Marten", "Stoat", expansions=["Mosaic"]), game("Vole", "Otter", setup={"side": "grey"})]
    assert games(read(json.dumps(records))) == ["Otter > Marten > Stoat", "Vole > Otter"]


@pytest.mark.parametrize("form", ["[{}|{}]", "['{}', '{}']", '["{}","{}"]', "[{}; {}]"])
def test_a_list_in_brackets_is_a_team(form):
    content = f"winner\tloser\n{form.format('Otter', 'Vole')}\t{form.format('Marten', 'Stoat')}\n[Mink]\t[Otter]\n"
    assert games(read(content, separator="tab")) == ["Otter+Vole > Marten+Stoat", "Mink > Otter"]


def test_names_between_bars_are_asked_about_but_a_sponsors_tag_is_not():
    teams = "winner,loser\nOtter|Vole|Mink,Marten|Stoat|Hare\n"
    assert games(answered(teams, "A team", separator=",")) == ["Otter+Vole+Mink > Marten+Stoat+Hare"]
    tagged = "winner,loser\nRiver | Otter,Pine | Marten\n"
    assert games(read(tagged, separator=",")) == ["River | Otter > Pine | Marten"]
