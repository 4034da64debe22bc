"""A ban, and a bad rating, cannot be shaken off."""

from tests.support.matches import play, ratings, report
from tests.support.privacy import delete
from tests.support.refereeing import confirmed


async def ban(club, member):
    asked = await club.run(club.mod, "referee ban", player=member, reason="Cheating")
    if "Confirm" in asked.buttons:
        await club.click(club.mod, asked, "Confirm")


async def test_a_banned_players_confirmation_does_not_count(club):
    await ban(club, club.marten)
    card = await play(club, club.otter, club.marten)
    assert "One of its players is banned" in card.text
    assert await ratings(club) == {}
    assert "Only a moderator" in (await club.click(club.marten, card, "Confirm")).refusal
    await confirmed(club, "referee resolve", number=1, decision="uphold")
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}


async def test_a_ban_takes_open_reports_to_the_moderators_before_silence_confirms_them(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await club.run(club.mod, "ladder rules", auto_confirm=True)
    card = await report(club, club.marten, club.otter)
    await ban(club, club.marten)
    await club.advance(days=3)
    assert "One of its players is banned" in card.text
    assert "needs a moderator" in club.posts()[-1].text
    assert await ratings(club) == {}


async def test_a_ban_outlives_a_deletion_until_a_moderator_lifts_it(club):
    await play(club, club.otter, club.marten)
    await ban(club, club.marten)
    await delete(club, club.marten)
    await club.advance(days=400)
    assert "barred" in (await report(club, club.marten, club.otter)).refusal
    assert "One of its players is banned" in (await play(club, club.otter, club.marten)).text
    await club.run(club.mod, "referee unban", player=club.marten)
    await delete(club, club.marten)
    await club.advance(days=31)
    assert "✅ Confirmed" in (await play(club, club.marten, club.otter)).text


async def test_a_return_within_a_month_needs_a_moderator_once(club):
    await play(club, club.otter, club.marten)
    await delete(club, club.marten)
    await club.advance(days=29)
    card = await play(club, club.badger, club.marten)
    assert "A moderator has to accept the first match" in card.text
    assert "deleted" not in card.text
    assert "Badger" not in await ratings(club)
    assert "deleted their data within the last month" in (await club.run(club.mod, "referee disputes")).text
    await club.click(club.mod, card, "Confirm")
    assert (await ratings(club))["Badger"] == 1548
    assert "✅ Confirmed" in (await play(club, club.marten, club.heron)).text


async def test_a_return_after_a_month_needs_nobody(club):
    await play(club, club.otter, club.marten)
    await delete(club, club.marten)
    await club.advance(days=31)
    assert "✅ Confirmed" in (await play(club, club.marten, club.otter)).text
