"""Which of a queue's messages follow a change elsewhere, and what happens while its timer is late."""

from bot.features.queue import flow
from tests.support.matches import play
from tests.support.queues import card, fill, start
from tests.support.upkeep import edited


async def test_a_new_nickname_redraws_only_what_shows_it(club):
    await play(club, club.heron, club.mod)
    game = await start(club, [club.otter, club.marten])
    panel = await club.click(club.badger, await club.run(club.badger, "queue join", team_size=2), "On Main")
    await club.run_jobs()
    renamed = [(club.otter, "Lutra", [game]), (club.badger, "Brock", [panel]), (club.heron, "Ardea", [])]
    for member, nickname, showing in renamed:
        before = len(edited(club))
        club.rename(member, nickname)
        await club.run(member, "match pending")
        await club.run_jobs()
        assert edited(club)[before:] == [message.id for message in showing]
        assert all(nickname in message.text for message in showing)


async def test_the_next_game_and_the_panel_show_what_a_late_confirmation_did(club):
    await club.click(club.otter, await start(club, [club.otter, club.marten]), "🔵 Otter won")
    game = await start(club, [club.otter, club.badger])
    panel = await club.run(club.marten, "queue join")
    await club.run_jobs()
    await club.click(club.marten, card(club, "Match #1"), "Confirm")
    await club.run_jobs()
    assert "1548 (" in game.text
    assert "**Marten** 1452" in panel.text


async def test_joining_just_as_a_ready_check_runs_out_leads_to_the_next_one(club):
    check = await fill(club, [club.otter, club.marten])
    await club.click(club.otter, check, "Ready")
    panel = await club.run(club.badger, "queue join")
    async with club.bot.outbox.holding(flow.TIMER, club.guild.id, 0):
        await club.advance(minutes=5, seconds=1)
        refusal = (await club.click(club.otter, panel, "Join")).refusal
    second = card(club, "Ready check")
    assert "You are in a ready check" in refusal
    assert f"/{second.id}" in refusal
    assert "⏳ **Otter**\n⏳ **Badger**" in second.text
