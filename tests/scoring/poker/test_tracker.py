from dataclasses import astuple

import pytest

from bot.errors import UserError
from bot.features.poker.poker import analyze_uploads
from bot.features.poker.pokercraft import Upload
from bot.i18n import ENGLISH
from bot.scoring.poker.game import Assumptions
from bot.scoring.poker.overview import overview
from tests.support.pokercraft import NAMES, Deal, export, history, summary, tournament

K = 9.27
ACES_AND_DEUCES = {"Hero": "As Ah", "btn": "2s 2d"}


def analyse(*files, **assumptions):
    uploads = [Upload("file", file.encode() if isinstance(file, str) else file) for file in files]
    return analyze_uploads(uploads, Assumptions(**assumptions), lambda done, total: None)


def valued(deal, **assumptions):
    [hand] = analyse(deal.text(), **assumptions).hands
    return hand


def notes(analysis):
    return " ".join(map(ENGLISH, overview(analysis).notes))


@pytest.mark.parametrize("year", [2025, 2026])
def test_the_final_table_reference_hand_whoever_wins_it(year):
    stacks = {"sb": 2282, "Hero": 1500, **dict.fromkeys(NAMES[:6], 2283), "btn": 520}
    won, lost = (
        valued(Deal(stacks, ACES_AND_DEUCES, board, year=year).fold(*NAMES[:6]).shove("btn").fold("sb").call("Hero"))
        for board in ("Kd 9c 5h 4s Jc", "2c 9c 5h 4s Jc")
    )
    assert (won.ev, lost.ev) == pytest.approx((10.934, 10.934), abs=0.001)
    assert (won.hand.end, won.knockouts, lost.hand.end, lost.knockouts) == (2210, 1, 980, 0)
    assert won.luck > 0 > lost.luck
    assert not won.estimate


def test_the_rush_reference_fold():
    deal = Deal(dict.fromkeys(["sb", "Hero", "a", "b", "btn"], 1000), big_blind=20, stage="rush")
    hand = valued(deal.fold("a", "b").bet("btn", 40).fold("sb", "Hero"))
    assert (hand.ev, hand.luck, hand.expected.chips) == pytest.approx((-0.213, 0, 976), abs=0.001)
    assert (hand.estimate, hand.hand.adjusted) == (True, False)


def test_a_rush_knockout_pays_nothing_and_the_field_can_be_set():
    stacks = {"sb": 1598, "Hero": 1500, "a": 1598, "b": 1599, "btn": 516}
    deal = Deal(stacks, ACES_AND_DEUCES, big_blind=80, stage="rush").fold("a", "b").shove("btn").fold("sb").call("Hero")
    hand = valued(deal, field=12)
    assert (hand.ev, hand.knockouts) == pytest.approx((3.478, 0), abs=0.001)


def test_each_side_pot_is_settled_under_each_river():
    cards = {"Hero": "Ks Kh", "short": "As Ah", "big": "Qs Qh"}
    deal = Deal({"short": 1000, "Hero": 3000, "big": 14000}, cards, "2c 7d 9c 3d Jc").call("big", "short", "Hero")
    deal.next_street().call("short", "Hero", "big").next_street().shove("short", "Hero").call("big")
    hand = valued(deal)
    # Of 42 rivers, two kings win both pots and two queens lose both; the rest win the side pot of 4,000.
    assert hand.expected.chips == pytest.approx((2 * 7000 + 38 * 4000) / 42)
    assert (hand.expected.bounty, hand.equity, hand.hand.end) == pytest.approx((2 / 42 * K, 2 / 42, 4000))


def test_a_knockout_goes_to_the_highest_pot_that_the_player_was_in():
    cards = {"Hero": "Ks Kh", "short": "As Ah", "middle": "Qs Qh"}
    deal = Deal({"short": 1000, "middle": 3000, "Hero": 14000}, cards, "2c 7d 9c 3d Jc")
    assert valued(deal.shove("Hero", "short", "middle")).knockouts == 1


def test_a_tie_splits_the_knockout_and_the_odd_chip_is_real():
    cards = {"Hero": "As Kh", "twin": "Ah Ks", "short": "Qs Jh"}
    deal = Deal({"Hero": 8000, "twin": 8999, "short": 1001}, cards, "Ac 7d 9c 3d 2h")
    hand = valued(deal.shove("short").call("Hero", "twin").next_street().next_street().next_street().call("Hero"))
    assert (hand.knockouts, hand.realised.bounty, hand.hand.end) == (0.5, K / 2, 8501)
    assert (hand.hand.adjusted, hand.luck, hand.expected.chips) == (False, 0, 8501)


@pytest.mark.parametrize("stack", [15, 50], ids=["ante", "short blind"])
def test_an_unmarked_all_in_by_a_post_is_adjusted(stack):
    deal = Deal({"sb": 9000, "Hero": stack, "btn": 9000 - stack}, ACES_AND_DEUCES).bet("btn", 200).fold("sb")
    hand = valued(deal)
    assert "all-in" not in "".join(deal.lines)
    assert hand.expected.chips == pytest.approx(0.822167 * 3 * stack, abs=0.001)


def test_folded_cards_are_not_dead():
    text = Deal({"sb": 9000, "Hero": 1000, "btn": 8000}, ACES_AND_DEUCES).shove("btn").fold("sb").call("Hero").text()
    [hand] = analyse(text.replace("*** FLOP", "sb: shows [2c 2h]\n*** FLOP")).hands
    assert hand.equity == pytest.approx(0.822167, abs=1e-6)


def test_others_all_in_moves_heros_value_by_its_real_result():
    deal = Deal({"a": 8000, "b": 8000, "Hero": 2000}, {"a": "As Ah", "b": "2s 3d"}).fold("Hero").shove("a", "b")
    hand = valued(deal)
    assert (hand.hand.adjusted, hand.knockouts) == (False, 0)
    assert astuple(hand.expected) == pytest.approx((1980, 30 + 10 * 0.11, 0.11 * K, 0))


def test_a_tournaments_money_is_parted_into_skill_and_two_kinds_of_luck():
    title = Deal({"btn": 1000, "Hero": 1000}, ACES_AND_DEUCES).shove("btn").call("Hero").text()
    expected = 0.81948 * (40 + K) + 0.00537 * (35 + K / 2) + 0.17515 * 30
    [played] = analyse(title, summary(1, 140)).tournaments
    assert astuple(played.result) == pytest.approx((130, expected - 10, 40 + K - expected, 100 - K), abs=0.001)

    alone = analyse(title)
    assert (alone.tournaments[0].place, alone.tournaments[0].result.real) == (1, pytest.approx(30 + K))
    assert "no summary: 1" in notes(alone)
    assert "short of nine: 1" in notes(alone)


def test_whole_tournaments_reconcile_with_their_summaries():
    histories, summaries = export(400)
    analysis, totals = analyse(histories, summaries), overview(analyse(summaries, histories, histories))
    assert not analysis.skipped
    assert totals.hands == len(analysis.hands) >= 400
    assert totals.total.real == pytest.approx(sum(t.summary.received - 10 for t in analysis.tournaments))
    assert totals.total.real == pytest.approx(sum(astuple(totals.total)[1:]))
    assert totals.rush.ev + totals.final.ev == pytest.approx(sum(hand.ev for hand in analysis.hands))
    assert totals.real[-1] == (len(analysis.tournaments), pytest.approx(totals.total.real))
    assert [t.prize for t in analyse(histories).tournaments] == [t.prize for t in analysis.tournaments]


def test_missing_hands_are_named():
    hands, _summary = max(map(tournament, range(5)), key=lambda played: len(played[0]))
    analysis = analyse(history(*hands[1:2], *hands[3:-1]))
    reasons = [ENGLISH(entry.reason) for entry in analysis.skipped]
    assert [reason.split(",")[0][:16] for reason in reasons] == [
        "the history star",
        "Hero starts with",
        "the history stop",
    ]
    assert analysis.tournaments[0].result is None
    assert "no last hand: 1" in notes(analysis)


def test_a_lost_hand_takes_its_tournament_out_of_adjusted_and_leaves_real_alone():
    played = [tournament(number) for number in range(1, 7)]
    hands, ending = longest = max(played, key=lambda each: len(each[0]))
    others = [text for each in played if each is not longest for text in (history(*each[0]), each[1])]
    whole, rest = overview(analyse(*others, history(*hands), ending)), overview(analyse(*others))
    for lost in range(len(hands)):
        damaged = [hand.replace("Total pot ", "Total pot 1") if at == lost else hand for at, hand in enumerate(hands)]
        view = overview(analyse(*others, history(*damaged), ending))
        assert (view.winnings, view.total, view.complete) == (whole.winnings, rest.total, 5)


def test_a_summary_alone_stays_out_of_the_comparison():
    analysis = analyse(summary(2, 35), summary(1, 39, tournament=701))
    assert (overview(analysis).winnings, overview(analysis).complete) == (25, 0)
    assert "hands missing: 1, worth +25.00" in notes(analysis)
    assert [ENGLISH(entry.line) for entry in analysis.skipped] == [
        "#701: the summary pays less than the prize for its place"
    ]


def test_dollar_overrides_refuse_mixed_buy_ins():
    with pytest.raises(UserError, match="mix buy-ins"):
        analyse(summary(5, 0), summary(5, 0, tournament=701, buy_in=25), envelope=9.45)
