import csv

import pytest

from tests.support.cli import ladderkeep
from tests.support.pokercraft import Deal, export

SPOT = ("--stage", "final", "--buy-in", 10, "--stacks", "1500 520", "--blinds", "50/100", "--hands", "AsAh 2s2d")


@pytest.mark.parametrize("words", [["AsAh", "2s2d"], ["as", "ah", "2♠", "2♦"], ["AsAh", "vs", "2s2d"], ["AsAh 2s2d"]])
def test_equity(words):
    out = ladderkeep("poker", "equity", *words).out
    assert "82.22%" in out
    assert "Exact, over all 1,712,304 deals" in out


@pytest.mark.parametrize("words", [["KK, QQ"], ["KK,", "QQ"]])
def test_equity_against_a_range(words):
    document = ladderkeep("poker", "equity", "AsAh", *words, "--board", "Kd 7h 4c 2s 9d", "--json").json()
    assert [(player["combos"], player["equity"]) for player in document["players"]] == [(1, 6 / 9), (9, 3 / 9)]


def test_icm():
    arguments = ("poker", "icm", "--stacks", "7,500 2,500", "--payouts", "70/30")
    assert ladderkeep(*arguments).out.splitlines()[2].split() == ["7,500", "75.0%", "60.00", "75.00", "60.00"]
    assert [share["icm"] for share in ladderkeep(*arguments, "--json").json()] == pytest.approx([60, 40])


def test_ev_by_both_methods():
    assert "EV: +10.934" in ladderkeep("poker", "ev", *SPOT).out
    theirs = ladderkeep("poker", "ev", *SPOT, "--method", "expected-stack", "--json").json()
    assert theirs["after"]["bounty"] == pytest.approx(7.62, abs=0.005)


def test_analyze_prints_the_documented_json(tmp_path):
    deal = Deal({"sb": 9000, "Hero": 1000, "btn": 8000}, {"Hero": "As Ah", "btn": "2s 2d"})
    (tmp_path / "a.txt").write_text(deal.shove("btn").fold("sb").call("Hero").text(7) + "Poker Hand #RC1: Omaha\n")
    document = ladderkeep("poker", "analyze", tmp_path / "a.txt", "--json").json()
    [hand] = document["hands"]
    assert [hand[key] for key in ("id", "stage", "start", "end", "adjusted")] == ["BR7", "final", 1000, 2070, True]
    assert hand["expected_end"] == pytest.approx(0.822167 * 2070, abs=0.01)
    assert hand["ev"] == pytest.approx(hand["icm_ev"] + hand["future_bounty_ev"] + hand["bounty_ev"])
    assert [entry["kind"] for entry in document["skipped"]] == ["format", "missing"]
    assert [tournament["id"] for tournament in document["tournaments"]] == ["700"]


def test_analyze_a_folder_into_a_graph_and_a_sheet(tmp_path):
    for name, data in zip(("hands.zip", "summaries.zip"), export(60), strict=True):
        (tmp_path / name).write_bytes(data)
    out = ladderkeep("poker", "analyze", tmp_path, "--png", tmp_path / "a.png", "--csv", tmp_path / "a.csv").out
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert f"{len(rows)} hands" in out
    assert (rows[0]["start"], rows[0]["tournament"], rows[0]["estimate"]) == ("1000", "#1", "True")
    assert all(words in out for words in ("Real ROI", "Luck in envelopes", "Biggest hands", "are estimates"))
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["equity", "AsKh", "AsQd"], "As (A♠) is used twice"),
        (["icm", "--stacks", "100x50", "--payouts", "10x9"], "too large for exact ICM"),
        (["ev", *SPOT, "--envelope", "-1"], "mean envelope"),
        (["ev", *SPOT, "--payouts", "1x10"], "at most 9 prizes"),
        (["analyze", "no-such.zip"], "No such file"),
        (["analyze", __file__, "--field", "5"], "10 to 18"),
    ],
)
def test_bad_input_is_one_message(arguments, message):
    run = ladderkeep("poker", *arguments)
    assert (run.code, run.out) == (1, "")
    assert message in run.err


def test_a_script_is_told_how_to_write_stacks_that_read_two_ways():
    arguments = ("poker", "icm", "--stacks", "12 500 8 200", "--payouts", "100", "--json")
    assert "--stacks '12500, 8200'" in ladderkeep(*arguments).err
    assert [share["stack"] for share in ladderkeep(*arguments, "--stacks", "12500, 8200").json()] == [12500, 8200]
