"""Boards and roles wait for the next moment at which time alone changes them, and for no other."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.context import Actor
from bot.features.boards import boards
from bot.features.ladders import standings
from bot.features.leagues import directory
from bot.features.roles import roles
from bot.features.roles.bands import Band, Measure
from tests.support.matches import beats, record
from tests.support.upkeep import hold_event, win

MOD = Actor.operator(1)
HOUR = 60 * 60
DAY = 24 * HOUR


def later(core, seconds):
    return replace(core, clock=lambda: core.clock() + timedelta(seconds=seconds))


async def waiting(club):
    return await club.core.db.quick.column("SELECT topic FROM outbox WHERE topic IN ('board', 'roles')")


@pytest.mark.parametrize(
    ("idle_days", "due_day"),
    [
        pytest.param(8, 31, id="the first point of decay"),
        pytest.param(31, 32, id="the next point"),
        pytest.param(140, 366, id="dropping off, once decay is at its cap"),
    ],
)
async def test_when_a_board_is_due(core, idle_days, due_day):
    ladder = await record(core, MOD, [beats("Otter", "Marten")])
    assert await boards.next_change(later(core, idle_days * DAY), ladder) == core.now() + due_day * DAY


async def test_a_board_is_due_when_a_match_reaches_the_table_of_a_week_ago(core):
    ladder = await record(core, MOD, [beats("Otter", "Marten")])
    assert await boards.next_change(core, ladder) == core.now() + 7 * DAY + 1


@pytest.mark.parametrize(
    ("band", "due_day"),
    [
        # Otter is on 1548 and Marten on 1452, and both lose a point a day from day 31.
        (Band(Measure.RATING, 1540, None), 39),
        (Band(Measure.RATING, None, 1450), 32),
        (Band(Measure.RATING, 1000, None), 366),
        (Band(Measure.PLACE, None, 2), 366),
    ],
)
async def test_when_a_role_is_due(core, band, due_day):
    await roles.add(core, MOD, 7, "Gold", await record(core, MOD, [beats("Otter", "Marten")]), band)
    assert await roles.next_change(core, 1) == core.now() + due_day * DAY


async def test_nothing_changes_between_the_moments_named(core):
    chance, names = random.Random(5), [f"Vole {number}" for number in range(14)]
    for hours_ago in sorted(chance.sample(range(60 * 24), 25), reverse=True):
        ladder = await record(core, MOD, [beats(*chance.sample(names, 2))], at=core.now() - hours_ago * HOUR)
    for number, band in enumerate([Band(Measure.PLACE, None, 3), Band(Measure.RATING, 1450, 1520)], 1):
        await roles.add(core, MOD, number, "Gold", ladder, band)

    async def earners(at):
        async with at.db.read() as db:
            ranked = (await standings.table(db, ladder, at.now())).ranked
        return {row.player for row in ranked if row.rank <= 3}, {
            r.player for r in ranked if 1449.5 <= r.rating < 1520.5
        }

    for shown, next_change in (
        (lambda at: standings.board(at, ladder), lambda at: boards.next_change(at, ladder)),
        (earners, lambda at: roles.next_change(at, 1)),
    ):
        seen, ahead = [], 0
        while len(seen) < 60 and (due_at := await next_change(later(core, ahead))):
            seen.append(await shown(later(core, ahead)))
            pause, ahead = due_at - core.now() - ahead, due_at - core.now()
            assert pause == 60 or await shown(later(core, ahead - 1)) == seen[-1]
        assert len(set(map(repr, seen))) > 5


async def test_where_time_changes_nothing_no_row_waits(club):
    await win(club, club.otter, club.marten)
    await hold_event(club, club.otter, club.marten)
    [league] = await directory.of_guild(club.core, club.guild.id)
    await roles.add(
        club.core, club.operator, club.guild.create_role("Shark").id, "Shark", league, Band(Measure.PLACE, None, 1)
    )
    await club.run(club.mod, "board pin", league="Cup")
    await club.run_jobs()
    assert await waiting(club) == []
    await club.run(club.mod, "board pin", ladder="Main")
    assert await waiting(club) == ["board"]
    await club.advance(days=366)
    assert await waiting(club) == []
