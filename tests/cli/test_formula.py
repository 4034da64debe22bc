import pytest

from tests.support.cli import ladderkeep


def test_points_by_place_as_json():
    document = ladderkeep("formula", "[100, 85, 70][f]", "--players", 4, "--json").json()
    assert [row["points"] for row in document["places"]] == [100, 85, 70, 0]
    assert [row["error"] is not None for row in document["places"]] == [False, False, False, True]
    assert "`f < 4 ? … : 0`" in document["warnings"][0]


def test_a_table_with_its_warnings():
    lines = ladderkeep("formula", "-b / f", "--players", 3, "--buy-in", 10).out.splitlines()
    assert [line.split() for line in lines[3:6]] == [["1", "−10"], ["2", "−5"], ["3", "−3.33"]]
    assert lines[-1].startswith("Warning: With 2 players, place 2 earns more")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["f = 1"], "as in `f == 1 ? 10 : 0`.\nf = 1\n  ^\n"),
        (["1", "--players", 0], "from 1 to 1,000 players"),
        (["1", "--buy-in", -5], "Buy-in"),
    ],
)
def test_bad_input_is_one_message(arguments, message):
    run = ladderkeep("formula", *arguments, "--json")
    assert (run.code, run.out) == (1, "")
    assert message in run.err


@pytest.mark.parametrize(("points", "doubtful"), [("1,500, 1,200, 900", "1,500"), ("10, 7,5, 5 else 1", "7,5")])
def test_a_comma_that_may_be_inside_a_number_is_not_read_as_two_places(points, doubtful):
    reason, listed, caret = ladderkeep("formula", points).err.splitlines()
    assert "one number or two" in reason
    assert listed[caret.index("^") : len(caret)] == doubtful
