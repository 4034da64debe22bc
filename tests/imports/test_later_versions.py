"""A sheet that meets what the server already has."""

import pytest

from bot.core import people
from bot.core.context import Actor, Person
from bot.features import imports
from bot.features.ladders import ladders
from bot.features.matches import reports
from bot.features.seasons import schedule
from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from tests.imports.importing import AT_START, OPERATOR, bring, earned, foresee
from tests.support.matches import beats
from tests.support.seasons import end_season

OTTER, MARTEN = Person("Otter", 123456789012345678), Person("Marten", 223456789012345678)
SHEET = "date,winner,loser\n2025-03-05,Otter,Marten\n2025-03-06,Otter,Ёж\n2025-03-07,Ёж,Marten\n"


async def test_the_preview_names_matches_that_the_file_no_longer_has(core):
    await bring(core, SHEET)
    report = await foresee(core, SHEET.replace("2025-03-06,Otter,Ёж\n", "") + "2025-03-09,Mink,Sable")
    assert (report.new, report.known, report.left_behind) == (1, 2, [2])
    assert "#2: Mar 6, 2025 · Otter beat Ёж" in "".join(ENGLISH(body) for _title, body in imports.sections(report))


async def test_a_sheet_that_has_only_dropped_its_oldest_rows_leaves_nothing_behind(core):
    await bring(core, SHEET)
    report = await foresee(core, "date,winner,loser\n2025-03-07,Ёж,Marten\n2025-03-08,Ёж,Otter")
    assert (report.new, report.known, report.left_behind) == (1, 1, [])


async def test_a_report_that_awaits_confirmation_is_not_imported_too(core):
    await reports.submit(core, Actor(1, OTTER), reports.Report(beats(OTTER, MARTEN)))
    report = await bring(core, f"date,winner,loser\n{core.clock().date()},Otter,Marten")
    assert (report.new, report.known) == (0, 1)


async def test_two_ids_never_share_a_guest_of_their_name(core):
    async with core.db.write() as db:
        await people.enrol(db, 1, Person("Otter"))
    rows = f"Otter,Ёж,{OTTER.discord_id},\nOtter,Ёж,{MARTEN.discord_id},"
    report = await bring(core, f"winner,loser,winner_id,loser_id\n{rows}")
    assert (report.matched_players, sorted(report.newcomers)) == (1, ["Otter", "Ёж"])
    assert (await earned(core))["Ёж"] < 1452


async def test_matches_of_a_seasons_first_moment_count_on_top_of_later_starting_ratings(core):
    await bring(core, SHEET)
    midnight = (core.now() // 86_400 + 1) * 86_400
    await end_season(core, OPERATOR, await ladders.pick(core, OPERATOR, "Main"), 0.0, midnight)
    core.clock.advance(days=1)
    await schedule.end_due(core, OPERATOR.guild_id)
    await bring(core, f"date,winner,loser\n{core.clock().date()},Otter,Marten")
    for start in (1600, 1700):
        ratings = f"name,rating\nOtter,{start}\nMarten,{start}"
        # Half of a newcomer's K of 96.
        expected = {"Otter": start + 48, "Marten": start - 48, "Ёж": 1500}
        assert {
            row.name: row.figure + row.decay for row in (await foresee(core, ratings, AT_START)).top
        } == pytest.approx(expected)
        await bring(core, ratings, AT_START)
        assert await earned(core) == pytest.approx(expected)


async def test_a_leagues_preview_shows_shared_ranks(core):
    events = "event,player,place\nOpener,Otter,1\nOpener,Marten,1\nOpener,Ёж,3"
    report = await foresee(core, events, imports.LeagueRequest("Fridays", parse("10")))
    assert [row.rank for row in report.top] == [1, 1, 3]
