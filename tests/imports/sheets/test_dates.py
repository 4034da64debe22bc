from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.imports.sheets import DateOrder
from bot.i18n import ENGLISH
from bot.questions import OpenQuestionError
from tests.imports.sheets.reading import asked, problems, read


def dated(*cells, **options):
    return read(sheet_of(*cells), **options)


def sheet_of(*cells):
    return "date,winner,loser\n" + "".join(f'"{cell}",Otter,Marten\n' for cell in cells)


def offered(*cells):
    return {choice.option: ENGLISH(choice.detail) for choice in asked(sheet_of(*cells)).choices}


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
        "5 березня 2025 р.",
        "Mittwoch, 5. März 2025",
        "5 de marzo de 2025",
        "quarta-feira, 5 de março de 2025",
        "mercredi 5 mars 2025",
        "2025-03-05 (Wed)",
        "45721",
        "2025-03-05 00:00:00",
        "Wed Mar 05 2025 00:00:00 GMT+0100 (Central European Standard Time)",
    ],
)
@pytest.mark.parametrize("order", [None, DateOrder.DMY])
def test_spellings(cell, order):
    assert dated(cell, dates=order).matches[0].played == date(2025, 3, 5)


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-05T19:30:00+01:00",
        "Wed Mar 05 2025 19:30:00 GMT+0100",
        "2025-03-05 18:30Z",
        "2025-03-05 18:30 UTC",
        "2025-03-05 10:30:00 -0800 PST",
        "1741199400",
        "1741199400000",
    ],
)
def test_offsets(cell):
    assert dated(cell).matches[0].played == datetime(2025, 3, 5, 18, 30, tzinfo=UTC)


def test_a_time_column_orders_a_day_but_a_duration_does_not():
    content = "date,time,winner,loser\n2025-03-04,{},A,B\n2025-03-05,{},A,B\n2025-03-05,{},A,B"
    assert [match.line for match in read(content.format("9:00", "7:30 PM", "18:00")).matches] == [2, 4, 3]
    assert [match.line for match in read(content.format("45:10", "19:30", "18:00")).matches] == [2, 3, 4]


def test_dates_that_could_be_either_are_not_guessed():
    question = asked(sheet_of("01/01/2024", "01/02/2024"))
    assert "“01/02/2024” on line 3" in ENGLISH(question.text)
    assert [choice.option for choice in question.choices] == ["--dates dmy", "--dates mdy"]
    assert dated("01/02/2024", answers={question.key: "mdy"}).matches[0].played == date(2024, 1, 2)
    assert dated("01/02/2024", dates=DateOrder.DMY).matches[0].played == date(2024, 2, 1)
    assert dated("01/02/2024", dates=DateOrder.MDY).matches[0].played == date(2024, 1, 2)


def test_rows_that_disagree_about_the_order():
    choices = offered("13/02/2024", "02/14/2024")
    assert "line 3 has no date" in choices["--dates dmy"]
    assert "no date" in choices["--dates mdy"]
    assert list(problems(dated("13/02/2024", "02/14/2024", dates=DateOrder.DMY))) == [3]


@pytest.mark.parametrize(
    "cell", ["05.03.2025", "05 / 03 / 2025", "5/3-2025", "05.03 2025", "05,03,2025", "０５／０３／２０２５"]
)
def test_no_spelling_or_language_settles_the_order(cell):
    assert asked(f"Дата;Победитель;Проигравший\n{cell};Рысь;Ёж").key.endswith(":dates")


@pytest.mark.parametrize("cell", ["05.03.2025", "05 / 03 / 2025", "５／３／２０２５"])
def test_the_option_settles_it(cell):
    assert dated(cell, dates=DateOrder.DMY).matches[0].played == date(2025, 3, 5)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["26-03-05"], date(2026, 3, 5)),
        (["24-03-05", "25-03-05"], date(2024, 3, 5)),
        (["25-03-05", "25-03-12", "25-04-02"], date(2025, 3, 5)),
        (["25.03.05", "25.03.12", "25.04.02"], date(2025, 3, 5)),
        (["20.07.16", "22.11.17", "23.06.17"], date(2020, 7, 16)),
        (["240328", "240329", "240415"], date(2024, 3, 28)),
    ],
)
def test_two_digit_years_that_may_come_first(cells, first):
    assert {"--dates dmy", "--dates ymd"} <= offered(*cells).keys()
    assert dated(*cells, dates=DateOrder.YMD).matches[0].played == first


def test_a_short_year_is_last_where_the_rows_show_it():
    assert dated("05.03.25", "12.03.25", "19.03.25", "26.03.25").matches[0].played == date(2025, 3, 5)
    assert dated("3/5/25", "3/19/25").matches[0].played == date(2025, 3, 5)
    assert dated("25-03-05", "25-04-02", dates=DateOrder.DMY).matches[0].played == date(2002, 4, 25)


@pytest.mark.parametrize(
    "cells",
    [
        ["01/05/2024", "01/12/2024", "02/02/2024", "02/09/2024", "16/02/2024"],
        ["01/03/2024", "02/03/2024", "03/03/2024", "03/14/2024", "05/03/2024"],
    ],
)
def test_one_row_does_not_settle_the_order_against_the_others(cells):
    assert [*offered(*cells)] == ["--dates dmy", "--dates mdy"]


def test_one_row_settles_the_order_where_the_others_agree():
    assert dated("05/01/2024", "12/01/2024", "19/01/2024", "02/02/2024").matches[0].played == date(2024, 1, 5)


def test_a_spreadsheets_day_count_has_the_time_as_its_fraction():
    assert str(dated("45721.8125").matches[0].played) == "2025-03-05 19:30:00"


@pytest.mark.parametrize("zone", ["PST", "PM PST", "(PST)", "PST+8"])
def test_a_zone_name_makes_a_bad_row(zone):
    assert "time zone “PST” is not understood" in problems(dated("2025-03-04", f"2025-03-05 7:30 {zone}"))[3]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.dates(date(2001, 1, 1), date(2028, 1, 1)),
    st.lists(st.integers(0, 90), min_size=1, max_size=8),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y-%m-%d", "%y/%m/%d", "%y%m%d", "%d%m%y"]),
    st.booleans(),
)
def test_dates_are_right_or_asked_about(start, offsets, spelling, newest_first):
    days = sorted(start + timedelta(days=offset) for offset in offsets)
    cells = [day.strftime(spelling) for day in (days[::-1] if newest_first else days)]
    try:
        sheet = dated(*cells)
    except OpenQuestionError as doubt:
        sheet = dated(*cells, answers={doubt.question.key: "".join(filter(str.isalpha, spelling)).lower()})
    assert [match.played for match in sheet.matches] == days


@pytest.mark.parametrize(
    "cell", ["soon", "5 March", "2025", "2025-02-30", "2025-13-01", "999999", "31/31/2025", "9" * 40, "19:30"]
)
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
