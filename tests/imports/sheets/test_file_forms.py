import io
import zipfile
from contextlib import suppress
from datetime import date, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.files import uploads
from tests.imports.sheets.reading import CLUBS, asked, read, results, told, workbook

CLEAN = (CLUBS / "singles-clean.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("\n", ",,\n"),
        "sep=;\nSpring, 2025;;;;\n;;;;\n" + CLEAN.replace(",", ";"),
        CLEAN + CLEAN.splitlines()[0],
        CLEAN.replace("Otter", "Otter\0"),
        uploads.zipped("club.csv", CLEAN.encode()),
    ],
    ids=range(10),
)
def test_ways_to_save_one_sheet(content):
    assert results(content) == results(CLEAN)
    assert results(content)[0] == "Рысь > Night Heron 3-1"


@pytest.mark.parametrize(("separator", "given"), [(":", ":"), ("\t", "tab"), ("\t", "\\t"), (" ", "space")])
def test_naming_the_separator(separator, given):
    assert results("winner_loser\nO,tter_Mar;ten".replace("_", separator), separator=given) == ["O,tter > Mar;ten"]
    with pytest.raises(UserError, match="cannot be a separator"):
        read(CLEAN, separator=given + "x")


def test_a_workbook():
    data = workbook(
        Notes=[["Welcome"]],
        Spring=[
            [],
            [None, "Date", "Player 1", "Player 2", "Score"],
            [None, date(2025, 3, 5), "Otter", 1337, time(3, 1)],
            [None, date(2025, 3, 6), "Otter", "Ёж", timedelta(hours=25, minutes=23)],
        ],
        Summer=[["winner", "loser"], ["Ёж", "Otter"]],
    )
    question = asked(data)
    assert [choice.option for choice in question.choices] == ["--sheet Spring", "--sheet Summer"]
    sheet = read(data, answers={question.key: "Spring"})
    assert [(match.line, match.played.day, told(match)) for match in sheet.matches] == [
        (3, 5, "Otter > 1337 3-1"),
        (4, 6, "Otter > Ёж 25-23"),
    ]
    assert sheet.tab == "Spring"
    assert results(data, sheet="summer") == ["Ёж > Otter"]
    with pytest.raises(UserError, match="no tab “Autumn”"):
        read(data, sheet="Autumn")


def archive(**members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(f"{name}.csv", content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x" * (1 << 20) + "x", "larger than 1 MB"),
        (archive(big="x" * (3 << 20)), "unpacks to more than 2 MB"),
        (archive(one=CLEAN, two=CLEAN), "exactly one file"),
        ("winner,loser\n" + "A,B\n" * 101, "more than 100 rows"),
        (workbook(Long=[["A", "B"]] * 102), "more than 100 rows"),
        ("winner,loser\nA,B" + "," * 500, "Line 2 has more than 500 columns"),
        ("winner,loser,note\nA,B," + "x" * 10_001, "Line 2 has a cell of more than 10,000"),
        ('winner,loser\nA,B\n"A,B\nB,A\n', "Line 3 has a stray quotation mark"),
        (workbook(Cut=[["winner", "loser"]])[:-200], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    ],
    ids=range(10),
)
def test_refusals(monkeypatch, content, message):
    monkeypatch.setattr(uploads, "MAX_FILE_MB", 1)
    monkeypatch.setattr(uploads, "MAX_UNPACKED_MB", 2)
    with pytest.raises(UserError, match=message):
        read(content, max_rows=100)


HEADERS = ["date,home,away,score,winner", "date,time,match,player,place", "1st,2nd,3rd,date", "name,rating,matches"]
CELLS = st.sampled_from(["A", "B", "1", "2", "3-1", "", "2025-03-05", "1/13/25", "½", "²", "'", '"']) | st.text(
    max_size=6
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(HEADERS), st.lists(st.lists(CELLS, max_size=6), max_size=5))
def test_any_cells_give_sound_matches_or_a_message(header, rows):
    with suppress(UserError):
        for match in read("\n".join([header, *map(",".join, rows)])).matches:
            keys = [player.key for side in match.sides for player in side.players]
            assert len(set(keys)) == len(keys) >= 2
            assert min(side.place for side in match.sides) == 1
