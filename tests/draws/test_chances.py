"""Title chances, against playing every branch of a tournament through the real draw."""

from collections import Counter
from itertools import permutations
from math import prod
from random import Random

import pytest

from bot.scoring.tournaments import Format, Plan, Result, derive
from bot.scoring.tournaments.chances import title_chances
from tests.support.draws import at_random, eventful, paired, play, ready, start, with_results, withdrawn


def strength(entrant):
    return 1 / entrant


def beats(history):
    return {a: {b: strength(a) / (strength(a) + strength(b)) for b in history.entrants} for a in history.entrants}


def every_branch(history):
    draw = derive(history)
    if draw.finished:
        return {draw.champion: 1}
    game, chances = ready(draw)[0], Counter()
    for order in permutations(game.sides):
        chance = prod(strength(side) / sum(map(strength, order[at:])) for at, side in enumerate(order))
        after = paired(with_results(history, Result(game.key, order, range(len(order)))))
        chances.update({entrant: chance * share for entrant, share in every_branch(after).items()})
    return chances


@pytest.mark.parametrize(
    ("plan", "size", "waves", "tolerance"),
    [
        (Plan(Format.SINGLE), 7, 0, 1e-12),
        (Plan(Format.SINGLE, third_place=True), 11, 1, 1e-12),
        (Plan(Format.SWISS, advance=4), 8, 3, 1e-12),
        (Plan(Format.DOUBLE), 5, 0, 0.012),
        (Plan(Format.DOUBLE, reset=False), 6, 2, 0.012),
        (Plan(Format.ROUND_ROBIN), 4, 0, 0.012),
        (Plan(Format.ROUND_ROBIN, groups=2, advance=2), 6, 1, 0.012),
        (Plan(Format.SWISS), 8, 2, 0.012),
        (Plan(Format.SWISS), 4, 0, 0.03),
        (Plan(Format.SWISS, rounds=3), 4, 0, 0.012),
        (Plan(Format.SWISS, rounds=3), 3, 0, 0.012),
        # Among equal scores, the simulation pairs at random and the real draw by seed.
        (Plan(Format.SWISS, rounds=4), 6, 2, 0.05),
        (Plan(Format.LOBBIES, rounds=3), 3, 0, 0.012),
        (Plan(Format.LOBBIES, rounds=2, lobby_size=3), 5, 1, 0.012),
    ],
)
@pytest.mark.parametrize("leaver", [None, 2])
def test_chances_agree_with_every_branch(plan, size, waves, tolerance, leaver):
    random = at_random(Random(size), draws=0)
    history = play(start(plan, size), lambda game: Result(game.key, random(game).sides, range(len(game.sides))), waves)
    if leaver:
        history = paired(withdrawn(history, leaver))
    expected = dict.fromkeys(history.entrants, 0) | every_branch(history)
    assert title_chances(history, beats(history)) == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("format_", Format)
def test_chances_are_repeatable_add_up_and_are_nil_for_those_who_are_out(format_, monkeypatch):
    monkeypatch.setattr("bot.scoring.tournaments.chances.MOST_RUNS", 50)
    for size in (2, 3, 9, 14):
        for history, draw in eventful(start(Plan(format_, advance=size // 3 * 2), size), Random(size), both_absent=0):
            chances = title_chances(history, beats(history))
            assert chances == title_chances(history, beats(history))
            assert sum(chances.values()) == pytest.approx(1)
            assert not any(chances[place.entrant] for place in draw.places if place.out and place.rank > 1)
