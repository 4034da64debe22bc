"""Importing grows linearly, the first time and again: 500,000 rows against 50,000, each in a process of its own.

Run it with `python -m benchmarks.importing [fewer rows]`. It takes a few minutes, and needs Linux or macOS.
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
from types import SimpleNamespace

from benchmarks.timing import report
from bot.core import previews
from bot.core.context import Actor, Core
from bot.features import imports
from bot.features.imports.sheets import SheetOptions, read_ladder_sheet
from storage.engine.database import Database

FEWEST_ROWS = 50_000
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


def edited(data):
    """One score in twenty is corrected, and a player is spelt another way throughout."""
    lines = data.replace(b"Otter 7,", b"Otter 7 Jr,").split(b"\n")
    lines[1::20] = [line.replace(b",Hall", b"1,Hall") for line in lines[1::20]]
    return b"\n".join(lines)


async def write(sheet, folder):
    async with Database(Path(folder, "bench.db")) as database:
        request = imports.answered(imports.Request(), {"changed": "replace"})
        done = await previews.apply(Core(database), Actor.operator(1), imports.planner(sheet, request, skip_bad=False))
    # Not the summary, which holds the sheet: `asyncio.run` takes the repr of its result.
    return SimpleNamespace(new=done.new, known=done.known, corrected=done.corrected)


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def measure(rows):
    """CPU seconds to read and to write, the memory that both add, and seconds for the same and a corrected file."""
    read_ladder_sheet(history(10), SheetOptions())
    idle = peak_mb()
    data = history(rows)
    sheet, reading = timed(read_ladder_sheet, data, SheetOptions())
    with TemporaryDirectory() as folder:
        first, writing = timed(asyncio.run, write(sheet, folder))
        memory = peak_mb() - idle
        same, repeating = timed(asyncio.run, write(sheet, folder))
        sheet = read_ladder_sheet(edited(data), SheetOptions())
        again, correcting = timed(asyncio.run, write(sheet, folder))
    assert (first.new, same.known, again.new) == (rows, rows, 0)
    assert again.corrected >= rows // 20
    return reading, writing, memory, repeating, correcting


def main():
    figures = []
    fewest = int(sys.argv[1]) if sys.argv[1:] else FEWEST_ROWS
    for rows in (fewest, 10 * fewest):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures.append(pool.submit(measure, rows).result())
        line = "{:>7,} rows: read {:.2f} s, write {:.2f} s, memory {:.0f} MB; again {:.2f} s, corrected {:.2f} s"
        print(line.format(rows, *figures[-1]))
    names = "reading time", "writing time", "memory", "time to import again", "time to correct"
    ratios = (large / small for small, large in zip(*figures, strict=True))
    holds = [report(f"{name} for ten times the rows", r, at_most=14) for name, r in zip(names, ratios, strict=True)]
    return all(holds)


if __name__ == "__main__":
    sys.exit(not main())
