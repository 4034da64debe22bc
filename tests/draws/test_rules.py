"""Small tournaments whose outcome can be worked out on paper."""

from dataclasses import replace
from random import Random

import pytest

from bot.errors import UserError
from bot.i18n import ENGLISH
from bot.scoring.tournaments import Format, Plan, Result, Stage, Status, derive
from tests.support.draws import at_random, forfeited, paired, play, ready, start, with_results, withdrawn, won


def sides(history):
    return {game.key: game.sides for game in derive(history).games}


def ranks(history):
    return [(place.entrant, place.rank) for place in derive(history).places]


def test_byes_are_not_games_and_rounds_have_names():
    games = derive(start(Plan(Format.SINGLE, third_place=True), 5)).games
    assert [(ENGLISH(game.round.label), game.sides, game.status) for game in games] == [
        ("Quarter-final", (4, 5), "ready"),
        ("Semi-final", (1, None), "waiting"),
        ("Semi-final", (2, 3), "ready"),
        ("Third place", (None, None), "waiting"),
        ("Final", (None, None), "waiting"),
    ]


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        (Plan(Format.SINGLE), [1, 2, 3, 3, 5, 5, 5, 5]),
        (Plan(Format.SINGLE, third_place=True), [1, 2, 3, 4, 5, 5, 5, 5]),
        (Plan(Format.DOUBLE), [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_places(plan, expected):
    assert ranks(play(start(plan, 8))) == [*enumerate(expected, 1)]


@pytest.mark.parametrize("plan", [Plan(Format.SINGLE), Plan(Format.SINGLE, third_place=True), Plan(Format.DOUBLE)])
def test_a_place_is_final_as_soon_as_the_entrant_is_out(plan):
    for size in (3, 6, 13):
        history, decide, seen = start(plan, size), at_random(Random(size)), set()
        while games := ready(derive(history)):
            history = with_results(history, decide(games[-1]))
            seen |= {place for place in derive(history).places if place.out}
        assert seen == {*derive(history).places}


def test_a_correction_undoes_later_games_and_changing_it_back_restores_them():
    played = play(start(Plan(Format.SINGLE), 4))
    turned = won(played, "K1.1", 4)
    assert [(game.key, game.sides) for game in ready(derive(turned))] == [("K2.1", (4, 2))]
    assert derive(won(turned, "K1.1", 1)) == derive(played)


def test_a_knockout_ignores_a_draw():
    history = with_results(start(Plan(Format.SINGLE), 2), Result("K1.1", (1, 2), (1, 1)))
    assert derive(history).games[0].status is Status.READY


@pytest.mark.parametrize(("reset", "champion"), [(True, None), (False, 2)])
def test_the_reset(reset, champion):
    history = won(won(start(Plan(Format.DOUBLE, reset=reset), 2), "W1.1", 1), "GF1.1", 2)
    assert derive(history).champion == champion
    assert derive(play(history)).champion == (champion or 1)
    assert ("GF2.1" in sides(history)) == reset


@pytest.mark.parametrize(("size", "safe_rounds"), [(8, 2), (16, 3), (32, 4), (64, 5)])
def test_crossed_drops_put_off_rematches(size, safe_rounds):
    for seed in range(5):
        games = derive(play(start(Plan(Format.DOUBLE), size), at_random(Random(seed)))).games
        early = [game for game in games if game.round.stage is Stage.WINNERS or game.round.overall <= safe_rounds + 1]
        assert len({frozenset(game.sides) for game in early}) == len(early)


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    history = start(Plan(Format.SINGLE), 8)
    history = play(forfeited(history, derive(history).games[0], 1, 8))
    assert "K2.1" not in sides(history)
    assert sides(history)["K3.1"] == (4, 2)


def test_after_a_double_forfeit_in_the_final_the_seed_decides():
    history = won(won(start(Plan(Format.SINGLE), 4), "K1.1", 4), "K1.2", 3)
    assert ranks(forfeited(history, derive(history).games[-1], 3, 4)) == [(3, 1), (4, 2), (1, 3), (2, 3)]


def test_a_double_forfeit_in_a_group_gives_nobody_a_point():
    history = start(Plan(Format.ROUND_ROBIN), 2)
    rows = derive(forfeited(history, derive(history).games[0], 1, 2)).tables[0].rows
    assert [(row.points, row.losses) for row in rows] == [(0, 1), (0, 1)]


def test_leaving_before_the_cut_frees_a_place_and_leaving_after_it_is_a_walkover():
    history = start(Plan(Format.ROUND_ROBIN, advance=2), 4)
    assert derive(play(withdrawn(play(history, waves=2), 1))).qualified == (2, 3)
    late = derive(withdrawn(play(history, waves=3), 1))
    assert (late.qualified, late.champion, late.games[-1].forfeited) == ((1, 2), 2, True)


@pytest.mark.parametrize("format_", Format)
def test_a_champion_who_leaves_afterwards_keeps_the_title(format_):
    history = play(start(Plan(format_), 10))
    assert derive(withdrawn(history, 1)) == derive(history)


@pytest.mark.parametrize("format_", Format)
def test_the_last_one_left_wins(format_):
    history = start(Plan(format_), 10)
    for entrant in range(1, 10):
        history = paired(withdrawn(history, entrant))
    assert derive(history).champion == 10


def group(size, scores, **options):
    history = start(Plan(Format.ROUND_ROBIN, **options), size)
    keys = {frozenset(pair): key for key, pair in sides(history).items()}
    results = [
        Result(keys[frozenset(pair)], pair, [-goals for goals in score], score) for pair, score in scores.items()
    ]
    return derive(with_results(history, *results)).tables[0].rows


def test_head_to_head_comes_before_score_difference():
    rows = group(4, {(2, 1): (1, 0), (1, 3): (9, 0), (1, 4): (9, 0), (2, 3): (1, 0), (4, 2): (1, 0), (3, 4): (1, 0)})
    assert [row.entrant for row in rows] == [2, 1, 3, 4]


def test_a_circle_is_settled_by_score_difference_and_then_by_seed():
    assert [row.entrant for row in group(3, {(1, 2): (1, 0), (2, 3): (1, 0), (3, 1): (5, 0)})] == [3, 2, 1]
    assert [row.entrant for row in group(3, {(2, 1): (1, 0), (3, 2): (1, 0), (1, 3): (1, 0)})] == [1, 2, 3]


def test_points_for_a_win_and_a_draw():
    rows = group(3, {(1, 2): (1, 1), (3, 1): (1, 0)}, win_points=3, draw_points=1)
    assert {row.entrant: row.points for row in rows} == {3: 3, 1: 1, 2: 1}


def test_a_return_game_waits_for_the_first():
    assert [game.status for game in derive(start(Plan(Format.ROUND_ROBIN, cycles=2), 2)).games] == ["ready", "waiting"]


def test_two_groups_cross_over():
    history = play(start(Plan(Format.ROUND_ROBIN, groups=2), 8))
    assert [[row.entrant for row in table.rows] for table in derive(history).tables] == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert (sides(history)["K1.1"], sides(history)["K1.2"]) == ((1, 3), (2, 4))


def test_lobbies_are_snaked_regrouped_by_points_and_cut_to_a_final():
    history = start(Plan(Format.LOBBIES, lobby_size=4, rounds=2, formula="[10, 6, 3, 0][f]"), 7)
    assert history.pairings == (((1, 4, 5), (2, 3, 6, 7)),)
    results = Result("R1.1", (5, 4, 1), (1, 2, 2)), Result("R1.2", (7, 6, 3, 2), (1, 2, 3, 4))
    history = paired(with_results(history, *results))
    points = [(row.entrant, row.points) for row in derive(history).tables[0].rows]
    assert points == [(5, 10), (7, 10), (6, 6), (1, 4.5), (4, 4.5), (3, 3), (2, 0)]
    assert history.pairings[1] == ((5, 7, 6, 1), (4, 3, 2))
    history = play(history, waves=1)
    assert sides(history)["F1.1"] == (5, 1, 2, 7)
    assert [entrant for entrant, _rank in ranks(play(history))] == [1, 2, 5, 7, 3, 6, 4]


def test_a_lobby_goes_on_without_those_who_are_absent_or_have_left():
    history = start(Plan(Format.LOBBIES, rounds=1), 5)
    history = withdrawn(forfeited(history, derive(history).games[0], 1), 2)
    assert sides(history) == {"R1.1": (3, 4, 5)}
    assert [(row.entrant, row.points) for row in derive(play(history)).tables[0].rows][2:] == [(5, 3), (1, 0), (2, 0)]
    assert not derive(replace(history, results=[Result("R1.1", (3, 4), (1, 2))])).finished


@pytest.mark.parametrize(
    ("plan", "count", "words"),
    [
        (Plan(Format.SINGLE), 1, "from 2 to 512 entrants, and this has 1"),
        (Plan(Format.SWISS), 513, "this has 513"),
        (Plan(Format.ROUND_ROBIN, groups=1), 33, "from 2 to 16 groups"),
        (Plan(Format.ROUND_ROBIN, groups=3), 5, "from 1 to 2 groups"),
        (Plan(Format.ROUND_ROBIN, groups=4, advance=3), 16, "At least 4"),
        (Plan(Format.SWISS, advance=1), 16, "At least 2"),
    ],
)
def test_a_plan_that_does_not_suit_the_field_is_refused(plan, count, words):
    with pytest.raises(UserError, match=words):
        plan.check(count)
