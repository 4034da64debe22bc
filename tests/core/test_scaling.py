"""Everyday requests must not do more work as a ladder's history grows. Work is counted in SQLite's instructions."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from bot.core import people
from bot.core.context import Actor, Person
from bot.features.ladders import standings
from bot.features.matches.result import two_sides
from bot.features.stats import profiles
from bot.scoring.ratings.decay import DAY
from storage.engine.database import Reader
from tests.support.matches import beats, record

OPERATOR = Actor.operator(1)


async def profile(core, ladder):
    await profiles.profile(core, ladder, await people.find(core.db.quick, 1, Person("Otter")))


async def instructions(core, look, ladder, monkeypatch):
    counter = count()
    with closing(sqlite3.connect(core.db.path)) as connection, monkeypatch.context() as patch:

        async def counted(_reader, sql, *parameters):
            return connection.execute(sql, parameters).fetchall()

        connection.set_progress_handler(lambda: next(counter) < 0, 1)
        patch.setattr(Reader, "all", counted)
        await look(core, ladder)
    return next(counter)


@pytest.mark.parametrize("look", [profile, standings.board])
async def test_other_players_matches_do_not_slow_a_look(core, look, monkeypatch):
    doubles = two_sides([Person("Otter"), Person("Wren")], [Person("Marten"), Person("Pike")], 1)
    await record(core, OPERATOR, [doubles] * 5, at=core.now() - 10 * DAY)
    ladder = await record(core, OPERATOR, [beats("Heron", "Stoat")] * 20, at=core.now() - DAY)
    before = await instructions(core, look, ladder, monkeypatch)
    await record(core, OPERATOR, [beats("Heron", "Stoat")] * 300, at=core.now() - DAY)
    assert await instructions(core, look, ladder, monkeypatch) < 1.1 * before
