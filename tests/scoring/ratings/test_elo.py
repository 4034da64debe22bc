"""Expected values are worked by hand from the rules in the manual."""

from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.systems.elo import Elo
from bot.text.score import parse_score

RATINGS = st.floats(0, 3000)


def settled(*ratings):
    return {player: Standing(rating, rating, played=20) for player, rating in enumerate(ratings)}


def match(first=(0,), second=(1,), places=(1, 2), score=None):
    return Match(0, 0, (Side(first, places[0]), Side(second, places[1])), parse_score(score) if score else None)


def earned(before, *entries, **rules):
    standings = fold(KINDS["elo"].changed(rules), before, entries)[1]
    return [standings[player].earned for player in sorted(standings)]


def test_two_newcomers():
    assert earned({}, match()) == [1548, 1452]


def test_an_even_win_between_settled_players_pays_16():
    assert earned(settled(1700, 1700), match()) == [1716, 1684]


def test_five_wins_over_someone_500_lower_pay_less_than_one_even_win():
    assert 0 < earned(settled(2000, 1500), *[match()] * 5)[0] - 2000 < 16


@pytest.mark.parametrize(("played", "k"), [(0, 96), (1, 92.8), (10, 64), (20, 32), (500, 32)])
def test_the_k_schedule(played, k):
    assert Elo().k_factor(played) == pytest.approx(k)


@pytest.mark.parametrize(
    ("score", "places", "factor"),
    [
        ("3-0", (1, 2), 1.5),
        ("4-3", (1, 2), 0.75),
        ("3-4", (2, 1), 0.75),
        ("6-4 3-6 7-6(5)", (1, 2), 0.5),
        ("7-6 0-6 7-6", (1, 2), 0.5),
        ("0-0", (1, 2), 1),
        (None, (1, 2), 1),
    ],
)
def test_margin(score, places, factor):
    assert max(earned(settled(1500, 1500), match(places=places, score=score), margin=True)) == 1500 + 16 * factor
    assert max(earned(settled(1500, 1500), match(places=places, score=score))) == 1516


def test_a_draw_ignores_the_margin():
    # 400 points apart is 10 to 1, so the underdog gains 32 * (1/2 - 1/11).
    assert earned(settled(1500, 1900), match(places=(1, 1), score="5-5"), margin=True)[0] == pytest.approx(1513.0909)


def test_a_team_is_its_mean_and_each_player_moves_by_their_own_k():
    before = settled(1700, 1300)
    assert earned(before, match((0, 1, 2), (3,))) == [1716, 1316, 1548, 1452]


@given(RATINGS, RATINGS)
def test_expected_score_follows_the_textbook_formula(mine, theirs):
    assert Elo().win_chance([(mine, ())], [(theirs, ())]) == pytest.approx(
        1 / (1 + 10 ** ((theirs - mine) / 400)), abs=1e-14
    )


def test_absurd_gaps_do_not_overflow():
    assert Elo(scale=10).win_chance([(-1e9, ())], [(1e9, ())]) == 0


@given(RATINGS, RATINGS, st.sampled_from([(1, 2), (2, 1), (1, 1)]))
def test_settled_players_trade_points_and_the_input_is_left_alone(mine, theirs, places):
    before = settled(mine, theirs)
    untouched = deepcopy(before)
    after = earned(before, match(places=places))
    assert sum(after) == pytest.approx(mine + theirs, abs=1e-9)
    assert (after[0] - mine) * (places[1] - places[0]) >= 0
    assert before == untouched


@given(st.lists(st.tuples(st.permutations(range(4)), st.integers(0, 90)), max_size=30), st.integers(0, 30))
def test_folding_in_two_parts_equals_folding_at_once(games, cut):
    entries, at = [], 0
    for players, idle_days in games:
        at += idle_days * 86_400
        entries.append(match(players[:1], players[1:3])._replace(at=at))
    assert fold(*fold(KINDS["elo"], {}, entries[:cut]), entries[cut:]) == fold(KINDS["elo"], {}, entries)
