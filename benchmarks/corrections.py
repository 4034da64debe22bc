"""Voiding the oldest of 100,000 matches, beside a bare read and rewrite of the same rows.

Run it with `python -m benchmarks.corrections`. It takes about two minutes.
"""

import asyncio
import gc
import random
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.league import watched
from benchmarks.timing import report
from bot.app.runner import COLLECTION_THRESHOLD
from bot.core import ledger, people, previews
from bot.core.context import Actor, Core, Person
from bot.features.ladders import ladders, standings
from bot.features.matches import views
from bot.features.referee import rulings
from storage import matches
from storage.engine.database import Database
from storage.ledger import BEGINNING
from storage.matches import NewMatch, Status

SMALL, LARGE = 10_000, 100_000
PLAYERS = 500
TAIL = 10
ROUNDS = 3
OPERATOR = Actor.operator(1)


async def seed(core, count, kind="elo"):
    chance, first = random.Random(1), core.now() - count * 600
    ladder = await ladders.create(core, OPERATOR, "Benchmark", kind)
    async with core.db.write() as db:
        ids = [(await people.enrol(db, 1, Person(f"Player {number}"))).id for number in range(PLAYERS)]
        pairs = (chance.sample(ids, 2) for _match in range(count))
        history = [NewMatch(first + i * 600, [([a], 1), ([b], 2)], "3-1") for i, (a, b) in enumerate(pairs)]
        await matches.add(db, ladder, history, Status.CONFIRMED, core.now(), None)
        await ledger.replay(db, ladder, BEGINNING)
    return ladder


def bare_rewrite(path):
    """Processor seconds for plain sqlite3 to read the matches and replace their steps with rows that are ready."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        steps = db.execute("SELECT * FROM steps").fetchall()
        started = time.process_time()
        db.execute("BEGIN IMMEDIATE")
        db.execute(
            """SELECT played_at, seq, score, side, place, player_id FROM matches JOIN participants ON match_id = id
               WHERE ladder_id = 1 AND status = 'confirmed' ORDER BY played_at, seq"""
        ).fetchall()
        db.execute("DELETE FROM steps WHERE ladder_id = 1")
        db.executemany(f"INSERT INTO steps VALUES ({', '.join('?' * len(steps[0]))})", steps)
        db.execute("COMMIT")
        return time.process_time() - started


async def void(core, number):
    """Processor seconds of a void's Confirm, and the event loop's longest stall while the match is restored.

    The heartbeat that finds a stall takes processor time of its own.
    """
    voiding = rulings.void((await views.show(core, 1, number)).match, "Benchmark")
    shown = await previews.preview(core, OPERATOR, voiding)
    started = time.process_time()
    await previews.confirm(core, OPERATOR, voiding, shown)
    seconds = time.process_time() - started
    restoring = rulings.restore((await views.show(core, 1, number)).match)
    _seconds, stall = await watched(previews.apply(core, OPERATOR, restoring, show=lambda _outcome: None))
    return seconds, stall


async def reads_during_a_void(core, ladder):
    """The slowest leaderboard, and the slowest lookup of the kind that comes before a command is acknowledged."""
    voiding, slowest = asyncio.ensure_future(void(core, 1)), [0.0, 0.0]
    while not voiding.done():
        for index, read in enumerate([standings.board(core, ladder), views.glance(core, 1, LARGE)]):
            slowest[index] = max(slowest[index], (await watched(read))[0])
        await asyncio.sleep(0.1)
    await voiding
    return slowest


async def main():
    gc.set_threshold(COLLECTION_THRESHOLD)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        small, large = [
            Core(await stack.enter_async_context(Database(Path(folder, f"{n}.db")))) for n in (SMALL, LARGE)
        ]
        await seed(small, SMALL)
        ladder = await seed(large, LARGE)
        voids = [(large, 1), (small, 1), (large, LARGE - TAIL), (small, SMALL - TAIL)]
        bare, rounds = [], []
        for _round in range(ROUNDS):
            bare.append(bare_rewrite(large.db.path))
            rounds.append([await void(core, number) for core, number in voids])
        board, lookup = await reads_during_a_void(large, ladder)

    oldest, oldest_small, recent, recent_small = (
        min(seconds for seconds, _stall in each) for each in zip(*rounds, strict=True)
    )
    stall = max(each[0][1] for each in rounds)
    print(f"oldest of {LARGE:,}: {oldest:.2f} s; bare: {min(bare):.2f} s; oldest of {SMALL:,}: {oldest_small:.2f} s")
    print(f"with {TAIL} after it: {recent * 1000:.1f} ms of {LARGE:,}, {recent_small * 1000:.1f} ms of {SMALL:,}")
    return all(
        [
            report("the oldest, against a bare read and rewrite", oldest / min(bare), at_most=1.5),
            report("the oldest, for ten times the matches", oldest / oldest_small, at_most=14),
            report("a recent one, for ten times the matches", recent / recent_small, at_most=2),
            report("longest stall of the event loop in any round, ms", stall * 1000, at_most=100),
            report("slowest leaderboard meanwhile, as a share of the void", board / oldest, at_most=0.5),
            report("slowest lookup meanwhile, as a share of Discord's 3 s", lookup / 3, at_most=0.33),
        ]
    )


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
