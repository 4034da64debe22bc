"""Parties, positions and drafts, against trying everything."""

from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

from bot.scoring.teams import drafting
from bot.scoring.teams.balance import Squad, best_split, bits
from bot.scoring.teams.gathering import first_game, lack
from bot.scoring.teams.room import ANY, Room

TANK, DAMAGE, SUPPORT = 1, 2, 4


@cache
def can_seat(seats, wishes):
    chairs = [position for position, count in enumerate(seats) for _seat in range(count)]
    return any(
        all(not wish or wish >> chair & 1 for wish, chair in zip(wishes, order, strict=True))
        for order in set(permutations(chairs))
    )


def every_split(seats, parties, wishes):
    """Each first team, of both ways round."""
    everyone = {player for party in parties for player in party}
    for team in map(set, combinations(sorted(everyone), sum(seats))):
        is_whole = all(team >= {*party} or team.isdisjoint(party) for party in parties)
        sides = (tuple(sorted(wishes[each] for each in side)) for side in (team, everyone - team))
        if is_whole and all(can_seat(seats, side) for side in sides):
            yield team


def some_players(random, size, count):
    cuts = sorted(random.sample(range(1, size), random.randrange(min(size, 4))))
    seats = tuple(high - low for low, high in zip([0, *cuts], [*cuts, size], strict=True))
    wishes = [
        random.choice([ANY, 1 << random.randrange(len(seats)), random.getrandbits(len(seats))]) for _ in range(count)
    ]
    left, parties = random.sample(range(count), count), []
    while left:
        take = random.choice([1, 1, 1, 2, 2, 3])
        parties.append(tuple(left[:take]))
        del left[:take]
    return seats, parties, wishes


def cases(size, count=40):
    random = Random(size)
    for _case in range(count):
        seats, parties, wishes = some_players(random, size, 2 * size)
        ratings = [random.randrange(1000, 2000) for _player in wishes]
        yield Squad(Room(seats), parties, wishes), ratings, list(every_split(seats, parties, wishes))


def gap(ratings, team):
    return abs(sum(ratings) - 2 * sum(ratings[each] for each in team))


@pytest.mark.parametrize("size", range(1, 7))
def test_the_best_splits_come_in_the_order_that_brute_force_finds(size):
    possible = 0
    for squad, ratings, splits in cases(size):
        found = []
        while len(found) < 6 and (split := best_split(squad, ratings, other_than=found)):
            # Either team names a split.
            found.append(split if len(found) % 2 else bits(squad.teams(split)[1]))
        teams = [set(squad.teams(split)[0]) for split in found]
        assert all(team in splits for team in teams)
        assert [gap(ratings, team) for team in teams] == sorted(gap(ratings, t) for t in splits if 0 in t)[:6]
        assert squad.can_finish() == bool(splits)
        possible += bool(splits)
    assert possible >= 15


@pytest.mark.parametrize("size", range(2, 7))
def test_everyone_gets_a_position_that_they_wished_for(size):
    for squad, _ratings, splits in cases(size, 20):
        for team in splits[:3]:
            wishes = [squad.wishes[each] for each in team]
            given = squad.room.positions(wishes)
            assert tuple(map(given.count, range(len(squad.room.seats)))) == squad.room.seats
            assert all(not wish or wish >> position & 1 for wish, position in zip(wishes, given, strict=True))


@pytest.mark.parametrize("size", range(2, 6))
def test_a_draft_offers_exactly_the_picks_that_leave_full_teams_and_late_captains_end_up_even(size):
    for squad, ratings, splits in cases(size):
        pairs = [pair for pair in combinations(range(2 * size), 2) if drafting.can_oppose(squad, *pair)]
        assert pairs == [
            (a, b) for a, b in combinations(range(2 * size), 2) if any(a in t and b not in t for t in splits)
        ]
        if not pairs:
            continue
        teams, best = [squad.party_of(each) for each in pairs[-1]], None
        while squad.left_out_of(*teams):
            left = [team for team in splits if team >= {*teams[0]} and team.isdisjoint(teams[1])]
            best = min(gap(ratings, team) for team in left) if best is None else best
            side = drafting.side_to_pick(teams, snake=True)
            fitting = [p for p in squad.left_out_of(*teams) if any((p[0] in team) != side for team in left)]
            assert drafting.open_picks(squad, teams, side) == fitting
            assert drafting.is_decided(squad, teams) == (len(left) == 1)
            teams = drafting.with_pick(teams, side, drafting.even_pick(squad, ratings, teams, side))
        assert best in (None, gap(ratings, teams[0]))


@pytest.mark.parametrize(("snake", "order"), [(True, "01100110"), (False, "01010101")])
def test_the_order_of_picks(snake, order):
    teams, turns = [[0], [1]], ""
    for player in range(2, 10):
        turns += str(side := drafting.side_to_pick(teams, snake=snake))
        teams[side].append(player)
    assert turns == order


@pytest.mark.parametrize("size", range(1, 5))
def test_the_first_in_line_who_can_make_a_game_get_it(size):
    random, outcomes = Random(size), set()
    for _case in range(80):
        seats, parties, wishes = some_players(random, size, random.randrange(2 * size, 2 * size + 4))
        games = [
            list(chosen)
            for count in range(len(parties) + 1)
            for chosen in combinations(range(len(parties)), count)
            if sum(len(parties[each]) for each in chosen) == 2 * size
            and any(every_split(seats, [parties[each] for each in chosen], wishes))
        ]
        line = [[wishes[each] for each in party] for party in parties]
        assert first_game(Room(seats), line) == min(games, default=None)
        assert (lack(Room(seats), line).players == 0) == bool(games)
        outcomes.add(bool(games))
    assert outcomes == {True, False}


def test_a_lobby_passes_over_a_party_that_it_has_no_room_for():
    line = [[ANY] * 3, [ANY] * 3, [ANY] * 3, [ANY]]
    assert first_game(Room([8]), line, teams=1) is None
    assert first_game(Room([8]), [*line, [ANY]], teams=1) == [0, 1, 3, 4]


def test_what_a_queue_lacks():
    assert lack(Room([1, 2, 2]), [[DAMAGE]] * 200 + [[SUPPORT]] * 4 + [[TANK]]) == (1, [0])
    assert lack(Room([1, 2, 2]), [[DAMAGE]] * 9) == (6, [0, 2])
    assert lack(Room([5]), [[ANY, ANY]] * 50) == (2, [0])


def test_the_one_tank_at_the_end_of_a_long_line_is_found():
    line = [[DAMAGE | SUPPORT], [DAMAGE, SUPPORT]] * 100 + [[TANK], [TANK]]
    assert first_game(Room([1, 2, 2]), line) == [0, 1, 2, 3, 4, 6, 200, 201]
