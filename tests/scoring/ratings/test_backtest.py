from math import log
from random import Random

import pytest

from bot.scoring.ratings.backtest import Forecaster, Verdict, compare, plain_elo
from bot.scoring.ratings.entries import Adjustment, Match, RuleChange, SeasonStart, Side
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.system import Format


def match(seq, first, second, second_place=2):
    return Match(0, seq, (Side(first, 1), Side(second, second_place)))


def singly(chances):
    return [[chance] for chance in chances]


def test_each_match_is_predicted_before_it_is_applied_under_one_set_of_rules():
    forecaster = Forecaster(plain_elo(1500))
    forecaster.follow([RuleChange(0, 1, KINDS["elo"]), match(2, (1,), (2,)), match(3, (3,), (4,), second_place=1)])
    forecaster.follow([match(4, (2,), (1,)), SeasonStart(0, 5, 0), Adjustment(0, 6, 1, 800), match(7, (1, 2), (3, 4))])
    after_one_win = 1 / (1 + 10 ** (32 / 400))
    assert forecaster.chances == [[0.5], [], [pytest.approx(after_one_win)], [pytest.approx(10 / 11)]]
    assert forecaster.scored() == forecaster.chances[2:]


def test_figures_worked_by_hand():
    result = compare(singly([0.8, 0.4, 0.5, 0.9]), [[0.5]] * 4)
    assert result.rules.log_loss == pytest.approx(-log(0.144) / 4)
    assert result.plain.log_loss == pytest.approx(log(2))
    assert (result.rules.accuracy, result.plain.accuracy) == (0.625, 0.5)
    [only] = result.rules.bins
    assert (only.predicted, only.observed, only.matches) == pytest.approx((0.7, 0.625, 4))


@pytest.mark.parametrize(
    ("ours", "verdict"),
    [
        ([0.7] * 30, Verdict.BETTER),
        ([0.7] * 29, Verdict.TOO_FEW),
        ([0.0] + [0.3] * 99, Verdict.WORSE),
        ([0.5] * 30, Verdict.SAME),
        ([0.7, 0.4] * 20, Verdict.TOO_FEW),
        ([0.7, 0.4] * 200, Verdict.BETTER),
    ],
)
def test_the_verdict_takes_enough_matches_and_a_gap_beyond_chance(ours, verdict):
    assert compare(singly(ours), [[0.5]] * len(ours)).verdict is verdict


def test_true_chances_lie_on_the_diagonal():
    random = Random(1)
    chances = [p if random.random() < p else 1 - p for p in (random.random() for _match in range(20_000))]
    bins = compare(singly(chances), singly(chances)).rules.bins
    assert [each.matches for each in bins] == [2000] * 10
    assert [each.observed for each in bins] == pytest.approx([0.525 + index / 20 for index in range(10)], abs=0.03)


def test_a_lobby_is_scored_by_its_pairs_without_ties_or_strangers():
    forecaster = Forecaster(plain_elo(1500, Format.LOBBY))
    first = Match(0, 1, (Side((1,), 1), Side((2,), 2), Side((3,), 3)))
    forecaster.follow([first, Match(0, 2, (Side((3,), 1), Side((1,), 3), Side((2,), 3)), strangers=(2,))])
    # The first lobby leaves 1516, 1500 and 1484.
    assert forecaster.chances == [[0.5] * 3, pytest.approx([1 / (1 + 10 ** (gap / 400)) for gap in (32, 16)])]


def test_the_pairs_of_one_lobby_are_one_observation():
    duels, lobbies = (compare([[0.7] * n, [0.4] * n] * 20, [[0.5] * n] * 40) for n in (1, 28))
    assert (lobbies.gain, lobbies.error) == pytest.approx((duels.gain, duels.error))
