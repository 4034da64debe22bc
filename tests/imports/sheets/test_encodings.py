from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.i18n import ENGLISH
from tests.imports.sheets.reading import asked, read, results, told

RUSSIAN = ["Рысь", "Ёж", "Пётр", "Сокол", "Иван", "Яна"]
ANY_NAMES = [*RUSSIAN, "Otter", "José", "Zoë", "Müller", "x™", "€uro", "★Star", "🦊", "王伟"]


def two_rows(header, first, second):
    return f"{header}\r\n{first};{second};3:1\r\n{second};{first};2:0\r\n", [
        f"{first} > {second} 3-1",
        f"{second} > {first} 2-0",
    ]


def test_a_russian_header_bears_the_guess_out():
    for pair in permutations([*RUSSIAN, "Otter", "Marten"], 2):
        text, expected = two_rows("Игрок 1;Игрок 2;Счёт", *pair)
        assert results(text.encode("cp1251")) == expected


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.permutations(ANY_NAMES), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]))
def test_unicode_is_never_a_guess(names, encoding):
    text, expected = two_rows("player1;player2;score", *names[:2])
    assert results(text.encode(encoding)) == expected


def test_the_only_accent_can_be_on_the_last_of_many_lines():
    text = "winner,loser,note\n" + f"Otter,Marten,{'x' * 100}\n" * 3000 + "José,Otter,"
    assert results(text)[-1] == "José > Otter"


@pytest.mark.parametrize("title", ["", "BM league\n", "MZ club\n"])
def test_a_plain_sheet_is_no_guess_even_if_it_starts_like_a_binary_file(title):
    sheet = read(f"{title}winner,loser\nOtter,Marten\n")
    assert told(sheet.matches[0]) == "Otter > Marten"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Уж", "cp1251"),
        ("Пётр", "cp1251"),
        ("Åge", "cp1252"),
        ("José", "cp1252"),
        ("Łukasz", "cp1250"),
        ("Çağrı", "cp1254"),
        ("Zoë", "mac-roman"),
        ("Рысь", "cp866"),
        ("Рысь", "koi8-r"),
    ],
)
@pytest.mark.parametrize("rows", [1, 60])
def test_a_new_name_that_depends_on_the_guess_is_a_question(name, encoding, rows):
    data = ("date,winner,loser\n" + f"2025-03-05,{name},Otter\n" * rows).encode(encoding)
    question = asked(data)
    [right] = [choice for choice in question.choices if ENGLISH(choice.label) == name]
    assert right.option == f"--encoding {encoding}"
    assert results(data, answers={question.key: right.value}) == [f"{name} > Otter"] * rows
    assert results(data, encoding=encoding) == [f"{name} > Otter"] * rows


def test_the_names_shown_tell_the_code_pages_apart():
    data = "winner,loser\nJosé,Müller\nZoë,René\nŁukasz,Otter".encode("cp1250")
    labels = [ENGLISH(choice.label) for choice in asked(data).choices]
    assert len(set(labels)) == len(labels)
    assert sum("Łukasz" in label for label in labels) == 1


def test_a_known_name_bears_the_guess_out():
    text, expected = two_rows("player1;player2;score", "Сокол", "Иван")
    assert results(text.encode("cp1251"), known_names=frozenset({"иван"})) == expected
    assert asked(text.encode("cp1251"), known_names=frozenset({"otter"})).key.endswith(":encoding")


def test_a_note_that_is_not_read_is_not_asked_about():
    assert results("winner,loser,note\nOtter,Marten,très bien".encode("cp1252")) == ["Otter > Marten"]


@pytest.mark.parametrize(
    "text", ["Победитель;Проигравший\nOtter;Marten", "date;winner;loser\n5 марта 2025;Otter;Marten"]
)
def test_a_header_or_a_row_that_is_garbled_is_asked_about_before_it_is_refused(text):
    data = text.encode("koi8-r")
    assert results(data, answers={asked(data).key: "koi8-r"}) == ["Otter > Marten"]


def test_an_answer_has_no_say_over_unicode():
    text = "winner,loser\nJosé,Otter"
    assert results(text, answers={asked(text.encode("cp1252")).key: "cp1251"}) == ["José > Otter"]


def test_naming_the_encoding():
    data = "winner,loser\nРысь,Ёж".encode("koi8-r")
    assert results(data, encoding="koi8-r") == ["Рысь > Ёж"]
    with pytest.raises(UserError, match=r"not text in utf-8.*--encoding"):
        read(data, encoding="utf-8")
    for name in ("klingon", "zip"):
        with pytest.raises(UserError, match="is not an encoding"):
            read(data, encoding=name)
