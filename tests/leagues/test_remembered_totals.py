"""A season's totals are added up once, with no connection held, and are never stale."""

import asyncio
import random
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from bot.core import people
from bot.core.context import Actor, Person
from bot.features.leagues import directory, events, seasons, stats, tables, totals
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from storage.engine.database import SNAPSHOT_CONNECTIONS, Database
from storage.leagues import league_results

MEMBERS = [Person(f"P{number}", 100 + number) for number in range(6)]
ANY_EVENT = "(SELECT id FROM league_events ORDER BY (id * ?1) % 7 LIMIT 1)"
CHANGES = [
    f"UPDATE league_events SET voided = NOT voided WHERE id = {ANY_EVENT}",
    f"UPDATE league_events SET played_at = played_at - ?1, name = 'Night ' || ?1 WHERE id = {ANY_EVENT}",
    f"DELETE FROM league_events WHERE id = {ANY_EVENT}",
    f"UPDATE league_finishes SET points = nullif(?1, 3) WHERE seat = 1 AND event_id = {ANY_EVENT}",
    f"DELETE FROM league_finishes WHERE seat = 0 AND event_id = {ANY_EVENT}",
    "UPDATE players SET hidden = NOT hidden WHERE id = ?1",
    "UPDATE players SET banned = NOT banned WHERE id = ?1",
    "UPDATE players SET name = name || '!' WHERE id = ?1",
    "UPDATE league_seasons SET counting = 'best', count = ?1",
    "INSERT INTO league_bonuses (season_id, player_id, points, reason, at) VALUES (1, ?1, 2.5, 'Hosting', 0)",
]


async def hold(db, league, now, order):
    finishers = [(person, Finish(place)) for place, person in enumerate(order, 1)]
    await events.add(db, league, events.Draft(finishers, Terms()), now)


async def open_league(core, guild_id=1):
    league = await directory.create(core, Actor.operator(guild_id), "Fridays", parse("p - f + 1"))
    async with core.db.write() as db:
        for member in MEMBERS:
            await people.enrol(db, guild_id, member)
        await hold(db, league, core.now(), MEMBERS)
    return league


async def afresh(db, league):
    season = await seasons.running(db, league)
    held = [event for event in await league_results.of_season(db, season.id) if not event.voided]
    return await tables.from_results(db, league, season, held, await league_results.results(db, held))


@pytest.mark.parametrize("seed", range(2))
async def test_random_changes_by_another_writer_and_rollbacks(core, seed):
    chance, league = random.Random(seed), await open_league(core)
    async with Database(core.db.path) as elsewhere:
        for _look in range(100):
            with suppress(InterruptedError):
                async with elsewhere.write() as db:
                    if chance.random() < 0.25:
                        await hold(db, league, core.now(), chance.sample(MEMBERS, 4))
                    else:
                        await db.run(chance.choice(CHANGES), chance.randint(1, 6))
                    if chance.random() < 0.2:
                        assert await tables.read(db, league) == await afresh(db, league)
                        raise InterruptedError
            assert await tables.get(core, league) == await afresh(core.db.quick, league)


async def test_a_restored_copy_that_goes_another_way(core, tmp_path):
    league = await open_league(core)
    with closing(sqlite3.connect(core.db.path)) as source:
        source.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    async with Database(tmp_path / "backup.db") as restored:
        for each, order, points in [(core, MEMBERS[:2], [8, 6]), (replace(core, db=restored), MEMBERS[1::-1], [7, 7])]:
            async with each.db.write() as db:
                await hold(db, league, core.now(), order)
            assert [row.points for row in (await tables.get(each, league)).rows[:2]] == points


@pytest.mark.parametrize("leagues_asked_for", [1, 20])
async def test_no_connection_is_held_while_twenty_tables_are_added_up(core, monkeypatch, leagues_asked_for):
    other, *busy = [await open_league(core, guild_id) for guild_id in range(1, leagues_asked_for + 2)]
    busy = [(league, await seasons.running(core.db.quick, league)) for league in busy]
    await tables.get(core, other)
    begun, all_begun, may_finish = [], asyncio.Event(), asyncio.Event()

    async def held_up(_items, work):
        begun.append(work)
        if len(begun) == len(busy):
            all_begun.set()
        await may_finish.wait()
        return work()

    monkeypatch.setattr(totals, "off_loop", held_up)
    looks = [tables.get, stats.of_season]
    asked = asyncio.gather(*(looks[number % 2](core, *busy[number % len(busy)]) for number in range(20)))
    # Nothing is timed: the limit only turns a deadlock into a failure.
    async with asyncio.timeout(60):
        await all_begun.wait()
        assert core.db._idle_readers.qsize() == SNAPSHOT_CONNECTIONS
        assert len((await tables.get(core, other)).rows) == len(MEMBERS)
        may_finish.set()
        await asked
    assert len(begun) == len(busy)
