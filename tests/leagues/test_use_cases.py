import pytest

from bot.core import audit, people, previews
from bot.core.context import Actor, Person
from bot.errors import UserError
from bot.features.leagues import bonuses, directory, events, results, seasons, tables
from bot.i18n import ENGLISH
from bot.scoring.formula import Formula, parse
from bot.scoring.league.event import Terms
from storage.leagues import league_results
from storage.seasons import ends
from tests.support.leagues import read_finishers

MOD = Actor.operator(1)
DAY = 24 * 60 * 60


@pytest.fixture
async def league(core):
    return await directory.create(core, MOD, "Poker", parse("p - f + 1 + k"))


def draft(text, at=None, **terms):
    return events.Draft([(Person(name), finish) for name, finish in read_finishers(text)], Terms(**terms), None, at)


async def points(core, league, season=None):
    table = await tables.get(core, league, season)
    return {table.players[row.player].name: row.points for row in table.rows}


async def end_season(core, league, **options):
    async with core.db.write() as db:
        return await seasons.end(db, MOD, core.now(), league, **options)


async def player_id(core, name):
    return (await people.by_name(core, 1, name)).id


async def test_a_preview_shows_the_outcome_and_keeps_nothing(core, league):
    outcome = (await previews.preview(core, MOD, events.recording(league, draft("A k2, B")))).outcome
    assert [(move.player.name, move.after.points) for move in outcome.moves] == [("A", 4), ("B", 1)]
    assert await points(core, league) == {}
    assert await people.by_name(core, 1, "A") is None
    assert (await events.record(core, MOD, league, draft("A, B"))).held.event.number == 1


async def test_a_void_equals_a_history_that_never_had_the_event(core, league):
    await events.record(core, MOD, league, draft("A, B, C"))
    await events.record(core, MOD, league, draft("D k5, A", multiplier=2))
    await previews.apply(core, MOD, events.voiding(league, 2, True, "misdeal"))
    assert await points(core, league) == {"A": 3, "B": 2, "C": 1}
    await previews.apply(core, MOD, events.voiding(league, 2, False, None))
    assert await points(core, league) == {"D": 14, "A": 5, "B": 2, "C": 1}


async def test_a_player_listed_twice_is_refused_and_nothing_is_kept(core, league):
    with pytest.raises(UserError, match="listed twice"):
        await events.record(core, MOD, league, draft("Ёж, B, еж"))
    assert await results.latest_first(core, league) == []


async def test_standings_evaluate_no_formula(core, league, monkeypatch):
    await events.record(core, MOD, league, draft("A, B"))
    monkeypatch.delattr(Formula, "evaluate")
    assert await points(core, league) == {"A": 2, "B": 1}


async def test_an_event_belongs_to_the_season_in_which_it_was_played(core, league):
    await events.record(core, MOD, league, draft("A, B"))
    core.clock.advance(days=2)
    first = await end_season(core, league)
    async with core.db.write() as db:
        await seasons.rename(db, MOD, core.now(), league, "Spring")
    assert await points(core, league) == {}
    await events.record(core, MOD, league, draft("B k5, A", at=core.now() - DAY))
    await events.record(core, MOD, league, draft("C, A"))
    assert await points(core, league, first) == {"B": 8, "A": 3}
    assert await points(core, league) == {"C": 2, "A": 1}
    assert [(await seasons.pick(core, league, typed)).number for typed in ("spring", "Сезон 1", "2")] == [2, 1, 2]
    changed = await core.db.quick.column(
        "SELECT details ->> 'podium_changed' FROM audit_log WHERE action LIKE '%recorded'"
    )
    assert changed == [0, 1, 0]
    heading = audit.ACTIONS["league.event_recorded"].describe({"league": "Poker", "number": 2, "podium_changed": True})
    assert "podium" in ENGLISH(heading)


async def test_a_scheduled_end_that_is_caught_up_late_hands_on_what_came_after_it(core, league):
    due = core.now() + DAY
    await events.record(core, MOD, league, draft("A, B"))
    async with core.db.write() as db:
        await seasons.schedule_end(db, MOD, core.now(), league, due)
    assert await ends.first(core.db.quick, 1) == ends.FirstEnd(due, 1, None, league.id)
    core.clock.advance(days=3)
    await events.record(core, MOD, league, draft("C, A"))
    await bonuses.give(core, MOD, league, [Person("C")], 5, "Host")
    first = await end_season(core, league, due_at=due)
    assert (first.ended_at, await points(core, league, first)) == (due, {"A": 2, "B": 1})
    assert await points(core, league) == {"C": 7, "A": 1}
    assert await ends.first(core.db.quick, 1) is None


async def test_the_events_in_which_two_players_met(core, league):
    await events.record(core, MOD, league, draft("A, B"))
    await events.record(core, MOD, league, draft("C, B"))
    a, b, c = [await player_id(core, name) for name in "ABC"]
    assert await league_results.shared_events(core.db.quick, b, c) == [("Poker", 2)]
    assert await league_results.shared_events(core.db.quick, a, c) == []


@pytest.mark.parametrize("flag", ["hidden", "banned"])
async def test_hidden_and_banned_players_are_off_the_table(core, league, flag):
    await events.record(core, MOD, league, draft("A, B"))
    async with core.db.write() as db:
        await db.run(f"UPDATE players SET {flag} = 1 WHERE name = 'A'")
    assert [(row.rank, row.points) for row in (await tables.get(core, league)).rows] == [(1, 1)]


async def test_another_server_cannot_reach_the_league(core, league):
    with pytest.raises(UserError, match="no longer exists"):
        await directory.get(core, 2, league.id)
