"""Finding the most even teams, beside trying every split."""

import sys
from itertools import combinations
from random import Random

from benchmarks.timing import best_times, report
from bot.scoring.teams import even_teams


def every_split(ratings):
    first, *others = ratings
    target = sum(ratings) / 2 - first
    return min(abs(sum(team) - target) for team in combinations(others, len(ratings) // 2 - 1))


def main():
    random = Random(1)
    ratings = [random.gauss(1500, 200) for _player in range(32)]
    brute, eight, sixteen = best_times(
        lambda: every_split(ratings[:16]), lambda: even_teams(ratings[:16]), lambda: even_teams(ratings)
    )
    print(f"8 a side {eight * 1000:.2f} ms, by every split {brute * 1000:.2f} ms; 16 a side {sixteen * 1000:.0f} ms")
    return report("times faster than trying every split, at 8 a side", brute / eight, at_least=3)


if __name__ == "__main__":
    sys.exit(not main())
