from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.scoring.league.event import Finish
from bot.scoring.league.typed import write_finishers
from tests.support.leagues import read_finishers


def test_mentions_and_guests_with_extras():
    assert read_finishers("<@1> k3 w120, <@!2> K1 r2 a1 e1 d2 x4 c55.5, Guest Name") == [
        ("<@1>", Finish(1, knockouts=3, winnings=120)),
        ("<@2>", Finish(2, knockouts=1, rebuys=2, addons=1, reentries=1, round=2, bullets=4, spent=55.5)),
        ("Guest Name", Finish(3)),
    ]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("<@1><@2> <@3> Big Otter", {"<@1>": 1, "<@2>": 2, "<@3>": 3, "Big Otter": 4}),
        ("@Otter @Marten", {"Otter": 1, "Marten": 2}),
        ("A, B k1 = C=D; E,", {"A": 1, "B": 2, "C": 2, "D": 2, "E": 5}),
        ("A\r\n\r\nB\n= C", {"A": 1, "B": 2, "C": 2}),
        ("1. A 2) B, 2. C, 9. D, E", {"A": 1, "B": 2, "C": 2, "D": 9, "E": 10}),
        ('R2, "Agent K9", «Рысь, мл.», Player 7', {"R2": 1, "Agent K9": 2, "Рысь, мл.": 3, "Player 7": 4}),
        ("1st Big Otter 2nd: <@2> 4th Heron", {"Big Otter": 1, "<@2>": 2, "Heron": 4}),
        ("1.Otter 2:Marten 5)Heron, «2.0»", {"Otter": 1, "Marten": 2, "Heron": 5, "2.0": 6}),
        ("🥇 <@1> 🥈<@2> 🥈 Heron", {"<@1>": 1, "<@2>": 2, "Heron": 2}),
        ("- <@1> - w120\n- Otter — k1\n• Sea - Lion", {"<@1>": 1, "Otter": 2, "Sea - Lion": 3}),
        ("<@1> > Otter → ^_^", {"<@1>": 1, "Otter": 2, "^_^": 3}),
        ('Otter "Ace" Smith k2, Marten', {'Otter "Ace" Smith': 1, "Marten": 2}),
        ("A w50,B k1,C", {"A": 1, "B": 2, "C": 3}),
    ],
)
def test_order_ties_and_names(text, places):
    assert {name: finish.place for name, finish in read_finishers(text)} == places


def test_a_russian_keyboard_and_a_decimal_comma():
    assert read_finishers("Рысь к2 р1 w12,50, Otter w$5") == [
        ("Рысь", Finish(1, knockouts=2, rebuys=1, winnings=12.5)),
        ("Otter", Finish(2, winnings=5)),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "Name the players"),
        ("A k1 k2", "repeats"),
        ("A r1.5", "whole number"),
        ("A r-1", "whole number"),
        ("A w1,2000", "plainly"),
        ("<@1> q3", "not an extra"),
        ("<@1> k 3", "not an extra"),
        ("A, " * 3000, "as a sheet"),
    ],
)
def test_slips_are_named(text, cause):
    with pytest.raises(UserError, match=cause):
        read_finishers(text)


names = st.text('abkwst12 ,=.Я"«»->🥇', min_size=1, max_size=8).map(lambda name: " ".join(name.split())).filter(bool)
finishes = st.builds(
    Finish, st.integers(1, 50), st.integers(0, 9), winnings=st.integers(0, 10**6).map(lambda cents: cents / 100)
)


@given(st.lists(st.tuples(names, finishes), min_size=1, max_size=5))
def test_what_is_written_reads_back(finishers):
    finishers.append(("Winner", Finish(1)))
    assert read_finishers(write_finishers(finishers)) == finishers


@given(st.text('<@>12 kw,.=;"\n-', max_size=30))
def test_any_text_is_read_or_refused(text):
    with suppress(UserError):
        assert all(name for name, _finish in read_finishers(text))
