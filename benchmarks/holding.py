"""How long a long job holds the one writer, against plain sqlite3 writing just the rows that the job changed.

Another server commits all the while. Run it with `python -m benchmarks.holding [JOB...]`. It takes a few minutes.
"""

import asyncio
import gc
import shutil
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import corrections, importing, league
from benchmarks.timing import report
from bot.app.runner import COLLECTION_THRESHOLD
from bot.core import people, previews
from bot.core.context import Actor, Core, Person
from bot.features import imports
from bot.features.imports.sheets import SheetOptions, read_ladder_sheet
from bot.features.leagues import changes
from bot.features.matches import views
from bot.features.referee import rulings
from bot.scoring.formula import parse
from storage.engine.database import Database

ROUNDS = 3
OPERATOR = Actor.operator(1)


class WatchedDatabase(Database):
    longest = 0.0, 0.0

    @asynccontextmanager
    async def write(self):
        async with super().write() as db:
            started = clocks()
            yield db
        self.longest = max(self.longest, since(started))


def clocks():
    return time.process_time(), time.perf_counter()


def since(started):
    return tuple(now - then for now, then in zip(clocks(), started, strict=True))


async def void(core, kind="elo"):
    await corrections.seed(core, corrections.LARGE, kind)
    match = (await views.show(core, 1, 1)).match
    return lambda: rulings.void(match, "Benchmark")


async def void_with_skill(core):
    """Skill does not round, so nearly every later step changes."""
    return await void(core, "skill")


async def first_import(_core):
    sheet = read_ladder_sheet(importing.history(importing.FEWEST_ROWS), SheetOptions())
    return lambda: imports.planner(sheet, imports.Request(), skip_bad=False)


async def rescoring(core):
    made = await league.seed(core)
    return lambda: changes.changing(made, changes.Change(parse(league.FORMULAS[0])))


JOBS = {job.__name__: job for job in (void, void_with_skill, first_import, rescoring)}


async def held(path, planner):
    """Processor and clock seconds of the longest transaction."""
    async with WatchedDatabase(path) as database:
        core = Core(database)
        shown = await previews.preview(core, OPERATOR, planner)
        confirming = asyncio.create_task(previews.confirm(core, OPERATOR, planner, shown))
        while not confirming.done():
            async with database.write() as db:
                await people.enrol(db, 2, Person(f"Neighbour {time.time()}"))
            await asyncio.sleep(0.05)
        confirming.result()
    return database.longest


def differences(before, after):
    """Statements, each with its rows, that turn one database into the other. Updates set only what differs."""
    with closing(sqlite3.connect(after)) as db:
        db.execute("ATTACH ? AS old", [str(before)])
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"):
            columns = db.execute("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk", [table]).fetchall()
            names, keys = [f'"{name}"' for name, _key in columns], sum(key > 0 for _name, key in columns)
            listed = f"SELECT {', '.join(names)} FROM"
            old, new = (
                {row[-keys:]: row for row in db.execute(f"{listed} {one}.{table} EXCEPT {listed} {other}.{table}")}
                for one, other in (("old", "main"), ("main", "old"))
            )
            where, both = " AND ".join(f"{name} = ?" for name in names[-keys:]), sorted(old.keys() & new.keys())
            moved = [i for i in range(len(names)) if any(old[key][i] != new[key][i] for key in both)]
            yield f"DELETE FROM {table} WHERE {where}", sorted(old.keys() - new.keys())
            yield (
                f"UPDATE {table} SET {', '.join(f'{names[i]} = ?' for i in moved)} WHERE {where}",
                [(*(new[key][i] for i in moved), *key) for key in both],
            )
            yield (
                f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})",
                [new[key] for key in sorted(new.keys() - old.keys())],
            )


def bare_write(path, statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        db.executescript("BEGIN IMMEDIATE; PRAGMA defer_foreign_keys = ON")
        started = clocks()
        for sql, rows in statements:
            db.executemany(sql, rows)
        db.execute("COMMIT")
        return since(started)


async def measure(name, folder):
    before, after, bare = (Path(folder, f"{name}-{each}.db") for each in ("before", "after", "bare"))
    async with Database(before) as database:
        planner = await JOBS[name](Core(database))
    rounds, statements = [], None
    for _round in range(ROUNDS):
        ours = await held(Path(shutil.copy(before, after)), planner())
        statements = statements or [(sql, rows) for sql, rows in differences(before, after) if rows]
        rounds.append((*ours, *bare_write(shutil.copy(before, bare), statements)))
    figures = [median(each) for each in zip(*rounds, strict=True)]
    line = "{}, {:,} rows: held for {:.2f} s of processor time and {:.2f} s in all; bare, {:.2f} s and {:.2f} s"
    print(line.format(name, sum(len(rows) for _sql, rows in statements), *figures))
    return report("against the bare write, in processor time", figures[0] / figures[2], at_most=1.5)


async def main():
    gc.set_threshold(COLLECTION_THRESHOLD)
    with TemporaryDirectory() as folder:
        holds = [await measure(name, folder) for name in sys.argv[1:] or JOBS]
    return all(holds)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
