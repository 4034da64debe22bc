"""Titles must not make a profile slow: `uv run python -m benchmarks.seasons`."""

import asyncio
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.timing import best_times, report
from bot.core import ledger, people
from bot.core.context import Actor, Core, Person
from bot.features.ladders import ladders
from bot.features.stats import titles
from storage import matches, ratings
from storage.engine.database import Database
from storage.ledger import BEGINNING, END, add_season
from storage.matches import NewMatch, Status

PLAYERS = 5000
SEASONS = 24
MATCHES_A_SEASON = 2000
MONTH = 30 * 86_400


async def build(core):
    """Two years of monthly seasons, and a player who is in every one."""
    actor, random, began = Actor.operator(1), Random(1), core.now() - (SEASONS + 1) * MONTH
    ladder = await ladders.create(core, actor, "Main", "elo")
    async with core.db.write() as db:
        ids = [(await people.enrol(db, 1, Person(f"Player {number}"))).id for number in range(PLAYERS)]
        for season in range(SEASONS):
            pairs = [ids[:2], *(random.sample(ids, 2) for _match in range(MATCHES_A_SEASON - 1))]
            games = [NewMatch(began + season * MONTH, [([one], 1), ([other], 2)]) for one, other in pairs]
            await matches.add(db, ladder, games, Status.CONFIRMED, core.now(), None)
            await add_season(db, ladder.id, None, (began + (season + 1) * MONTH, 0), keep=0.5)
        await ledger.replay(db, ladder, BEGINNING)
    return ladder, ids[0]


def main():
    with TemporaryDirectory() as folder, asyncio.Runner() as runner:
        core = Core(Database(Path(folder) / "seasons.db"))
        runner.run(core.db.open())
        try:
            ladder, regular = runner.run(build(core))
            all_titles, table = best_times(
                lambda: runner.run(titles.of_player(core.db.quick, ladder, regular)),
                lambda: runner.run(ratings.summaries_before(core.db.quick, ladder.id, END)),
            )
        finally:
            runner.run(core.db.close())
    print(f"titles of {SEASONS} seasons: {all_titles * 1000:.1f} ms; one table of {PLAYERS:,}: {table * 1000:.1f} ms")
    return report("titles, against reading one whole table", all_titles / table, at_most=2)


if __name__ == "__main__":
    sys.exit(not main())
