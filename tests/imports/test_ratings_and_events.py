from dataclasses import replace

import pytest

from bot.core import competitions
from bot.core.context import Person
from bot.errors import UserError
from bot.features import imports
from bot.features.leagues import directory, events, tables
from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish
from tests.imports.importing import AT_START, OPERATOR, bring, count, earned, foresee, question_of, undo

RATINGS = "name,rating,matches\nOtter,1700,20\nMarten,1700,"
GAME = "date,winner,loser\n2020-03-05,Otter,Marten"
LEAGUE = imports.LeagueRequest("Fridays", parse("p - f + 1 + k"))
EVENTS = (
    "event,date,player,place,knockouts\n"
    "Open,2025-03-07,Otter,1,2\nOpen,2025-03-07,Marten,2,\nOpen,2025-03-07,Ёж,3,\n"
    "Cup,2025-03-14,Marten,1,1\nCup,2025-03-14,Ёж,2,\n"
)


async def points(core):
    table = await tables.get(core, await competitions.pick_league(core, OPERATOR, "Fridays"))
    return {table.players[row.player].name: row.points for row in table.rows}


@pytest.mark.parametrize("files", [(RATINGS, GAME), (GAME, RATINGS)])
async def test_matches_count_on_top_of_starting_ratings_whichever_comes_first(core, files):
    await bring(core, files[0])
    # An even game: K is 32 for Otter, who has played 20, and 96 for Marten.
    expected = {"Otter": 1716, "Marten": 1652}
    assert {row.name: row.figure + row.decay for row in (await foresee(core, files[1], AT_START)).top} == expected
    await bring(core, files[1], AT_START)
    assert await earned(core) == expected


async def test_only_changed_ratings_are_new_and_undo_brings_back_the_old(core):
    await bring(core, RATINGS)
    report = await bring(core, RATINGS.replace("Marten,1700", "Marten,1400"))
    assert (report.new, report.known, await earned(core)) == (1, 1, {"Otter": 1700, "Marten": 1400})
    await undo(core, OPERATOR, 2)
    assert await earned(core) == {"Otter": 1700, "Marten": 1700}


async def test_events_make_a_league_and_the_preview_foresees_its_table(core):
    expected = {"Otter": 5, "Marten": 5, "Ёж": 2}
    assert {row.name: row.figure for row in (await foresee(core, EVENTS, LEAGUE)).top} == expected
    assert await count(core, "leagues") == 0
    assert (await bring(core, EVENTS, LEAGUE)).new == 2
    assert await points(core) == expected


async def test_a_longer_sheet_of_events(core):
    await bring(core, EVENTS, LEAGUE)
    longer = EVENTS + "Final,2025-03-21,Ёж,1,\nFinal,2025-03-21,Stoat,2,"
    assert {row.name: row.figure for row in (await foresee(core, longer, LEAGUE)).top}["Ёж"] == 4
    report = await bring(core, longer, replace(LEAGUE, formula=None))
    assert (report.new, report.known, (await points(core))["Ёж"]) == (1, 2, 4)
    await undo(core, OPERATOR, 2)
    assert await points(core) == {"Otter": 5, "Marten": 5, "Ёж": 2}
    await undo(core, OPERATOR, 1)
    assert [await count(core, table) for table in ("leagues", "league_events", "players")] == [0, 0, 0]


async def test_an_event_that_was_typed_in_is_not_imported_again(core):
    league = await directory.create(core, OPERATOR, "Fridays", LEAGUE.formula)
    await events.record(core, OPERATOR, league, events.Draft([(Person("Otter"), Finish(1)), (Person("Ёж"), Finish(2))]))
    report = await bring(core, "date,player,place\n2026-01-01,Otter,1\n2026-01-01,Ёж,2", LEAGUE)
    assert (report.new, report.known) == (0, 1)


async def test_an_event_whose_results_changed_is_a_question(core):
    await bring(core, EVENTS, LEAGUE)
    question = await question_of(core, EVENTS.replace("Ёж,2", "Otter,2"), LEAGUE)
    assert "#2: Cup · Mar 14, 2025 · 2. Ёж\n  ↳ Line 5: Cup · Mar 14, 2025 · 2. Otter" in ENGLISH(question.text)


async def test_league_refusals(core):
    with pytest.raises(UserError, match="no league called “Fridays”"):
        await bring(core, EVENTS, replace(LEAGUE, formula=None))
    with pytest.raises(UserError, match="Line 2: The field size is 1"):
        await bring(core, "player,place,field size\nOtter,1,1\nMarten,2,", LEAGUE)
    with pytest.raises(UserError, match="Only moderators"):
        await bring(core, EVENTS, LEAGUE, actor=replace(OPERATOR, is_moderator=False))
    await bring(core, EVENTS, LEAGUE)
    with pytest.raises(UserError, match="already has the formula"):
        await bring(core, EVENTS, replace(LEAGUE, formula=parse("1")))
