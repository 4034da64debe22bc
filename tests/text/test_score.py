from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.text.score import parse_score


@pytest.mark.parametrize(
    ("text", "written", "lead", "totals"),
    [
        ("3-1", "3-1", 1, (3, 1)),
        ("3:1", "3-1", 1, (3, 1)),
        (" 1 – 3 ", "1-3", -1, (1, 3)),
        ("2.5-2.5", "2.5-2.5", 0, (2.5, 2.5)),
        ("6-4 3-6 7-6(5)", "6-4 3-6 7-6(5)", 1, (16, 16)),
        ("7-6 (7:5) 0-6 7-5", "7-6(7-5) 0-6 7-5", 1, (14, 17)),
        ("11:9, 9:11, 11:7", "11-9 9-11 11-7", 1, (31, 27)),
    ],
)
def test_scores_as_people_type_them(text, written, lead, totals):
    score = parse_score(text)
    assert (str(score), score.lead, score.totals) == (written, lead, totals)


@pytest.mark.parametrize("text", ["", "3", "3-", "3-1-2", "-3-1", "three-one", "3-1 won", "6-46-3", "1-0 " * 26])
def test_what_is_no_score(text):
    with pytest.raises(UserError, match="score"):
        parse_score(text)


def test_level_sets_are_a_draw_or_go_to_total_points():
    assert [parse_score("3-0 1-2").allows(lead) for lead in (1, 0, -1)] == [True, True, False]


@given(st.lists(st.tuples(st.integers(0, 10**9 - 1), st.integers(0, 99)), min_size=1, max_size=9))
def test_flipping_reads_from_the_other_side(sets):
    score = parse_score(", ".join(f"{a}:{b}" for a, b in sets))
    assert str(score.flipped()) == " ".join(f"{b}-{a}" for a, b in sets)
    assert score.flipped().lead == -score.lead


@given(st.text("0123456789-:–(),. x", max_size=14))
def test_any_text_is_refused_or_reads_back(text):
    with suppress(UserError):
        assert parse_score(str(parse_score(text))) == parse_score(text)
