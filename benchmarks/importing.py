"""Importing grows linearly: 500,000 rows against 50,000, each in a process of its own.

Run it with `python -m benchmarks.importing`. It takes a few minutes, and needs Linux or macOS.
"""

import asyncio
import multiprocessing
import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import report
from bot.core import previews
from bot.core.context import Actor, Core
from bot.features import imports
from bot.features.imports.sheets import SheetOptions, read_ladder_sheet
from storage.engine.database import Database

SIZES = 50_000, 500_000
ROWS_A_DAY = 50
PLAYERS = 1000


def history(rows):
    chance = random.Random(rows)
    lines = ["date,player1,player2,score1,score2,venue"]
    for row in range(rows):
        day = date(1990, 1, 1) + timedelta(days=row // ROWS_A_DAY)
        first, second = chance.sample(range(PLAYERS), 2)
        lines.append(f"{day},Otter {first},Otter {second},{chance.randrange(6)},{chance.randrange(6)},Hall")
    return "\n".join(lines).encode()


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


async def write(sheet, folder):
    async with Database(Path(folder, "bench.db")) as database:
        planner = imports.planner(sheet, imports.Request(), skip_bad=False)
        done = await previews.apply(Core(database), Actor.operator(1), planner)
    return done.new


def measure(rows):
    """CPU seconds to read, CPU seconds to write, and the memory that both add."""
    read_ladder_sheet(history(10), SheetOptions())
    idle = peak_mb()
    data = history(rows)
    started = time.process_time()
    sheet = read_ladder_sheet(data, SheetOptions())
    read = time.process_time()
    with TemporaryDirectory() as folder:
        assert asyncio.run(write(sheet, folder)) == rows
    return read - started, time.process_time() - read, peak_mb() - idle


def main():
    figures = []
    for rows in SIZES:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures.append(pool.submit(measure, rows).result())
        print("{:>7,} rows: read {:.1f} s, write {:.1f} s, memory {:.0f} MB".format(rows, *figures[-1]))
    names = "reading time", "writing time", "memory"
    ratios = (large / small for small, large in zip(*figures, strict=True))
    holds = [report(f"{name} for ten times the rows", r, at_most=14) for name, r in zip(names, ratios, strict=True)]
    return all(holds)


if __name__ == "__main__":
    sys.exit(not main())
