"""A confirmation beside a bare commit, and everyday requests on a long history beside a short one.

Run it with `python -m benchmarks.scaling [FOLDER]`. It takes about three minutes, nearly all to build the databases,
which FOLDER keeps for the next run.
"""

import asyncio
import os
import random
import shutil
import sqlite3
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiosqlite

from benchmarks.timing import report
from benchmarks.world import Club, built, workplace
from bot.core import people
from bot.core.context import Actor, Core
from bot.features.ladders import ladders, standings
from bot.features.matches import confirmation, reports, result
from bot.features.stats import profiles
from storage.engine.database import Database

ROUNDS = 100
SHORT, LONG = Club(0, 500, 10_000), Club(0, 500, 1_000_000)
# A profile draws a player's latest 150 matches. Here they have that many, and on the short ladder only 40.
FULL_GRAPH = Club(0, 500, 40_000)
BARE_SETUP = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS bare (value)"
BARE_COMMIT = ("BEGIN IMMEDIATE", "INSERT INTO bare VALUES (1)", "COMMIT")


class Samples(defaultdict):
    def __init__(self):
        super().__init__(list)

    async def take(self, key, work, clock=time.perf_counter):
        started = clock()
        outcome = await work
        self[key].append(clock() - started)
        return outcome

    def ms(self, *key):
        return 1000 * median(self[key])


async def play_and_look(core, club, chance, samples):
    """Every look follows a change to the ladder. Drawing is left out, since it costs the same at any size."""
    winner, loser = map(club.person, chance.sample(range(club.players), 2))
    ladder, player = await ladders.pick(core, Actor(club.id), None), await people.find(core.db.quick, club.id, winner)
    for look, work in [
        ("leaderboard page", lambda: standings.board(core, ladder)),
        ("profile", lambda: profiles.profile(core, ladder, player)),
    ]:
        view = await reports.submit(
            core, Actor(club.id, winner), reports.Report(result.two_sides([winner], [loser], 1))
        )
        await samples.take((club, "confirmation"), confirmation.confirm(core, Actor(club.id, loser), view.match.number))
        await samples.take((club, look), work(), time.process_time)


async def commit_through_aiosqlite(connection):
    for statement in BARE_COMMIT:
        await connection.execute(statement)


async def commit_directly(connection):
    for statement in BARE_COMMIT:
        connection.execute(statement)


async def measure(folder, scratch):
    samples, chance = Samples(), random.Random(1)
    async with AsyncExitStack() as stack:
        cores = {}
        for club in (SHORT, FULL_GRAPH, LONG):
            path = Path(shutil.copy(await built(folder, [club]), scratch))
            cores[club] = Core(await stack.enter_async_context(Database(path)))
        threaded = await stack.enter_async_context(aiosqlite.connect(f"{scratch}/bare.db", isolation_level=None))
        direct = stack.enter_context(closing(sqlite3.connect(f"{scratch}/direct.db", isolation_level=None)))
        await threaded.executescript(BARE_SETUP)
        direct.executescript(BARE_SETUP)
        os.sync()
        for _round in range(ROUNDS):
            for club in (SHORT, FULL_GRAPH, LONG):
                await samples.take(("aiosqlite",), commit_through_aiosqlite(threaded))
                await samples.take(("sqlite3",), commit_directly(direct))
                await play_and_look(cores[club], club, chance, samples)
    return samples


def main():
    with workplace() as folder, TemporaryDirectory(dir=folder) as scratch:
        ms = asyncio.run(measure(folder, scratch)).ms
    requests = ("confirmation", "leaderboard page", "profile")
    print(f"bare commit: {ms('aiosqlite'):.2f} ms through aiosqlite, {ms('sqlite3'):.2f} ms through sqlite3")
    for club in (SHORT, FULL_GRAPH, LONG):
        print(f"{club.players:,} players, {club.matches:,} matches:", *(f"{r} {ms(club, r):.1f} ms;" for r in requests))
    return all(
        [
            report("a confirmation, against a bare commit", ms(LONG, "confirmation") / ms("aiosqlite"), at_most=12),
            *(
                report(f"a {r}, for 100 times the matches", ms(LONG, r) / ms(SHORT, r), at_most=1.5)
                for r in requests[:2]
            ),
            report("a profile, for 25 times the matches", ms(LONG, "profile") / ms(FULL_GRAPH, "profile"), at_most=1.5),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
