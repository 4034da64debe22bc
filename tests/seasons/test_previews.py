"""Confirm starts or ends a season only as its preview showed."""

import pytest

from tests.support.leagues import add_league
from tests.support.matches import beats, ratings, record
from tests.support.seasons import confirmed, shown_afresh


@pytest.mark.parametrize(("command", "options"), [("season end", {}), ("season start", {"name": "Spring"})])
async def test_a_new_leader_is_shown_before_the_season_closes(club, command, options):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    preview = await club.run(club.mod, command, **options)
    await record(club.core, club.operator, [beats("Marten", "Otter")])
    assert "1. Marten" in (await shown_afresh(club, preview)).text
    await club.click(club.mod, preview, "Confirm")
    assert "Congratulations, **Marten**!" in club.posts()[-1].text


async def test_a_new_formula_is_shown_before_a_league_season_closes(club):
    await add_league(club, "Otter, Marten")
    preview = await club.run(club.mod, "season end")
    await club.click(club.mod, await club.run(club.mod, "league-admin formula", formula="10 * f"), "Save")
    assert "1. Marten, 20" in (await shown_afresh(club, preview)).text


async def test_a_start_that_took_over_an_empty_season_asks_again_once_it_has_a_result(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    await confirmed(club, "season end")
    preview = await club.run(club.mod, "season start", name="Spring", reset="full")
    await record(club.core, club.operator, [beats("Badger", "Heron")])
    assert "end “Season 2” now?" in (await shown_afresh(club, preview)).text
    assert (await ratings(club))["Otter"] == 1524


async def test_an_end_that_was_scheduled_meanwhile_is_not_replaced_unseen(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    preview = await club.run(club.mod, "season end")
    await confirmed(club, "season end", when="tomorrow")
    assert "This replaces its scheduled end" in (await shown_afresh(club, preview)).text
