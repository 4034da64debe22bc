"""Sheets that resemble another kind, and must be read as what they are or refused."""

import pytest

from bot.features.imports.sheets import SheetOptions, read_league_sheet
from bot.questions import OpenQuestionError
from tests.imports.sheets.reading import answered, problems, read, results, told


@pytest.mark.parametrize("tallies", ["W,L", "Won,Lost"])
def test_a_table_with_wins_and_losses_holds_ratings(tallies):
    sheet = read(f"Rank,Name,Elo,{tallies}\n1,Otter,1600,3,1\n2,Marten,1400,1,3")
    assert [(row.player.name, row.rating) for row in sheet.ratings] == [("Otter", 1600), ("Marten", 1400)]
    assert results(f"{tallies}\nOtter,Marten") == ["Otter > Marten"]


@pytest.mark.parametrize(
    "content",
    [
        "1,Otter,Marten,3,2\n2,Otter,Рысь,1,3\n3,Рысь,Marten,0,3",
        "Name,W,L\nOtter,3,1",
        "Player,Opponent,Won,Lost\nOtter,Marten,2,0",
    ],
)
def test_columns_that_do_not_show_two_sides(content):
    with pytest.raises(OpenQuestionError):
        read(content)


def test_a_score_follows_the_columns_but_a_chess_result_is_whites():
    assert results("Black,White,Score\nOtter,Marten,10-5") == ["Otter > Marten 10-5"]
    assert results("Black,White,Score\nOtter,Marten,1-0\nOtter,Marten,0-1") == ["Otter < Marten", "Otter > Marten"]


def test_sets_decide_a_match_and_points_do_not():
    assert results("Player 1,Player 2,Points 1,Points 2,Sets 1,Sets 2\nOtter,Ёж,25,30,2,1") == ["Otter > Ёж 2-1"]
    assert results("Player 1,Player 2,Points 1,Points 2\nOtter,Ёж,25,30") == ["Otter < Ёж 25-30"]


def test_pairs_under_a_header_for_singles():
    assert results("player1,player2,score\nOtter & Ёж,Marten & Рысь,3-1") == ["Otter+Ёж > Marten+Рысь 3-1"]


def test_a_few_doubles_among_singles():
    singles = "Otter,Marten\nЁж,Рысь\nOtter,Ёж\n"
    assert results(f"winner,loser\n{singles}Otter & Ёж,Marten & Рысь")[-1] == "Otter+Ёж > Marten+Рысь"
    assert results(f"winner,loser\n{singles}Salt & Pepper,R&D")[-1] == "Salt & Pepper > R&D"


def test_a_total_under_winners_and_losers():
    sheet = read("winner,loser\nTotal,Marten\nTotal,40")
    assert ([match.line for match in sheet.matches], sheet.remarks) == ([2], [3])


def test_a_member_called_bye():
    assert results("player1,player2,score,player1_id,player2_id\nBye,Otter,3-1,123456789012345678,") == [
        "Bye > Otter 3-1"
    ]


@pytest.mark.parametrize("cell", ["03-Jan", "03.янв", "Mar-00", "2025-01-03", "3/1/2025"])
def test_a_score_that_became_a_date(cell):
    assert "turned into a date" in problems(read(f"player1,player2,score\nOtter,Marten,{cell}"))[2]


@pytest.mark.parametrize("cell", ["n/a", "?", "#N/A"])
def test_unknown_winnings_are_not_zero(cell):
    content = f"event,player,place,winnings\nOpener,Otter,1,{cell}\nOpener,Marten,2,-"
    sheet = read_league_sheet(content.encode(), SheetOptions())
    assert sheet.events == []
    assert list(problems(sheet)) == [2]
    assert f"winnings is “{cell}”" in problems(sheet)[2]


def test_a_row_for_each_side_of_every_match():
    rows = "".join(f"Otter,Marten,{points}-5\nMarten,Otter,5-{points}\n" for points in (1, 1, 5, 7, 9))
    assert results(f"Player,Opponent,Score\n{rows}") == [
        *["Otter < Marten 1-5"] * 2,
        "Otter = Marten 5-5",
        "Otter > Marten 7-5",
        "Otter > Marten 9-5",
    ]
    but_one = f"Player,Opponent,Score\n{rows}Otter,Ёж,1-0"
    assert [len(answered(but_one, each).matches) for each in ("No, two matches", "Yes, one match")] == [11, 6]
    assert len(results(f"Home,Away,Score\n{rows}")) == 10


@pytest.mark.parametrize("header", ["winner,loser", "1st,2nd"])
@pytest.mark.parametrize("standings", ["Player,Wins", "Name,W,L", "Место,Игрок"])
def test_standings_under_a_sheet_of_names_are_not_results(header, standings):
    sheet = read(f"{header}\nOtter,Ёж\n\n{standings}\nOtter,1\nЁж,0\n\n{header}\nЁж,Otter")
    assert list(map(told, sheet.matches)) == ["Otter > Ёж", "Ёж > Otter"]
    assert problems(sheet) == dict.fromkeys([4, 5, 6], "This is part of a second table, which starts on line 4.")


def test_standings_under_a_title():
    sheet = read("winner,loser\nOtter,Ёж\n,\nSo far,\nPlayer,Wins\nOtter,1")
    assert (list(map(told, sheet.matches)), sorted(problems(sheet))) == (["Otter > Ёж"], [4, 5, 6])


def test_players_whose_names_are_also_headers():
    assert results("winner,loser\nNick,Elo\n\nNick,Red\nPlayer 1,Wins") == [
        "Nick > Elo",
        "Nick > Red",
        "Player 1 > Wins",
    ]
