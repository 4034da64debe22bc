"""Finding the most even teams, beside trying every split, and what parties and positions add to that."""

import sys
import time
from itertools import combinations
from random import Random

from benchmarks.timing import best_times, report
from bot.scoring.teams import even_teams
from bot.scoring.teams.balance import Squad, best_split
from bot.scoring.teams.gathering import first_game, lack
from bot.scoring.teams.room import Room

POSITIONS = [(8,), (2, 4, 2), (2, 2, 2, 2), (1,) * 8]
LARGEST = [(1,) * 10, (2,) * 5, (2, 4, 4), (1, 1, 1, 1, 1, 1, 2, 2)]


def every_split(ratings):
    first, *others = ratings
    target = sum(ratings) / 2 - first
    return min(abs(sum(team) - target) for team in combinations(others, len(ratings) // 2 - 1))


def some_squad(random, players):
    """Everyone wishes for up to three positions, and up to half come in twos and threes."""
    room, left, parties, share = Room(random.choice(POSITIONS)), list(range(players)), [], random.choice([0, 0.15, 0.3])
    wishes = [sum({1 << random.randrange(len(room.seats)) for _ in range(random.randint(1, 3))}) for _player in left]
    while left:
        size = random.choice([2, 3]) if random.random() < share else 1
        parties.append(tuple(left[:size]))
        del left[:size]
    return Squad(room, parties, wishes)


def crowded_queue(random):
    """Up to 60 in parties of up to five, for the largest teams that can have positions."""
    room, line, count = Room(random.choice(LARGEST)), [], random.randint(20, 60)
    share = random.choice([0.15, 0.3, 0.6, 1])
    while sum(map(len, line)) < count:
        party = range(random.randint(2, 5) if random.random() < share else 1)
        line.append([sum({1 << random.randrange(len(room.seats)) for _ in range(random.randint(1, 3))}) for _ in party])
    return room, line


def cpu_ms(job, *arguments):
    started = time.process_time()
    job(*arguments)
    return (time.process_time() - started) * 1000


def main():
    random = Random(1)
    ratings = [random.gauss(1500, 200) for _player in range(32)]
    brute, eight, sixteen = best_times(
        lambda: every_split(ratings[:16]), lambda: even_teams(ratings[:16]), lambda: even_teams(ratings)
    )
    print(f"8 a side {eight * 1000:.2f} ms, by every split {brute * 1000:.2f} ms; 16 a side {sixteen * 1000:.0f} ms")
    balancing = max(cpu_ms(best_split, some_squad(random, 16), random.sample(ratings, 16)) for _case in range(500))
    queues = [some_squad(random, random.randint(16, 40)) for _case in range(500)]
    lines = [(each.room, [[each.wishes[player] for player in party] for party in each.parties]) for each in queues]
    for size, cases in ((8, lines), (10, [crowded_queue(random) for _case in range(500)])):
        finding, lacking = (max(cpu_ms(job, *each) for each in cases) for job in (first_game, lack))
        print(f"The worst of 500 queues, {size} a side: {finding:.0f} ms to find a game, {lacking:.0f} ms to advise")
    return all(
        [
            report("times faster than trying every split, at 8 a side", brute / eight, at_least=3),
            report("ms of CPU for the worst of 500 games with parties and positions", balancing, at_most=100),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
