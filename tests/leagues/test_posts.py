"""An event's posted picture follows its record."""

import pytest

from tests.support.leagues import add_league, points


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
