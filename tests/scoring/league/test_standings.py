import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.scoring.league.standings import Bonus, Counting, Result, Rules, race, standings, to_beat

OTTER, MARTEN, LYNX = 1, 2, 3
SEASON = [
    {OTTER: Result(1, 10), MARTEN: Result(2, 6), LYNX: Result(3, 3)},
    {MARTEN: Result(1, 8), OTTER: Result(2, 2)},
    {MARTEN: Result(1, 9), LYNX: Result(2, 5), OTTER: Result(3, 4)},
]


def totals(rules, events=SEASON, bonuses=()):
    return {row.player: row.points for row in standings(events, bonuses, rules)}


def ranks(events, rules=Rules(), bonuses=()):  # noqa: B008
    return [(row.player, row.rank) for row in standings(events, bonuses, rules)]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Rules(), (16, 23, 8)),
        (Rules(Counting.BEST, 2), (14, 17, 8)),
        (Rules(Counting.AVERAGE, 2), (7, 8.5, 4)),
        (Rules(Counting.AVERAGE, 10), (16 / 3, 23 / 3, 8 / 3)),
        (Rules(Counting.DROP, 1), (14, 17, 8)),
        (Rules(Counting.DROP, 9), (10, 9, 5)),
    ],
)
def test_counting_rules(rules, expected):
    assert totals(rules) == dict(zip((OTTER, MARTEN, LYNX), expected, strict=True))


def test_a_missed_event_is_the_one_dropped():
    dropped = {row.player: row.dropped for row in standings(SEASON, [], Rules(Counting.DROP, 1))}
    assert dropped == {OTTER: {1}, MARTEN: {0}, LYNX: {1}}


def test_a_negative_result_is_dropped_before_a_missed_event():
    events = [{OTTER: Result(2, -4)}, {MARTEN: Result(1, 1)}, {OTTER: Result(1, 5)}]
    assert totals(Rules(Counting.DROP, 1), events)[OTTER] == 5


def test_bonuses_are_neither_dropped_nor_averaged():
    bonuses = [Bonus(LYNX, 10, 0), Bonus(LYNX, -1, 3), Bonus(9, 2, 1)]
    assert totals(Rules(Counting.AVERAGE, 2), bonuses=bonuses) == {LYNX: 13, MARTEN: 8.5, OTTER: 7, 9: 2}


def test_a_player_short_of_the_attendance_is_listed_last_with_no_rank():
    assert ranks(SEASON, Rules(min_events=3), [Bonus(LYNX, 100, 0)]) == [(MARTEN, 1), (OTTER, 2), (LYNX, None)]


def test_ties_break_by_wins_then_best_finishes_and_are_otherwise_shared():
    places = {1: (3, 3), 2: (2, 9), 3: (9, 1), 4: (2, 4), 5: (4, 2), 6: (3, 4)}
    events = [{player: Result(both[index], 5) for player, both in places.items()} for index in (0, 1)]
    assert ranks(events) == [(3, 1), (4, 2), (5, 2), (2, 4), (1, 5), (6, 6)]


def test_points_are_compared_to_two_decimals():
    assert ranks([{OTTER: Result(2, 10.004), MARTEN: Result(1, 9.996)}]) == [(MARTEN, 1), (OTTER, 2)]
    assert ranks([{OTTER: Result(2, 10.005), MARTEN: Result(1, 9.996)}]) == [(OTTER, 1), (MARTEN, 2)]


def test_movement_is_since_the_event_before_the_last():
    rows = standings(SEASON[:2], [Bonus(LYNX, 50, 2)], Rules())
    assert [(row.player, row.previous_rank) for row in rows] == [(LYNX, 3), (MARTEN, 2), (OTTER, 1)]
    assert [row.previous_rank for row in standings(SEASON[:1], [], Rules())] == [None] * 3


def test_the_race_follows_the_counting_rule():
    otter = standings(SEASON, [], Rules())[1]
    assert race(otter, [Bonus(OTTER, 1, 2), Bonus(LYNX, 5, 0)], Rules(Counting.BEST, 2)) == [10, 13, 15]


def test_an_empty_season():
    assert standings([], [], Rules(Counting.AVERAGE, 3)) == []
    assert totals(Rules(Counting.AVERAGE, 3), [], [Bonus(OTTER, 2, 0)]) == {OTTER: 2}


def test_a_rule_that_needs_a_number_is_refused_without_one():
    with pytest.raises(UserError, match="number of results"):
        Rules(Counting.BEST)


@given(st.lists(st.none() | st.integers(-5, 20), min_size=1, max_size=7).filter(any), st.integers(1, 8))
def test_dropping_keeps_the_best_of_all_possible_choices(points, count):
    events = [{} if value is None else {OTTER: Result(1, value)} for value in points]
    best = max(map(sum, combinations([value or 0 for value in points], max(1, len(points) - count))))
    assert totals(Rules(Counting.DROP, count), events) == {OTTER: best}


@pytest.mark.parametrize(
    ("rules", "total"),
    [(Rules(Counting.BEST, 1), 12), (Rules(Counting.DROP, 1), 16), (Rules(Counting.AVERAGE, 2), 16 / 3), (Rules(), 16)],
)
def test_a_final_is_never_dropped(rules, total):
    events = [{OTTER: Result(1, 10)}, {}, {OTTER: Result(2, 4)}, {OTTER: Result(6, 2)}]
    [row] = standings(events, [], rules, finals={3})
    assert (row.points, 3 in row.dropped) == (pytest.approx(total), False)
    assert race(row, [], rules, {3})[-1] == pytest.approx(total)


def test_the_latest_final_decides_whatever_its_winners_attendance():
    events = [{OTTER: Result(1, 50)}, {OTTER: Result(1, 9)}, {LYNX: Result(1, 2), OTTER: Result(2, 1)}]
    rows = standings(events, [], Rules(min_events=2, final_decides=True), finals={1, 2})
    assert [(row.player, row.rank, row.previous_rank) for row in rows] == [(LYNX, 1, None), (OTTER, 2, 1)]


def test_the_points_to_beat_are_where_another_event_starts_to_help():
    chance = random.Random(4)
    for _case in range(500):
        rules = Rules(chance.choice([Counting.BEST, Counting.AVERAGE, Counting.DROP]), chance.randint(1, 5))
        events = [{OTTER: Result(1, chance.randint(-4, 20))} for _event in range(chance.randint(1, 4))]
        events += [{}] * chance.randint(0, 3)
        [now] = standings(events, [], rules)
        bar, unmoved = to_beat(now, rules), max(now.points, totals(rules, [*events, {}])[OTTER])
        above, level = (totals(rules, [*events, {OTTER: Result(1, bar + more)}])[OTTER] for more in (0.01, 0))
        assert level - 1e-9 <= unmoved < above, (rules, events)
