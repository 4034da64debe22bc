"""Swiss pairing beside py4swiss, each running its own tournament, and what a draw and its title chances cost."""

import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from py4swiss.engines import DutchEngine
from py4swiss.trf import TrfParser

from benchmarks.timing import report
from bot.scoring.tournaments import Format, History, Plan, Result, derive, pair_round
from bot.scoring.tournaments.chances import title_chances

SIZES = (64, 256, 512)
DRAWS = 0.2


def timed(job, *args):
    started = time.process_time()
    return job(*args), time.process_time() - started


def chance(one, other, size):
    """Ratings fall evenly over 800 points from the top seed to the last."""
    return 1 / (1 + 10 ** (2 * (one - other) / size))


def ours(history):
    paired, seconds = timed(pair_round, history)
    return paired.pairing, seconds


def theirs(history):
    """Writing and parsing the file are not timed."""
    draw, cells = derive(history), defaultdict(str)
    for game in draw.games:
        for side, colour in enumerate("wb"):
            mark = "=" if game.winner is None else "10"[game.places[side] - 1]
            cells[game.sides[side]] += f"  {game.sides[1 - side]:>4} {colour} {mark}"
    lines = [f"XXR {history.plan.round_count(len(history.entrants))}", "XXC white1"]
    for row in sorted(draw.tables[0].rows, key=lambda row: row.entrant):
        about = f"001 {row.entrant:>4}      {f'P{row.entrant}':<33} {2600 - row.entrant}"
        lines.append(f"{about:<80}{row.points:>4.1f} {row.rank:>4}{cells[row.entrant]}")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "swiss.trf")).write_text("\n".join(lines))
        pairs, seconds = timed(DutchEngine.generate_pairings, TrfParser.parse(path))
    return [(pair.white, pair.black) for pair in pairs], seconds


def run(pair, size):
    """The CPU time of all its pairing, and a line about their quality."""
    random, history = Random(size), History(Plan(Format.SWISS), range(1, size + 1))
    times, gaps, sides, met = [], 0, defaultdict(str), Counter()
    while (draw := derive(history)).to_pair:
        pairing, seconds = pair(history)
        times.append(seconds)
        points, results = {row.entrant: row.points for row in draw.tables[0].rows}, []
        for board, (one, other) in enumerate(pairing, 1):
            gaps += abs(points[one] - points[other])
            sides[one] += "w"
            sides[other] += "b"
            met[frozenset((one, other))] += 1
            places = (1, 2) if random.random() < chance(one, other, size) else (2, 1)
            results.append(
                Result(f"S{draw.to_pair}.{board}", (one, other), (1, 1) if random.random() < DRAWS else places)
            )
        history = replace(history, pairings=[*history.pairings, pairing], results=[*history.results, *results])
    leads = [abs(own.count("w") - own.count("b")) for own in sides.values()]
    thirds = sum("www" in own or "bbb" in own for own in sides.values())
    print(
        f"{size} {pair.__name__}: {sum(times):.2f} s, slowest round {max(times):.2f} s; score differences {gaps:g}; "
        f"side imbalance mean {sum(leads) / size:.2f}, worst {max(leads)}; three running {thirds}; "
        f"rematches {met.total() - len(met)}",
        flush=True,
    )
    return sum(times)


def largest_draws():
    entrants = range(1, SIZES[-1] + 1)
    beats = {one: {other: chance(one, other, len(entrants)) for other in entrants} for one in entrants}
    for format_ in Format:
        history = History(Plan(format_), entrants)
        draw, chances = timed(derive, history)[1], timed(title_chances, history, beats)[1]
        print(f"{format_}: draw {draw:.2f} s, chances {chances:.2f} s")


def main():
    largest_draws()
    ours(History(Plan(Format.SWISS), (1, 2)))
    held = [report(f"times faster at {size}", run(theirs, size) / run(ours, size), at_least=1) for size in SIZES]
    return all(held)


if __name__ == "__main__":
    sys.exit(not main())
