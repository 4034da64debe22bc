import json
import random
from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.scoring.poker import equity
from bot.scoring.poker import odds as odds_module
from bot.scoring.poker.cards import parse_cards, spell
from bot.scoring.poker.odds import odds
from bot.scoring.poker.ranges import parse_range, split_players
from bot.scoring.poker.runouts import rankings
from bot.scoring.poker.strength import places
from tests.support.pokercraft import DECK, strength

# Computed by brute force over eval7.
CASES = [json.loads(line) for line in (Path(__file__).parent / "cases/equity_cases.jsonl").read_text().splitlines()]


def brute_ranking(hands, board):
    strengths = [strength([*hand, *board]) for hand in hands]
    return tuple(sum(other > own for other in strengths) for own in strengths)


def cards(names):
    return parse_cards(" ".join(names))


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join([*case["hands"], case["board"]]))
def test_reference_cases(case):
    assert equity(case["hands"], case["board"]) == pytest.approx(case["equity"], abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_whole_rankings_match_dealing_every_board(seed):
    rng = random.Random(seed)
    players, known = (2 + seed % 8, 4) if seed < 9 else (3, 3)
    # Two suits make flushes common.
    dealt = rng.sample([card for card in DECK if card[1] in "sh"] if seed % 2 else DECK, 2 * players + known)
    hands, board = [dealt[known + 2 * seat :][:2] for seat in range(players)], dealt[:known]
    rest = combinations([card for card in DECK if card not in dealt], 5 - known)
    expected = Counter(brute_ranking(hands, [*board, *more]) for more in rest)
    assert rankings([cards(hand) for hand in hands], cards(board)) == expected


@pytest.mark.parametrize("ranks", ["A2345", "9TJQKA", "A234567", "27K8", "23456789TJQKA"])
def test_showdowns_rank_as_the_best_five_cards_do(ranks):
    rng = random.Random(ranks)
    for _deal in range(60):
        dealt = rng.sample([card for card in DECK if card[0] in ranks], 15)
        hands, board = [dealt[5 + 2 * seat :][:2] for seat in range(5)], dealt[:5]
        assert places([cards(hand) for hand in hands], cards(board)) == brute_ranking(hands, board)


@pytest.mark.parametrize("players", range(2, 10))
def test_every_preflop_board_is_counted_once(players):
    dealt = random.Random(players).sample(range(52), 2 * players)
    boards = rankings([tuple(dealt[2 * seat :][:2]) for seat in range(players)], ())
    assert sum(boards.values()) == comb(52 - 2 * players, 5)
    assert min(boards.values()) > 0


def test_wins_and_ties_are_told_apart():
    aces = odds(["AsAh", "2s2d"]).players[0]
    assert (aces.win, aces.tie) == pytest.approx((0.81948, 0.00537), abs=1e-5)


@pytest.mark.parametrize("typed", ["AsTh", "as th", "A♠10♥", "A♠️ T♥️", "[As 10h]", "AS,TH", " a s 10 h "])
def test_cards_as_people_type_them(typed):
    assert spell(parse_cards(typed)) == "AsTh"


@pytest.mark.parametrize(
    ("line", "sizes"),
    [
        ("AsKh QdQc", [1, 1]),
        ("as kh qd qc 10h 9h", [1, 1, 1]),
        ("AsKh, QdQc, 2c2d", [1, 1, 1]),
        ("A♠K♥ VS. Q♦Q♣", [1, 1]),
        ("AsKh против QQ", [1, 6]),
        ("AsKh QQ+, AKs", [1, 22]),
        ("AsKh vs QdQc, JdJc", [1, 2]),
        ("AsKh vs QdQc, JJ vs any", [1, 7, 1326]),
    ],
)
def test_a_line_is_split_into_players(line, sizes):
    assert [len(parse_range(player)) for player in split_players(line)] == sizes


@pytest.mark.parametrize(
    ("typed", "listed", "combos"),
    [
        ("QQ+", "QQ KK AA", 18),
        ("A5s-A2s", "A2s A3s A4s A5s", 16),
        ("A2s – A3s", "A2s A3s", 8),
        ("KTo+", "KTo KJo KQo", 36),
        ("ka", "AKs AKo", 16),
        ("77-99", "77 88 99", 18),
        ("109s-87s", "T9s 98s 87s", 12),
        ("AA, AA, AsAh", "AA", 6),
    ],
)
def test_range_notation(typed, listed, combos):
    assert parse_range(typed) == parse_range(listed)
    assert len(parse_range(typed)) == combos


def test_a_range_is_the_mean_of_the_hands_that_can_be_dealt():
    possible = ["KdKc", "KsKd", "KsKc", "AdKd", "AcKc"]
    result = odds(["AsKh", "KK, AKs"], "Ah 7d 2d")
    assert (result.exact, result.players[1].combos) == (True, 5)
    assert result.players[0].equity == pytest.approx(sum(equity(["AsKh", h], "Ah7d2d")[0] for h in possible) / 5)


def test_wide_ranges_are_sampled_and_say_so(monkeypatch):
    players = ["AsKs", "QQ+, AK", "JJ-99, KQs"]
    monkeypatch.setattr(odds_module, "MAX_EXACT_MATCH_UPS", 10**6)
    exact = odds(players, "Kd 9s 2s")
    assert exact.exact
    monkeypatch.setattr(odds_module, "MAX_EXACT_MATCH_UPS", 0)
    sampled = odds(players, "Kd 9s 2s")
    assert not sampled.exact
    assert [p.equity for p in sampled.players] == pytest.approx([p.equity for p in exact.players], abs=sampled.margin)


@pytest.mark.parametrize(
    ("hands", "board", "message"),
    [
        (["AsKh", "AsQd"], "", r"As \(A♠\) is used twice"),
        (["AsAs", "KdQd"], "", "As .* used twice"),
        (["AsKh", "QdQc"], "Qd 2c 3c", "Qd .* used twice"),
        (["AsKh"], "", "2 to 9 hands, not 1"),
        (["any"] * 10, "", "2 to 9 hands, not 10"),
        (["AsKhQd", "2c2d"], "", "two cards"),
        (["AsKh", "QdQc"], "2c 3c", "not 2"),
        (["AsKh", "QdQc"], "2c 3c 1x", "“1x” is not a card"),
        (["AsKx", "QdQc"], "", "neither a hand nor a range"),
        (["AsKh", "A5s-K2s"], "", "neither"),
        (["AsKh", "A5s-A2o"], "", "neither"),
        (["AsKh", "QQs"], "", "neither"),
        (["AsAh", "AA"], "Ad 2c 3c", "already dealt"),
        (["AA", "AA", "AA"], "", "hardly ever"),
        (["AsKh", "QQ," * 400], "", "too long"),
    ],
)
def test_refusals_name_the_cause(hands, board, message):
    with pytest.raises(UserError, match=message):
        equity(hands, board)


@given(st.text("AKQT9210shdco+-, v♠", max_size=14))
def test_any_line_gives_real_hands_or_a_message(line):
    try:
        hands = [hand for player in split_players(line) for hand in parse_range(player)]
    except UserError:
        return
    assert all(len(set(hand)) == 2 and set(hand) <= set(range(52)) for hand in hands)


@pytest.mark.parametrize(
    ("typed", "players"), [("AK QQ", ["AK", "QQ"]), ("A5s - A2s  JJ+", ["A5s-A2s", "JJ+"]), ("AK, QQ", ["AK", "QQ"])]
)
def test_a_space_parts_ranges_that_have_no_commas(typed, players):
    assert split_players(typed) == players


def test_cyrillic_twins_of_card_letters_are_read():
    assert equity(["АsКс", "ТТ"], "2d 7h 9s") == equity(["AsKc", "TT"], "2d 7h 9s")
    assert len(parse_range("любая")) == 1326


def test_a_percentage_is_quoted_as_it_was_typed():
    with pytest.raises(UserError, match="“10%”"):
        parse_range("10%")
