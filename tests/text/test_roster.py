from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.text.roster import read_roster


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("<@1> <@!2><@3>", [[1], [2], [3]]),
        ("Night Heron, <@1> = Рысь; Ёж,", [["Night Heron"], [1, "Рысь"], ["Ёж"]]),
        ("@Night Heron @Otter", [["Night Heron"], ["Otter"]]),
        ("1. Otter\n2) <@1>\n3. 50 Cent", [["Otter"], [1], ["50 Cent"]]),
        ("1. <@1> 2. <@2>", [[1], [2]]),
    ],
)
def test_lists_as_people_type_them(text, groups):
    assert read_roster(text) == groups


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<@1> <@&2>", "a role"),
        ("Otter @everyone", "a role"),
        ("<@1> <#2>", "cannot read “<#2>”"),
        ("<@1> <@99999999999999999999>", "cannot read"),
        ("= Otter", "marks a tie"),
        ("Otter ==  Marten", "marks a tie"),
        ("Otter =", "marks a tie"),
        (" , ", "Name the players"),
        ("x" * 65, "too long for a name"),
        ("a," * 2001, "at most 4000"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(text)


ENTRIES = st.integers(1, 2**63 - 1) | st.from_regex(r"[a-zё]{1,8}( [a-z]{1,8})?", fullmatch=True)


@given(st.lists(st.lists(ENTRIES, min_size=1, max_size=3), min_size=1, max_size=8))
def test_a_written_roster_reads_back(groups):
    text = ", ".join(" = ".join(f"<@{each}>" if isinstance(each, int) else each for each in group) for group in groups)
    assert read_roster(text) == groups


@given(st.text("<@&!#>12a ,=\n.", max_size=20))
def test_any_text_gives_no_empty_group(text):
    with suppress(UserError):
        assert all(read_roster(text))
