"""Ranking in columns gives, to the last bit, what ranking row by row does."""

import random
from dataclasses import replace

import pytest

from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.ranking import Columns, Ranking
from bot.scoring.ratings.table import rank_table

NOW = 1_768_000_000
BREAKS = [(), (), ("1600-12-20/1600-01-05",), ("2025-10-01/2025-11-15", "2026-01-08/2026-02-01")]


def any_rules(chance):
    return replace(
        KINDS[chance.choice(["elo", "skill"])],
        decay=chance.random() < 0.8,
        decay_after_days=chance.choice([0, 3, 30]),
        decay_per_day=chance.choice([0, 0.1, 1, 7.5]),
        decay_cap=chance.choice([0, 10, 100]),
        min_matches=chance.choice([0, 1, 3]),
        max_idle_days=chance.choice([0, 40, 365]),
        breaks=chance.choice(BREAKS),
    )


def any_summary(chance, player):
    """Many are tied, some within the tolerance of one rating and not of the next."""
    near_tie = 1500 + chance.randrange(3) + chance.randrange(8) * 4e-10
    earned = chance.choice([1500.0, near_tie, near_tie, chance.gauss(0, 1500)])
    at_a_days_edge = NOW - chance.choice([0, 3, 4, 30, 31, 40, 41, 366]) * DAY + chance.randrange(-1, 2)
    last_played = chance.choice([None, NOW, NOW + DAY, at_a_days_edge, NOW - chance.randrange(800 * DAY)])
    return player, earned, last_played, chance.choice([0.0, 0.0, 20 / 3]), chance.randrange(6), chance.random() < 0.1


@pytest.mark.parametrize("seed", range(4))
def test_every_way_of_reading_it_agrees_with_the_plain_table(seed):
    chance = random.Random(seed)
    for _case in range(100):
        ids = chance.sample(range(1, 100), chance.choice([0, 1, 2, 15, 60]))
        rules, summaries = any_rules(chance), [any_summary(chance, player) for player in ids]
        plain = rank_table(summaries, rules, NOW)
        ranking = Ranking(Columns.of(summaries), [row[0] for row in summaries if row[-1]] + [100], rules, NOW)
        hidden, some = (set(chance.sample(range(101), count)) for count in (chance.choice([0, 10]), 20))
        listed = [row for row in plain if row.player not in hidden]

        assert ranking.places_taken == sum(row.rank is not None for row in plain)
        for view, expected in [
            (ranking.everyone(), plain),
            (ranking.everyone(hidden), listed),
            (ranking.ranked(hidden), [row for row in listed if row.rank]),
            (ranking.unranked(hidden), [row for row in listed if not row.rank]),
        ]:
            part = slice(chance.randrange(-5, 60), chance.randrange(-5, 70), chance.choice([1, 1, 3, -1]))
            assert (len(view), repr([*view]), view[part]) == (len(expected), repr(expected), expected[part])
            assert not expected or view[-1] == expected[-1]
            assert view.among(some) == [row for row in expected if row.player in some]
            indexes = {row.player: index for index, row in enumerate(expected)}
            assert [*map(view.count_ahead, some)] == [*map(indexes.get, some)]
            played = [row[2] for row in summaries if row[0] in indexes and row[2]]
            assert view.earliest_last_match() == min(played, default=None)
