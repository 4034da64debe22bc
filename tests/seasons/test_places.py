"""An ended season keeps its places through a late end and an upgrade."""

import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from bot.core.context import Actor, Core, Person
from bot.features import privacy
from bot.features.leagues import directory, events
from bot.features.seasons import calendars, schedule
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish
from storage.engine.database import Database
from tests.compatibility.stored import seen_then, shown_tables, unpack
from tests.support.matches import beats, record
from tests.support.seasons import end_season

OPERATOR = Actor.operator(1)
OTTER, MARTEN = Person("Otter", 11), Person("Marten", 12)
DAY = 86_400


@pytest.fixture(params=["ladder", "league"])
async def competition(core, request):
    if request.param == "ladder":
        return await record(core, OPERATOR, [beats(OTTER, MARTEN)])
    league = await directory.create(core, OPERATOR, "Fridays", parse("p - f + 1"))
    await events.record(core, OPERATOR, league, events.Draft([(OTTER, Finish(1)), (MARTEN, Finish(2))]))
    return league


@pytest.mark.parametrize(("hours", "names"), [(23, ["Marten"]), (25, ["Otter", "Marten"])])
async def test_a_late_end_goes_by_who_was_hidden_at_its_scheduled_moment(core, competition, hours, names):
    await end_season(core, OPERATOR, competition, at=core.now() + DAY)
    core.clock.advance(hours=hours)
    await privacy.set_hidden(core, 1, OTTER, True)
    core.clock.advance(days=3)
    await schedule.end_due(core, 1)
    podium = await calendars.of(competition).podium(core.db.quick, 1, core.now())
    assert [each.name for each in podium.medallists] == names


async def test_a_place_that_an_older_version_gave_back_to_a_returning_player_is_kept(tmp_path):
    path, then = unpack("schema-9", tmp_path), seen_then("schema-9")
    with closing(sqlite3.connect(path)) as old, old:
        otter, guild_id = old.execute("SELECT id, guild_id FROM players WHERE name = 'Otter'").fetchone()
        [(first, began), *_between, (last, latest)] = old.execute("SELECT id, at FROM audit_log ORDER BY id")
        old.executemany(
            "INSERT INTO audit_log (id, guild_id, at, action, player_id, details) VALUES (?, ?, ?, ?, ?, '{}')",
            [
                (first - 1, guild_id, began, "privacy.hidden", otter),
                (last + 1, guild_id, latest, "privacy.shown", otter),
            ],
        )
    async with Database(path) as database:
        shown = await shown_tables(Core(database, lambda: datetime.fromisoformat(then["at"])))
    for season in ("Main, season 1", "Fridays, season 1"):
        assert shown[season] == then["tables"][season]
