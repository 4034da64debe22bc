"""The in-memory fold against elote's Elo, on the same matches."""

import sys
from math import isclose
from random import Random

from elote import EloCompetitor

from benchmarks.timing import best_times, report
from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.kinds import KINDS

RULES = KINDS["elo"]
PLAYERS = 500
MATCHES = 50_000


def main():
    random = Random(1)
    games = [random.sample(range(PLAYERS), 2) for _game in range(MATCHES)]
    entries = [Match(60 * seq, seq, (Side((won,), 1), Side((lost,), 2))) for seq, (won, lost) in enumerate(games)]

    def theirs():
        players = [EloCompetitor(1500, k_factor=32) for _player in range(PLAYERS)]
        for won, lost in games:
            players[won].beat(players[lost])
        return players

    plain = fold(RULES.changed({"k_new": 32}), {}, entries)[1]
    assert all(isclose(plain[index].earned, player.rating) for index, player in enumerate(theirs()))

    elote, ours, with_steps = best_times(
        theirs, lambda: fold(RULES, {}, entries), lambda: fold(RULES, {}, entries, []), rounds=20
    )
    for label, seconds in [("elote", elote), ("the fold", ours), ("the fold, keeping every step", with_steps)]:
        print(f"{label}: {seconds / MATCHES * 1e6:.2f} µs a match")
    return report("times faster than elote", elote / ours, at_least=2)


if __name__ == "__main__":
    sys.exit(not main())
