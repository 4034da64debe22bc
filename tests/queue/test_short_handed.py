"""Those waiting for a lobby can vote to start without a full one."""

from bot.features.ladders import ladders, rules
from tests.support.lobbies import as_it_is, go_out, places, press_stale
from tests.support.queues import card, cards


async def waiting(club, members, **size):
    panel = await club.run(club.mod, "queue show", **(size or {"lobby_size": 8}))
    for member in members:
        await club.click(member, panel, "Join")
    return panel


async def test_a_majority_starts_it_and_the_rest_are_asked(club):
    panel = await waiting(club, [club.otter, club.marten, club.badger, club.heron])
    assert "if 3 of you vote" in panel.text
    assert "Only those who are waiting" in (await club.click(club.mod, panel, "Start with 4")).refusal
    await club.click(club.otter, panel, "Start with 4")
    assert "needed to start: 2" in (await club.click(club.otter, panel, "Start with 4 (1/3)")).text
    await club.restart()
    await club.together(*(club.click(member, panel, "Start with 4 (1/3)") for member in (club.marten, club.badger)))
    game = card(club, "Ready check")
    text, pinged = club.notified()[-1]
    assert "start with 4" in text
    assert pinged == [club.heron.id]
    await club.click(club.heron, game, "Ready")
    assert "lobby of 4" in game.text
    await go_out(club, game, [club.heron, club.badger, club.marten])
    assert places(game) == {"Otter": 1, "Marten": 2, "Badger": 3, "Heron": 4}
    await club.click(club.otter, game, "Play again")
    assert "**1/8**" in card(club, "Queue").text


async def test_a_vote_holds_for_more_players_but_not_for_fewer(club):
    panel = await waiting(club, [club.otter, club.marten, club.badger, club.heron])
    await club.click(club.otter, panel, "Start with 4")
    await club.click(club.marten, panel, "Start with 4 (1/3)")
    await club.click(club.heron, panel, "Leave")
    assert panel.buttons == ["Join", "Leave", "Start with 3"]
    assert not cards(club, "Ready check")
    for member in (club.heron, club.mod):
        await club.click(member, panel, "Join")
    assert "Start with 5 (2/3)" in panel.buttons


async def test_a_vote_for_someone_who_has_just_left_is_refused(club):
    panel = await waiting(club, [club.otter, club.marten, club.badger])
    was = as_it_is(panel)
    await club.click(club.badger, panel, "Leave")
    assert "no longer fits" in (await press_stale(club, club.otter, panel, was, "Start with 3")).refusal
    assert "Start with 2" in panel.buttons


async def test_a_refusal_sends_the_others_back_without_their_votes(club):
    panel = await waiting(club, [club.otter, club.marten, club.badger])
    await club.click(club.otter, panel, "Start with 3")
    await club.click(club.marten, panel, "Start with 3 (1/2)")
    await club.click(club.badger, card(club, "Ready check"), "Not now")
    await club.run_jobs()
    assert "**2/8**" in panel.text
    assert "Start with 2" in panel.buttons


async def test_it_is_not_offered_for_teams_or_for_a_size_that_the_ladder_refuses(club):
    three = [club.otter, club.marten, club.badger]
    assert (await waiting(club, three, team_size=2)).buttons == ["Join", "Leave"]
    panel = await waiting(club, three)
    chess = await ladders.pick(club.core, club.operator, "Auto Chess")
    await rules.change(club.core, club.operator, chess, {"lobby_sizes": ("4", "8")})
    await club.run_jobs()
    assert panel.buttons == ["Join", "Leave"]
    await club.click(club.heron, panel, "Join")
    assert "Start with 4" in panel.buttons
