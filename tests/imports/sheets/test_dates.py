from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features.imports.sheets import DateOrder
from tests.imports.sheets.reading import problems, read


def dated(*cells, **options):
    return read("date,winner,loser\n" + "".join(f'"{cell}",Otter,Marten\n' for cell in cells), **options)


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-05",
        "2025/3/5",
        "2025.03.05",
        "20250305",
        "5 March 2025",
        "March 5th, 2025",
        "05-Mar-25",
        "5 марта 2025 г.",
        "ср, 5 мар. 2025",
        "2025-03-05 00:00:00",
        "Wed Mar 05 2025 00:00:00 GMT+0100 (Central European Standard Time)",
    ],
)
@pytest.mark.parametrize("order", [None, DateOrder.DMY])
def test_spellings(cell, order):
    assert dated(cell, dates=order).matches[0].played == date(2025, 3, 5)


@pytest.mark.parametrize(
    "cell", ["2025-03-05T19:30:00+01:00", "Wed Mar 05 2025 19:30:00 GMT+0100", "2025-03-05 18:30Z"]
)
def test_offsets(cell):
    assert dated(cell).matches[0].played == datetime(2025, 3, 5, 18, 30, tzinfo=UTC)


def test_a_time_column_orders_a_day_but_a_duration_does_not():
    content = "date,time,winner,loser\n2025-03-04,{},A,B\n2025-03-05,{},A,B\n2025-03-05,{},A,B"
    assert [match.line for match in read(content.format("9:00", "7:30 PM", "18:00")).matches] == [2, 4, 3]
    assert [match.line for match in read(content.format("45:10", "19:30", "18:00")).matches] == [2, 3, 4]


def test_dates_that_could_be_either_are_not_guessed():
    with pytest.raises(UserError, match=r"“01/02/2024” on line 3.*--dates"):
        dated("01/01/2024", "01/02/2024")
    assert dated("01/02/2024", dates=DateOrder.DMY).matches[0].played == date(2024, 2, 1)
    assert dated("01/02/2024", dates=DateOrder.MDY).matches[0].played == date(2024, 1, 2)


def test_rows_that_disagree_about_the_order():
    with pytest.raises(UserError, match=r"Line 2 has the day first, and line 3 .*--dates"):
        dated("13/02/2024", "02/14/2024")
    assert list(problems(dated("13/02/2024", "02/14/2024", dates=DateOrder.DMY))) == [3]


@pytest.mark.parametrize(
    "cell", ["05.03.2025", "05 / 03 / 2025", "5/3-2025", "05.03 2025", "05,03,2025", "０５／０３／２０２５"]
)
def test_no_spelling_or_language_settles_the_order(cell):
    with pytest.raises(UserError, match="--dates"):
        read(f"Дата;Победитель;Проигравший\n{cell};Рысь;Ёж")


@pytest.mark.parametrize("cell", ["05.03.2025", "05 / 03 / 2025", "５／３／２０２５"])
def test_the_option_settles_it(cell):
    assert dated(cell, dates=DateOrder.DMY).matches[0].played == date(2025, 3, 5)


def test_two_digit_years_that_may_come_first():
    cells = "25-03-05", "25-03-12", "25-04-02"
    with pytest.raises(UserError, match="“25-03-05” may have the year first"):
        dated(*cells)
    assert dated(*cells, dates=DateOrder.DMY).matches[0].played == date(2002, 4, 25)


@pytest.mark.parametrize("cell", ["45721", "45721.8125"])
def test_a_spreadsheets_day_count_is_named_as_such(cell):
    assert "Format the column as dates" in problems(dated(cell))[2]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.dates(date(1990, 1, 1), date(2030, 1, 1)), max_size=5),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%Y", "%Y-%m-%d", "%d %b %Y"]),
)
def test_one_row_settles_the_order_for_all(days, spelling):
    days = [*days, date(2024, 1, 31)]
    assert [match.played for match in dated(*(day.strftime(spelling) for day in days)).matches] == sorted(days)


@pytest.mark.parametrize("cell", ["soon", "5 March", "2025", "2025-02-30", "31/31/2025", "9" * 40, "19:30"])
def test_no_date(cell):
    assert "is not a date" in problems(dated(cell))[2]


def test_an_empty_cell_repeats_the_date_above():
    sheet = read("date,winner,loser\n,A,B\n2025-03-05,A,B\n,A,B\n2025-03-06,,\n,A,B")
    assert [match.played.day for match in sheet.matches] == [5, 5, 5, 6]


@pytest.mark.parametrize(
    ("days", "lines", "newest_first"),
    [((7, 6, 6, 5), [5, 4, 3, 2], True), ((5, 7, 7, 6, 8), [2, 5, 3, 4, 6], False), ((5, 5), [2, 3], False)],
)
def test_playing_order(days, lines, newest_first):
    sheet = dated(*(f"2025-03-0{day}" for day in days))
    assert ([match.line for match in sheet.matches], sheet.newest_first) == (lines, newest_first)


def test_match_numbers_show_an_undated_sheet_to_be_newest_first():
    assert [match.line for match in read("game,winner,loser\n3,A,B\n2,A,B\n1,A,B").matches] == [4, 3, 2]
