"""Seeded tournaments of every size, with random results, forfeits and withdrawals."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest

from bot.scoring.tournaments import Format, Plan, Stage, Status, derive
from tests.support.draws import at_random, eventful, paired, ready, start, with_results

SIZES = range(2, 66)


def any_plan(format_, size, random):
    groups = random.randint(-(-size // 7), max(-(-size // 7), size // 3))
    return Plan(
        format_,
        third_place=random.random() < 0.5,
        reset=random.random() < 0.5,
        cycles=random.randint(1, 2),
        groups=groups,
        advance=random.choice([0, random.randint(max(2, groups), size + 1)]),
        win_points=random.choice([1, 3]),
        lobby_size=random.randint(2, 8),
        final=random.random() < 0.7,
    )


def last(steps):
    return [*steps][-1]


@pytest.mark.parametrize("format_", Format)
def test_every_tournament_ends_with_one_winner_and_nothing_done_is_undone(format_):
    for size in SIZES:
        random = Random(size)
        steps = [*eventful(start(any_plan(format_, size, random), size), random)]
        for (_old, before), (history, draw) in pairwise(steps):
            now = {game.key: game for game in draw.games}
            assert len(now) == len(draw.games)
            assert all(game.key in now for game in before.games if game.round.stage is Stage.GROUP)
            assert all(now[game.key] == game for game in before.games if game.places), size
            assert sorted(place.entrant for place in draw.places) == [*history.entrants]
            assert all(side not in history.withdrawn for game in ready(draw) for side in game.sides)
            at_once = Counter(side for game in ready(draw) if not game.queued for side in game.sides)
            assert max(at_once.values(), default=1) == 1
        history, draw = steps[-1]
        ranks = [place.rank for place in draw.places]
        assert all(game.status is Status.DONE for game in draw.games)
        assert ranks.count(1) == 1
        assert ranks == sorted(ranks)
        assert all(rank <= position for position, rank in enumerate(ranks, 1))


def losses(draw):
    return Counter(side for game in draw.games for side in game.sides if side != game.winner)


def test_in_a_single_elimination_everyone_else_has_lost_once():
    for size in SIZES:
        history, draw = last(eventful(start(Plan(Format.SINGLE), size), Random(size), both_absent=0))
        assert losses(draw) == dict.fromkeys({*history.entrants} - {draw.champion}, 1)
        byes = 2 ** (size - 1).bit_length() - size
        first_round = {side for game in draw.games if game.round.number == 1 for side in game.sides}
        assert first_round == {*range(byes + 1, size + 1)}


def test_in_a_double_elimination_everyone_else_has_lost_twice():
    resets = 0
    for size in SIZES:
        steps = eventful(start(Plan(Format.DOUBLE), size), Random(size), both_absent=0, withdrawals=size % 2 / 3)
        history, draw = last(steps)
        lost = losses(draw)
        resets += lost[draw.champion]
        assert lost.pop(draw.champion, 0) <= 1
        assert lost == dict.fromkeys({*history.entrants} - {draw.champion}, 2)
    assert 10 < resets < 54


@pytest.mark.parametrize("cycles", [1, 2])
def test_each_pair_of_a_group_meets_once_in_each_cycle_with_even_sides(cycles):
    for size in SIZES:
        draw = derive(start(Plan(Format.ROUND_ROBIN, cycles=cycles), size))
        sizes = [len(table.rows) for table in draw.tables]
        assert sum(sizes) == size
        assert max(sizes) <= min(32, min(sizes) + 1)
        for table in draw.tables:
            members = sorted(row.entrant for row in table.rows)
            games = [game for game in draw.games if game.round.stage is Stage.GROUP and game.group == table.group]
            for cycle in range(cycles):
                own = [game for game in games if (game.round.number - 1) * cycles // game.round.of == cycle]
                assert sorted(tuple(sorted(game.sides)) for game in own) == [*combinations(members, 2)]
            for member in members:
                sides = "".join("WB"[game.sides.index(member)] for game in games if member in game.sides)
                assert abs(sides.count("W") - sides.count("B")) <= 2 - cycles
                assert "WWW" not in sides
                assert "BBB" not in sides


def test_group_mates_do_not_meet_in_the_first_round_of_the_knockout():
    for size in range(8, 66):
        random = Random(size)
        groups = random.randint(max(2, size // 6), size // 3)
        steps = eventful(start(Plan(Format.ROUND_ROBIN, groups=groups), size), random, withdrawals=0)
        _history, draw = last(steps)
        rows = {row.entrant: (table.group, row.rank) for table in draw.tables for row in table.rows}
        assert [rows[entrant][1] for entrant in draw.qualified] == [1] * groups + [2] * groups
        first = [game for game in draw.games if game.round.stage is Stage.KNOCKOUT and game.round.number == 1]
        assert all(rows[one][0] != rows[other][0] for one, other in (game.sides for game in first))


@pytest.mark.parametrize("format_", Format)
def test_after_any_edits_voids_and_restores_only_the_results_that_count_matter(format_):
    for size in SIZES[::5]:
        random = Random(size)
        history, voided, decide = start(any_plan(format_, size, random), size), [], at_random(random)
        for _step in range(12):
            results = [*history.results]
            if results and random.random() < 0.5:
                voided.append(results.pop(random.randrange(len(results))))
            if voided and random.random() < 0.5:
                results.append(voided.pop(random.randrange(len(voided))))
            history = replace(history, results=results)
            draw = derive(history)
            done = [game for game in draw.games if game.places]
            history = paired(with_results(history, *map(decide, ready(draw) + random.sample(done, min(1, len(done))))))
        draw = derive(history)
        latest = {(result.key, frozenset(result.sides)): result for result in history.results}
        counted = [latest[game.key, frozenset(game.sides)] for game in draw.games if game.places]
        assert derive(replace(history, results=random.sample(counted, len(counted)))) == draw
