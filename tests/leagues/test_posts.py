"""An event's posted picture follows its record."""

import pytest

from bot.features.seasons import schedule
from tests.support.leagues import add_league, points
from tests.support.seasons import confirmed


async def saved(club, command, label="Save", **options):
    answer = await club.click(club.mod, await club.run(club.mod, f"league-admin {command}", **options), label)
    await club.run_jobs()
    return answer


@pytest.fixture
async def post(club):
    await add_league(club, formula="10 * (p - f + 1)")
    return await saved(club, "record", players=f"{club.otter.mention}, {club.marten.mention}")


async def test_an_edit_redraws_the_post_even_after_a_restart(club, post):
    assert post.text.index("Otter") < post.text.index("Marten")
    await club.restart()
    correction = await saved(club, "edit", number=1, players="Marten, Otter", reason="Swapped")
    assert post.text.index("Marten") < post.text.index("Otter")
    assert post.image == correction.image
    assert "Reason: Swapped" in correction.text


async def test_a_void_marks_every_post_of_that_event_until_it_is_restored(club, post):
    correction = await saved(club, "edit", number=1, name="Opener")
    other = await saved(club, "record", players="Marten")
    await saved(club, "void", "Confirm", number=1, reason="A friendly")
    assert ["Voided" in each.text for each in (post, correction, other)] == [True, True, False]
    await saved(club, "restore", "Confirm", number=1)
    assert "Voided" not in post.text


async def test_a_formula_for_the_whole_season_redraws_its_posts(club, post):
    await saved(club, "formula", formula="777, 5")
    assert "777" in post.text


async def test_a_new_rule_for_ties_redraws_the_posts(club):
    await add_league(club, formula="[700, 500][f]")
    post = await saved(club, "record", players=f"{club.otter.mention} = {club.marten.mention}")
    assert "600" in post.text
    await saved(club, "rules", ties="better")
    assert "700" in post.text


async def test_a_deleted_post_does_not_hinder_a_correction(club, post):
    await club.bot.get_partial_messageable(post.channel_id).get_partial_message(post.id).delete()
    assert not (await saved(club, "edit", number=1, multiplier=2)).private
    assert await points(club) == {"Otter": 40, "Marten": 20}


async def test_a_new_name_for_the_league_redraws_its_posts(club, post):
    await club.run(club.mod, "league-admin manage", name="Darts")
    await club.run_jobs()
    assert "Darts" in post.text


async def test_another_time_zone_redraws_the_date_of_a_post(club):
    await add_league(club)
    post = await saved(club, "record", players=club.otter.mention, played="yesterday 23:00")
    today = f"{club.env.now():%b} {club.env.now().day},"
    assert today not in post.text
    await club.run(club.mod, "setup", time_zone="Asia/Tokyo")
    for _step in range(2):
        await club.run_jobs()
    assert today in post.text


async def test_an_event_that_a_late_end_hands_on_leads_to_its_new_season(club, monkeypatch):
    async def stuck(core, _guild_id):
        return core.now() + 60

    await add_league(club, "Otter, Marten")
    await confirmed(club, "season end", when="today")
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "end_due", stuck)
        await club.advance(days=1, hours=1)
        post = await saved(club, "record", players=club.heron.mention)
    await club.advance(minutes=1)
    await club.run_jobs()
    table = (await club.click(club.otter, post, "Standings")).text
    assert "Season 2" in table
    assert "Heron" in table
