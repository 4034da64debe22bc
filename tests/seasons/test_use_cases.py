from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.core import ledger, people, previews
from bot.core.context import Actor, Person
from bot.errors import UserError
from bot.features.ladders import rules, standings
from bot.features.leagues import directory, events
from bot.features.referee import players
from bot.features.seasons import changes, podiums, schedule
from bot.features.seasons.of_ladder import LadderCalendar
from bot.features.stats import titles
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish
from tests.support.matches import beats, record
from tests.support.seasons import end_season

OPERATOR = Actor.operator(1)
DAY = 86_400


@pytest.mark.parametrize(
    ("zone", "typed", "utc"),
    [
        ("Europe/Berlin", "2026-03-28", "2026-03-28 23:00"),
        ("Europe/Berlin", "29.03", "2026-03-29 22:00"),
        ("Europe/Berlin", "2026-03-29 02:30", "2026-03-29 01:30"),  # skipped, so 03:30
        ("Europe/Berlin", "2026-10-25 02:30", "2026-10-25 00:30"),  # the first of two
        ("America/New_York", "2026-11-01 8:00 pm", "2026-11-02 01:00"),
        ("America/Santiago", "2026-04-04", "2026-04-05 04:00"),  # its last hour comes twice
        ("America/Santiago", "2026-09-05", "2026-09-06 04:00"),  # the next day starts at 01:00
        ("Asia/Kathmandu", "tomorrow", "2026-01-02 18:15"),
    ],
)
def test_the_moment_of_an_end(zone, typed, utc):
    moment = schedule.read_end(typed, int(datetime(2026, 1, 1, tzinfo=UTC).timestamp()), ZoneInfo(zone))
    assert datetime.fromtimestamp(moment, UTC) == datetime.fromisoformat(f"{utc}Z")


async def places(core, ladder, name):
    player = await people.by_name(core, OPERATOR.guild_id, name)
    async with core.db.read() as db:
        return [title.place for title in await titles.of_player(db, ladder, player.id)]


async def test_a_match_played_at_the_scheduled_moment_before_the_job_has_run_goes_to_the_next_season(core):
    ladder = await record(core, OPERATOR, [beats("Otter", "Marten")])
    await end_season(core, OPERATOR, ladder, keep=0, at=core.now() + DAY)
    core.clock.advance(days=1)
    await record(core, OPERATOR, [beats("Marten", "Otter")])
    with pytest.raises(UserError, match="ended in the meantime"):
        await end_season(core, OPERATOR, ladder)

    core.clock.advance(hours=5)
    assert await schedule.end_due(core, OPERATOR.guild_id) is None
    old, _new = await standings.seasons_of(core, ladder)
    for season, leader in [(old, "Otter"), (None, "Marten")]:
        top = (await standings.board(core, ladder, season=season)).rows[0]
        assert (top.name, top.rating) == (leader, 1548)


async def test_titles_follow_a_correction_to_a_closed_season(core):
    ladder = await record(core, OPERATOR, [beats("Otter", "Marten")])
    core.clock.advance(days=1)
    await end_season(core, OPERATOR, ladder)
    assert [await places(core, ladder, name) for name in ("Otter", "Marten")] == [[1], [2]]
    await record(core, OPERATOR, [beats("Marten", "Otter")], at=core.now() - 60)
    assert [await places(core, ladder, name) for name in ("Otter", "Marten")] == [[2], [1]]


async def test_league_titles_follow_a_late_event_and_a_ban(core):
    ladder = await record(core, OPERATOR, [beats("Otter", "Marten")])
    league = await directory.create(core, OPERATOR, "Fridays", parse("p - f + 1"))
    held_at = core.now()

    async def hold(*names):
        finishers = [(Person(name), Finish(place)) for place, name in enumerate(names, 1)]
        await events.record(core, OPERATOR, league, events.Draft(finishers, played_at=held_at))

    await hold("Otter", "Marten")
    assert await places(core, ladder, "Otter") == []
    core.clock.advance(days=1)
    await end_season(core, OPERATOR, league)
    assert await places(core, ladder, "Otter") == [1]
    await hold("Marten", "Badger", "Otter")
    assert await places(core, ladder, "Otter") == [2]
    await players.set_banned(core, OPERATOR, Person("Marten"), True)
    assert await places(core, ladder, "Otter") == [1]


@pytest.mark.parametrize("seed", range(4))
async def test_medallists_are_the_top_of_the_full_table_however_far_decay_and_ties_push_them_down(core, seed):
    random, names = Random(seed), [f"Player {number}" for number in range(90)]
    ladder = await record(core, OPERATOR, [beats(*names[i : i + 2]) for i in range(0, len(names), 2)])
    await rules.change(core, OPERATOR, ladder, {"decay_cap": 500, "max_idle_days": 150, "min_matches": seed % 3})
    for keep in (1, 0.5, 0, 1):
        await end_season(core, OPERATOR, ladder, keep)
        for _round in range(random.randrange(4)):
            await record(core, OPERATOR, [beats(*random.sample(names, 2)) for _match in range(random.choice([2, 60]))])
            core.clock.advance(days=random.choice([1, 100]))
    closed = (await standings.seasons_of(core, ladder))[:-1]
    async with core.db.read() as db:
        book = await ledger.rulebook(db, ladder)
        for season in closed:
            full = await standings.table(db, ladder, core.now(), season)
            assert await podiums.medallists(db, ladder, season, book) == [p for p in full.ranked if p.rank <= 3]


async def test_limits_and_permission(core, monkeypatch):
    monkeypatch.setattr(changes, "MAX_SEASONS", 2)
    ladder = await record(core, OPERATOR, [beats("Otter", "Marten")])
    with pytest.raises(UserError, match="Only moderators"):
        await end_season(core, Actor(OPERATOR.guild_id), ladder)
    late = changes.ending(LadderCalendar(ladder), None, core.now() + 60)
    shown = await previews.preview(core, OPERATOR, late)
    core.clock.advance(minutes=2)
    with pytest.raises(UserError, match="has passed"):
        await previews.confirm(core, OPERATOR, late, shown)
    await end_season(core, OPERATOR, ladder)
    with pytest.raises(UserError, match="at most 2 seasons"):
        await end_season(core, OPERATOR, ladder)
