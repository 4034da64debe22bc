"""Rescoring a season of 200 events of 100 players: how long it holds up the event loop, and what a table costs."""

import asyncio
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.timing import report
from bot.core import people, previews
from bot.core.context import Actor, Core, Person
from bot.features.leagues import changes, directory, events, tables
from bot.features.leagues.pictures import building
from bot.scoring.formula import Formula, parse
from bot.scoring.league.event import Finish, Terms
from storage.engine.database import Database

EVENTS, FIELD = 200, 100
FORMULAS = [f"{bounty} * k + (c > 0 ? sqrt(p * b * b / c) / (f + 1) : sqrt(p) / (f + 1))" for bounty in range(1, 6)]
OPERATOR = Actor.operator(1)


async def seed(core):
    chance = random.Random(1)
    league = await directory.create(core, OPERATOR, "Benchmark", parse("p - f + 1"))
    async with core.db.write() as db:
        players = [await people.enrol(db, 1, Person(f"Player {number}")) for number in range(150)]
        for _event in range(EVENTS):
            finishers = [
                (people.person_of(player), Finish(place, chance.randrange(4), chance.randrange(3)))
                for place, player in enumerate(chance.sample(players, FIELD), 1)
            ]
            await events.add(db, league, events.Draft(finishers, Terms(buy_in=20)), core.now())
    return league


async def watched(work):
    """How long the work took, and the longest that a 1 ms heartbeat waited meanwhile."""
    task, longest = asyncio.ensure_future(work), 0
    started = time.perf_counter()
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    task.result()
    return time.perf_counter() - started, longest


async def main():
    with TemporaryDirectory() as folder:
        async with Database(Path(folder, "league.db")) as database:
            core = Core(database)
            league = await seed(core)

            async def standings():
                building.standings(await tables.get(core, league))

            saves, looks, reads = [], [], []
            for formula in FORMULAS:
                change = changes.Change(parse(formula))
                shown = asyncio.create_task(previews.preview(core, OPERATOR, changes.changing(league, change)))
                looks.append(await watched(shown))
                saves.append(
                    await watched(previews.confirm(core, OPERATOR, changes.changing(league, change), shown.result()))
                )
                with patch.object(Formula, "evaluate", side_effect=AssertionError("the table evaluated a formula")):
                    reads.append(await watched(standings()))

    for what, runs in {"preview": looks, "save": saves, "table": reads}.items():
        stalls = [stall * 1000 for _seconds, stall in runs]
        print(
            f"{what}: {min(runs)[0]:.2f} s; the loop's longest wait in a round, {min(stalls):.0f}–{max(stalls):.0f} ms"
        )
    return all(
        [
            report("longest wait over rescoring time", min(stall / total for total, stall in saves), at_most=0.1),
            report("table time over rescoring time", min(reads)[0] / min(saves)[0], at_most=0.25),
        ]
    )


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
