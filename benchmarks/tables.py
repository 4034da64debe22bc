"""Reading a large ladder or league beside a small one, and another server's table during many such reads.

Run it with `python -m benchmarks.tables [FOLDER]`. FOLDER keeps the ladders, which take a minute to build.
"""

import asyncio
import random
import shutil
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import report
from benchmarks.world import Club, built, workplace
from bot.core import people
from bot.core.context import Actor, Core, Person
from bot.features.boards import boards
from bot.features.ladders import ladders, standings
from bot.features.leagues import directory, events, tables
from bot.features.leagues.pictures import building
from bot.features.matches import confirmation, reports, result
from bot.features.stats import profiles
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from storage.engine.database import Database
from tests.support import web

ROUNDS, FIELD, AT_ONCE = 30, 200, 20
SIZES, MATCHES_PER_PLAYER, SEASONS = (500, 50_000), 5, (50, 500)


async def timed(work, clock=time.process_time):
    started = clock()
    await work
    return 1000 * (clock() - started)


async def confirm_a_match(core, club, chance):
    """Returns its winner. The last seats are the hidden players'."""
    winner, loser = map(club.person, chance.sample(range(club.players * 99 // 100), 2))
    view = await reports.submit(core, Actor(club.id, winner), reports.Report(result.two_sides([winner], [loser], 1)))
    await confirmation.confirm(core, Actor(club.id, loser), view.match.number)
    return await people.find(core.db.quick, club.id, winner)


def looks_at(core, ladder, club, visitor):
    async def visit(path):
        (await visitor.get(path)).raise_for_status()

    return {
        "first page": lambda _player: standings.board(core, ladder),
        "middle page": lambda _player: standings.board(core, ladder, page=club.players // 20),
        "own page": lambda player: standings.board(core, ladder, find=player),
        "profile": lambda player: profiles.profile(core, ladder, player),
        "board's timer": lambda _player: boards.next_change(core, ladder),
        "site's ladder": lambda _player: visit(f"/s/club/ladders/{ladder.id}"),
        "site's player": lambda player: visit(f"/s/club/players/{player.id}"),
        "API's standings": lambda _player: visit(f"/api/v1/club/ladders/{ladder.id}/standings"),
    }


async def of_ladders(folder, scratch, kind):
    """Default rules, so with decay. Every look follows a confirmation."""
    chance, samples, opened = random.Random(1), defaultdict(list), []
    async with AsyncExitStack() as stack:
        for club in (Club(0, size, size * MATCHES_PER_PLAYER, kind) for size in SIZES):
            path = Path(shutil.copy(await built(folder, [club]), scratch))
            core = Core(await stack.enter_async_context(Database(path)))
            async with core.db.write() as db:
                await db.run("UPDATE players SET hidden = true WHERE id > ?", club.players * 99 // 100)
            await web.publish(core, club.id)
            visitor = await stack.enter_async_context(web.open_web(core))
            opened.append((club, core, await ladders.pick(core, Actor(club.id), None), visitor))
        for _turn in range(3):
            for club, core, ladder, visitor in opened:
                # Both ladders have the same id, so each takes the other's place in memory.
                samples["first look", club.players].append(await timed(standings.board(core, ladder)))
                for name, look in [*looks_at(core, ladder, club, visitor).items()] * (ROUNDS // 3):
                    samples[name, club.players].append(await timed(look(await confirm_a_match(core, club, chance))))
    holds = []
    for name in dict.fromkeys(name for name, _size in samples):
        small, large = (median(samples[name, size]) for size in SIZES)
        print(f"{kind}, {name}: {small:.1f} ms and {large:.1f} ms")
        if name != "first look":
            holds.append(report("  for 100 times the players", large / small, at_most=3))
    return all(holds)


async def league_of(core, guild_id, held):
    chance = random.Random(1)
    league = await directory.create(core, Actor.operator(guild_id), "Benchmark", parse("p - f + 1"))
    async with core.db.write() as db:
        field = [people.person_of(await people.enrol(db, guild_id, Person(f"Player {n}"))) for n in range(FIELD)]
        for _event in range(held):
            finishers = [(person, Finish(place)) for place, person in enumerate(chance.sample(field, FIELD), 1)]
            await events.add(db, league, events.Draft(finishers, Terms()), core.now())
    return league


async def of_leagues(scratch):
    async with Database(Path(scratch, "leagues.db")) as database:
        core = Core(database)
        other, *leagues = [await league_of(core, number, held) for number, held in enumerate((5, *SEASONS), 1)]

        async def page(league):
            building.standings(await tables.get(core, league))

        first = [await timed(page(league)) for league in (other, *leagues)][1:]
        rounds = [[await timed(page(league)) for league in leagues] for _round in range(ROUNDS)]
        short, long = map(median, zip(*rounds, strict=True))
        print(f"standings: {short:.1f} ms and {long:.1f} ms; after a change, {first[0]:.0f} ms and {first[1]:.0f} ms")

        # The large season has just changed, so it has to be added up again.
        alone = median([await timed(page(other), time.perf_counter) for _round in range(ROUNDS)])
        async with core.db.write() as db:
            await events.set_voided(db, leagues[-1], 1, True, core.now())
        started, crowd = time.perf_counter(), asyncio.gather(*(page(leagues[-1]) for _each in range(AT_ONCE)))
        waits, tables_beside = [], []
        while not crowd.done():
            await asyncio.sleep(0.01)
            asked = time.perf_counter()
            async with core.db.read():
                waits.append(1000 * (time.perf_counter() - asked))
            tables_beside.append(await timed(page(other), time.perf_counter))
        total = 1000 * (time.perf_counter() - started)
        await crowd
    print(f"{AT_ONCE} at once take {total:.0f} ms. Meanwhile a snapshot opens in {median(waits):.1f} ms, and another")
    print(f"server's table takes {median(tables_beside):.0f} ms, {max(tables_beside):.0f} at most; {alone:.1f} alone")
    return all(
        [
            report("unchanged standings, for 10 times the events", long / short, at_most=2),
            report("the wait for a snapshot, as a share of the twenty's time", median(waits) / total, at_most=0.05),
        ]
    )


async def main():
    with workplace() as folder, TemporaryDirectory(dir=folder) as scratch:
        return all([*[await of_ladders(folder, scratch, kind) for kind in ("elo", "skill")], await of_leagues(scratch)])


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
