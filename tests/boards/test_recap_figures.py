from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.context import Actor, Person
from bot.features.boards import recaps
from bot.features.boards.pictures.recap import RecapPicture
from bot.features.boards.recaps import Tally, Upset
from bot.features.matches import result
from tests.support.matches import beats, record

MOD = Actor.operator(1)
DAY = 24 * 60 * 60


async def week_until_tomorrow(core, ladder):
    return await recaps.week_before(core, ladder, core.clock() + timedelta(days=1))


async def test_climbers_upset_and_streaks(core):
    await record(core, MOD, [beats("Otter", "Marten"), beats("Badger", "Heron")], at=core.now() - 10 * DAY)
    draw = result.two_sides([Person("Stoat")], [Person("Wren")], 0)
    ladder = await record(core, MOD, [beats("Marten", "Otter"), draw, *[beats("Badger", "Vole")] * 2])
    recap = await week_until_tomorrow(core, ladder)
    assert (recap.matches, recap.players) == (4, 6)
    # Marten, on 1452 against 1548 with K = 92.8, had a 36.5% chance.
    assert Tally("Marten", 59) in recap.climbers
    assert [climber.name for climber in recap.climbers] == ["Badger", "Marten"]
    assert recap.upset == Upset(3, ("Marten",), ("Otter",), 96)
    assert recap.streaks == (Tally("Badger", 3),)


async def test_a_loss_ends_a_streak(core):
    games = [*[beats("Otter", "Marten")] * 4, *[beats("Marten", "Otter")] * 3]
    assert (await week_until_tomorrow(core, await record(core, MOD, games))).streaks == (Tally("Marten", 3),)


@pytest.mark.parametrize("flag", ["hidden", "banned"])
async def test_those_kept_off_tables_are_not_named(core, flag):
    ladder = await record(core, MOD, [beats("Otter", "Marten"), *[beats("Marten", "Otter")] * 3])
    async with core.db.write() as db:
        await db.run(f"UPDATE players SET {flag} = true WHERE name = 'Marten'")
    assert "Marten" not in RecapPicture("en", await week_until_tomorrow(core, ladder)).as_text()


@pytest.mark.parametrize(("idle_days", "days_left"), [(23, None), (24, 7), (30.5, 1), (31, None)])
async def test_the_first_point_goes_after_31_whole_days(core, idle_days, days_left):
    ladder = await record(core, MOD, [beats("Otter", "Marten")], at=core.now() - int(idle_days * DAY))
    idle = (await week_until_tomorrow(core, ladder)).idle
    assert [tally.count for tally in idle] == ([days_left] * 2 if days_left else [])


@pytest.mark.parametrize(("sunday", "utc_hour"), [((3, 29), 8), ((10, 25), 9)])
def test_the_hour_holds_across_a_clock_change(sunday, utc_hour):
    saturday = datetime(2026, *sunday, tzinfo=UTC) - timedelta(days=1)
    upcoming = recaps.last_slot(6, int(saturday.timestamp()), ZoneInfo("Europe/Berlin")) + recaps.WEEK
    assert upcoming == datetime(2026, *sunday, utc_hour, tzinfo=UTC)
