"""Tables that stand side by side under a repeated header."""

import pytest

from bot.errors import UserError
from tests.imports.sheets.reading import answered, asked, games, read, results

ROUNDS = """White,Black,Result,,White,Black,Result
Otter,Marten,1-0,,Otter,Stoat,½-½
Stoat,Heron,0-1,,Heron,Marten,0-1
Vole,Mink,1-0
"""
DOWN = ["Otter > Marten", "Stoat < Heron", "Vole > Mink", "Otter = Stoat", "Heron < Marten"]


def test_one_table_after_another():
    sheet = answered(ROUNDS, "Yes, one table after")
    assert games(sheet) == DOWN
    assert [match.line for match in sheet.matches] == [2, 3, 4, 2, 3]


def test_row_by_row():
    expected = ["Otter > Marten", "Otter = Stoat", "Stoat < Heron", "Heron < Marten", "Vole > Mink"]
    assert games(answered(ROUNDS, "Yes, played row by row")) == expected


def test_a_row_may_be_one_match_after_all():
    content = "Winner,Loser,Winner,Loser\nOtter,Marten,Stoat,Heron"
    assert games(answered(content, "No, a row is one match")) == ["Otter+Stoat > Marten+Heron"]
    assert results(content, columns="winner,loser,winner,loser") == ["Otter+Stoat > Marten+Heron"]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Winner,Loser,Date,Winner,Loser\n2025-03-05,Otter,Marten,2025-03-06,Vole,Mink\n,Stoat,Heron,,Otter,Vole",
        "Date,Winner,Loser,Winner,Loser\n2025-03-05,Otter,Marten,Stoat,Heron\n2025-03-06,,,,\n,Vole,Mink,Otter,Vole",
    ],
)
def test_each_match_has_the_date_of_its_own_table_or_row(content):
    assert len(asked(content).choices) == 2
    sheet = answered(content, "Yes")
    assert games(sheet) == ["Otter > Marten", "Stoat > Heron", "Vole > Mink", "Otter > Vole"]
    assert [match.played.day for match in sheet.matches] == [5, 5, 6, 6]


def test_the_columns_option_then_names_those_of_one_table():
    answers = {asked(ROUNDS).key: "down"}
    assert results(ROUNDS, answers=answers, columns="white,black,result") == DOWN


def test_no_match_takes_the_map_of_its_neighbour():
    sheet = answered("Winner,Loser,Map,Winner,Loser,Map\nOtter,Marten,Dunes,Stoat,Heron,Reef", "Yes")
    assert (sheet.size, sheet.picks) == (2, {})


def test_the_limit_of_rows_counts_every_table():
    with pytest.raises(UserError):
        read(ROUNDS, answers={asked(ROUNDS).key: "down"}, max_rows=4)


def test_the_seats_of_a_lobby_are_no_tables():
    content = "Player,Score,Player,Score,Player,Score,Player,Score\nOtter,9,Marten,7,Stoat,5,Heron,3"
    assert results(content) == ["Otter > Marten > Stoat > Heron"]
