import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.text.score import WalkoverError, parse_score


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
        ("½-½", "0.5-0.5", 0, (0.5, 0.5)),
        ("1/2-1/2", "0.5-0.5", 0, (0.5, 0.5)),
        ("2½:1½", "2.5-1.5", 1, (2.5, 1.5)),
        ("1,5:2,5", "1.5-2.5", -1, (1.5, 2.5)),
        ("9,-7,8,5", "11-9 7-11 11-8 11-5", 1, (40, 33)),
        ("-10, -0, 12, -9", "10-12 0-11 14-12 9-11", -1, (33, 46)),
        ("3:1 (9, -7, 8, 5)", "11-9 7-11 11-8 11-5", 1, (40, 33)),
        ("6/4 6/3", "6-4 6-3", 1, (12, 7)),
        ("7/6(7-5), 6/3", "7-6(7-5) 6-3", 1, (13, 9)),
        ("6-4/6-3", "6-4 6-3", 1, (12, 7)),
        ("2:1 (6:4, 3:6, 6:2)", "6-4 3-6 6-2", 1, (15, 12)),
        ("2:0 (7:6(4) 6:2)", "7-6(4) 6-2", 1, (13, 8)),
        ("4:2 (0:1, 0:1, 4:0)", "4-2", 1, (4, 2)),
        ("3:2 ОТ", "3-2", 1, (3, 2)),
        ("6-4 3-6 [10-8]", "6-4 3-6 [10-8]", 1, (10, 10)),
        ("6-4 3-6 (10-8)", "6-4 3-6 [10-8]", 1, (10, 10)),
        ("6/4 6/7(3) [8/10]", "6-4 6-7(3) [8-10]", -1, (12, 12)),
        ("6-4 7-6 [7-5]", "6-4 7-6(7-5)", 1, (13, 10)),
        ("[10-8]", "10-8", 1, (10, 8)),
        ("6-4 2-1 ret.", "6-4 2-1 ret.", 1, (8, 5)),
        ("4:6, 1:0 (отказ)", "4-6 1-0 ret.", 0, (5, 6)),
        ("RET", "ret.", 0, (0, 0)),
        ("6-4 1-0 DQ", "6-4 1-0 DQ", 1, (7, 4)),
        # As earlier versions stored them.
        ("6-4 3-6(10-8)", "6-4 3-6(10-8)", 0, (9, 10)),
        ("2-1 6-4 3-6 6-2", "2-1 6-4 3-6 6-2", 1, (17, 13)),
        ("1-0(6-4)", "1-0(6-4)", 1, (1, 0)),
    ],
)
def test_scores_as_people_type_them(text, written, lead, totals):
    score = parse_score(text)
    assert (str(score), score.lead, score.totals) == (written, lead, totals)
    assert parse_score(written) == score


@pytest.mark.parametrize(
    ("text", "lead"),
    [
        *((text, 0) for text in ["w/o", "W.O.", "walkover", "DQ", "0-0 dq", "3:0 (тех. поражение)", "неявка", "FF"]),
        *((text, 1) for text in ["+ -", "+:-", "+/-"]),
        *((text, -1) for text in ["- +", "-:+"]),
    ],
)
def test_a_walkover_has_no_score(text, lead):
    with pytest.raises(WalkoverError, match="moves no rating") as raised:
        parse_score(text)
    assert pickle.loads(pickle.dumps(raised.value)).lead == lead


def test_either_side_may_have_retired():
    assert [parse_score("6-4 2-1 ret.").allows(lead) for lead in (1, 0, -1)] == [True, False, True]
    assert str(parse_score("6-4 3-6 [5-2] ret").flipped()) == "4-6 6-3 [2-5] ret."


@pytest.mark.parametrize(
    "text",
    [
        *["", "3", "3-", "3-1-2", "-3-1", "three-one", "3-1 won", "6-46-3", "1-0 " * 26],
        *["3,1", "6 4 6 3", "1/2", "2:0 (6:4, 3:6, 6:2)", "secret", "14/03/2026"],
    ],
)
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


@given(st.text("0123456789-:–(),. x/[]½", max_size=14))
def test_any_text_is_refused_or_reads_back(text):
    with suppress(UserError):
        assert parse_score(str(parse_score(text))) == parse_score(text)
