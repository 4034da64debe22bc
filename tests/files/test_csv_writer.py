import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.csv_writer import guard, unguard, write_csv
from tests.imports.sheets.reading import read

RISKY = ["=1+1", "+7", "-x-", "@everyone", "007", "3-1", "1e5", "'=1+1", "＝1"]


def test_it_opens_in_excel_in_each_language():
    rows = [["Рысь", -1.5, 3, date(2025, 3, 5), None]]
    assert write_csv("abcde", rows) == "\ufeffa,b,c,d,e\r\nРысь,-1.5,3,2025-03-05,\r\n".encode()
    assert write_csv("abcde", rows, language="ru") == "\ufeffa;b;c;d;e\r\nРысь;-1,5;3;2025-03-05;\r\n".encode()


@pytest.mark.parametrize("name", RISKY)
def test_text_that_excel_would_change_is_guarded(name):
    assert list(csv.reader(io.StringIO(write_csv(["name"], [[name]]).decode())))[1] == [f"'{name}"]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", [*RISKY, "-", "'t Hooft", 'a,"b";c', "AC/DC", "Total", "# one"])
def test_names_come_back_unchanged(name, language):
    data = write_csv(["player1", "player2", "score1", "score2"], [[name, "Otter", 2.5, 1]], language=language)
    (match,) = read(data).matches
    assert (match.sides[0].players[0].name, str(match.score)) == (name, "2.5-1")


@settings(derandomize=True)
@given(st.text("'=+-@ 1a\t"))
def test_guarding_can_always_be_reversed(text):
    assert unguard(guard(text)) == text
