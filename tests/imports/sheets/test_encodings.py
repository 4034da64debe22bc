from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.i18n import ENGLISH
from tests.imports.sheets.reading import read, results, told

RUSSIAN = ["Рысь", "Ёж", "Пётр", "Сокол", "Иван", "Яна"]
ANY_NAMES = [*RUSSIAN, "Otter", "José", "Zoë", "Müller", "x™", "€uro", "★Star", "🦊", "王伟"]


def two_rows(header, first, second):
    return f"{header}\r\n{first};{second};3:1\r\n{second};{first};2:0\r\n", [
        f"{first} > {second} 3-1",
        f"{second} > {first} 2-0",
    ]


@pytest.mark.parametrize(
    ("header", "names", "encoding"),
    [
        ("Игрок 1;Игрок 2;Счёт", [*RUSSIAN, "Otter", "Marten"], "cp1251"),
        ("player1;player2;score", RUSSIAN, "cp1251"),
        ("player1;player2;score", ["José", "Müller", "Zoë"], "cp1252"),
    ],
)
def test_two_rows_are_enough_to_tell_the_encoding(header, names, encoding):
    for pair in permutations(names, 2):
        text, expected = two_rows(header, *pair)
        assert results(text.encode(encoding)) == expected


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.permutations(ANY_NAMES), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]))
def test_unicode_is_never_a_guess(names, encoding):
    text, expected = two_rows("player1;player2;score", *names[:2])
    sheet = read(text.encode(encoding))
    assert (list(map(told, sheet.matches)), sheet.encoding_caveat()) == (expected, None)


def test_the_only_accent_can_be_on_the_last_of_many_lines():
    text = "winner,loser,note\n" + f"Otter,Marten,{'x' * 100}\n" * 3000 + "José,Otter,"
    assert results(text)[-1] == "José > Otter"


@pytest.mark.parametrize("title", ["", "BM league\n", "MZ club\n"])
def test_a_plain_sheet_is_no_guess_even_if_it_starts_like_a_binary_file(title):
    sheet = read(f"{title}winner,loser\nOtter,Marten\n")
    assert (told(sheet.matches[0]), sheet.encoding_caveat()) == ("Otter > Marten", None)


@pytest.mark.parametrize(("name", "encoding"), [("Уж", "cp1251"), ("Пётр", "cp1251"), ("Åge", "cp1252")])
@pytest.mark.parametrize("rows", [1, 60])
def test_one_name_that_fits_either_code_page_is_right_or_comes_with_the_remedy(name, encoding, rows):
    data = ("date,winner,loser\n" + f"2025-03-05,{name},Otter\n" * rows).encode(encoding)
    sheet = read(data)
    caveat = ENGLISH(sheet.encoding_caveat())
    assert told(sheet.matches[0]) == f"{name} > Otter" or f"--encoding {encoding}" in caveat
    named = read(data, encoding=encoding)
    assert (told(named.matches[0]), named.encoding_caveat()) == (f"{name} > Otter", None)


def test_bad_rows_come_with_the_caveat():
    with pytest.raises(UserError, match=r"(?s)Line 2.*cp1251, is a guess.*--encoding cp1252"):
        results("Игрок 1;Игрок 2;Счёт\nРысь;Ёж;3-х".encode("cp1251"))


def test_naming_the_encoding():
    data = "winner,loser\nРысь,Ёж".encode("koi8-r")
    assert results(data, encoding="koi8-r") == ["Рысь > Ёж"]
    with pytest.raises(UserError, match=r"not text in utf-8.*--encoding"):
        read(data, encoding="utf-8")
    for name in ("klingon", "zip"):
        with pytest.raises(UserError, match="is not an encoding"):
            read(data, encoding=name)
