"""`/party`, and parties in queues and drafts."""

import pytest

from tests.support import drafts, queues
from tests.support.drafts import captains, offered, party, teams
from tests.support.lobbies import as_it_is, press_stale
from tests.support.picks import with_lists
from tests.support.privacy import delete


async def waiting(club):
    return await club.core.db.quick.column(
        "SELECT name FROM queue_entries JOIN players ON id = player_id ORDER BY name"
    )


@pytest.fixture
async def pair(club):
    """Otter and Marten are a party, and 3v3 takes parties of three."""
    await queues.configure(club, team_size=3, largest_party=3)
    await party(club, club.otter, club.marten)


async def test_only_the_invited_can_accept_and_only_they_are_pinged(club):
    otter, marten = club.otter, club.marten
    assert "Largest party" in (await club.run(otter, "party invite", player=marten)).refusal
    await queues.configure(club, team_size=3, largest_party=2)
    assert "yourself" in (await club.run(otter, "party invite", player=otter)).refusal
    assert (await club.run(otter, "party invite", player=club.member("Beep", bot=True))).refusal
    invitation = await club.run(otter, "party invite", player=marten)
    assert [ids for _text, ids in club.notified()] == [[marten.id]]
    assert "invitation to your party already" in (await club.run(otter, "party invite", player=marten)).refusal
    assert "more than 2" in (await club.run(otter, "party invite", player=club.badger)).refusal
    assert "Invited: **Marten**" in (await club.run(otter, "party show")).text
    for member, label in ((otter, "Accept"), (club.badger, "Accept"), (club.badger, "Decline")):
        assert "is for Marten" in (await club.click(member, invitation, label)).refusal
    await club.restart()
    was = as_it_is(invitation)
    await club.click(marten, invitation, "Accept")
    assert ("are now a party" in invitation.text, invitation.buttons) == (True, [])
    shown = await club.run(marten, "party show")
    assert (shown.private, "**Marten**\n**Otter**" in shown.text) == (True, True)
    assert "left your party" in (await club.click(marten, shown, "Leave the party")).text
    assert "not in a party" in (await club.run(otter, "party leave")).refusal
    assert "run out" in (await press_stale(club, marten, invitation, was, "Accept")).refusal


async def test_invitations_that_come_to_nothing_run_into_the_cooldown(club):
    await queues.configure(club, team_size=3, largest_party=3)
    late = await club.run(club.otter, "party invite", player=club.marten)
    await club.advance(minutes=15)
    assert "run out" in (await club.click(club.marten, late, "Accept")).refusal
    for member, word in ((club.marten, "declined"), (club.otter, "taken back"), (club.marten, "declined")):
        invitation = await club.run(club.otter, "party invite", player=club.marten)
        await club.click(member, invitation, "Decline")
        assert word in invitation.text
    assert "come to nothing" in (await club.run(club.otter, "party invite", player=club.heron)).refusal
    await club.advance(minutes=10)
    assert "Accept" in (await club.run(club.otter, "party invite", player=club.heron)).buttons


async def test_a_party_joins_and_leaves_as_one(club, pair):
    panel = await club.run(club.otter, "queue join", team_size=3)
    assert "**Otter** 1500 + **Marten** 1500" in panel.text
    await club.click(club.marten, panel, "Leave")
    assert await waiting(club) == []
    await club.click(club.marten, panel, "Join")
    assert "Waiting in: Main · 3v3" in (await club.run(club.otter, "party show")).text
    invitation = await club.run(club.marten, "party invite", player=club.badger)
    await club.click(club.badger, invitation, "Accept")
    assert ("join its queue again" in invitation.text, await waiting(club)) == (True, [])
    await club.click(club.badger, panel, "Join")
    assert "and the queue" in (await club.run(club.otter, "party leave")).text
    assert await waiting(club) == ["Badger", "Marten"]


async def test_nobody_is_in_two_parties(club, pair):
    invitation = await club.run(club.heron, "party invite", player=club.marten)
    assert "another party" in (await club.click(club.marten, invitation, "Accept")).refusal
    assert "in your party already" in (await club.run(club.otter, "party invite", player=club.marten)).refusal


async def test_one_who_declines_the_ready_check_takes_the_party_out(club, pair):
    check = await queues.fill(club, [club.otter, *await drafts.rated(club, 4)], team_size=3)
    assert club.marten.id in club.notified()[-1][1]
    await club.click(club.marten, check, "Not now")
    assert "A party leaves the queue as one." in check.text
    assert await waiting(club) == ["Ant", "Bee", "Cat", "Dog"]


@pytest.mark.parametrize("how", ["ban", "deletion"])
async def test_a_lost_member_ends_a_pair_and_the_other_keeps_their_place(club, pair, how):
    await club.run(club.otter, "queue join", team_size=3)
    await (queues.flag(club, club.marten, "banned") if how == "ban" else delete(club, club.marten))
    await club.run_jobs()
    assert await waiting(club) == ["Otter"]
    assert not await club.core.db.quick.all("SELECT * FROM party_members")


async def test_a_party_ends_when_it_has_been_idle(club, pair):
    await club.advance(hours=11)
    await club.run(club.otter, "queue join", team_size=3)
    await club.advance(hours=11)
    assert "Your party" in (await club.run(club.otter, "party show")).text
    await club.advance(hours=1)
    await club.run(club.otter, "queue join", team_size=3)
    assert await waiting(club) == ["Otter"]


async def test_a_queue_that_takes_no_parties_offers_the_way_out(club, pair):
    refused = await club.run(club.otter, "queue join", team_size=1)
    assert "takes no parties" in refused.refusal
    await club.click(club.otter, refused, "Leave the party")
    await club.run(club.otter, "queue join", team_size=1)
    assert await waiting(club) == ["Otter"]


async def test_a_party_is_no_way_round_a_queues_role_or_ratings(club):
    role = club.guild.create_role("Regular")
    wren, lark = (club.member(name, roles=[role]) for name in ("Wren", "Lark"))
    await queues.configure(club, team_size=3, largest_party=3, role=role.id)
    await party(club, wren, lark, club.otter)
    assert "Otter, of your party, cannot be brought in" in (await club.run(wren, "queue join", team_size=3)).refusal
    await club.run(club.otter, "party leave")
    await queues.rate(club, {lark: 900})
    await queues.configure(club, team_size=3, min_rating=1000)
    refusal = (await club.run(wren, "queue join", team_size=3)).refusal
    assert ("Lark" in refusal, "900" in refusal) == (True, False)
    await queues.configure(club, team_size=3, min_rating=0)
    await club.run(wren, "queue join", team_size=3)
    assert await waiting(club) == ["Lark", "Wren"]


async def test_three_pairs_cannot_play_three_a_side_and_the_panel_says_so(club):
    ant, bee, cat, dog, eel, fox, gnu, hen = await drafts.rated(club, 8)
    await queues.configure(club, team_size=3, largest_party=2, ready_minutes=0)
    for leader, mate in ((ant, bee), (cat, dog), (eel, fox)):
        await party(club, leader, mate)
        panel = await club.run(leader, "queue join", team_size=3)
    assert "These parties do not add up to a full game. It takes 2 more players to start." in panel.text
    card = await drafts.join(club, [gnu, hen], team_size=3)
    assert teams(card) == [{"Ant", "Bee", "Hen"}, {"Cat", "Dog", "Gnu"}]
    assert await waiting(club) == ["Eel", "Fox"]
    await queues.configure(club, team_size=3, largest_party=1)
    await club.run_jobs()
    assert "**Eel**, **Fox**: your party does not fit" in queues.card(club, "Queue").text


async def test_a_party_is_picked_whole_and_costs_as_many_turns(club):
    ant, bee, cat, dog, eel, fox, gnu, hen = await drafts.rated(club, 8)
    await queues.configure(club, team_size=4, largest_party=3, ready_minutes=0, teams="draft")
    await party(club, ant, bee)
    await party(club, dog, eel)
    card = await drafts.join(club, [ant, cat, dog, fox, gnu, hen], team_size=4)
    assert (captains(card), teams(card)) == (["Cat", "Ant"], [{"Cat"}, {"Ant", "Bee"}])
    assert offered(card) == ["Dog + Eel", "Fox", "Gnu", "Hen"]
    await club.run(eel, "party leave")
    await drafts.pick(club, cat, card, "Dog + Eel")
    await drafts.pick(club, ant, card, "Hen")
    await drafts.pick(club, cat, card, "Gnu")
    assert teams(card) == [{"Cat", "Dog", "Eel", "Gnu"}, {"Ant", "Bee", "Fox", "Hen"}]


async def test_two_of_one_party_cannot_both_lead(club):
    ant, bee, cat, dog = await drafts.rated(club, 4)
    await queues.configure(club, team_size=2, largest_party=2, ready_minutes=0, teams="draft", captains="volunteers")
    await party(club, ant, bee)
    card = await drafts.join(club, [ant, cat, dog], team_size=2)
    # There is only one way to make teams, so nobody is asked anything.
    assert (card.text[:7], teams(card)) == ("Game on", [{"Ant", "Bee"}, {"Cat", "Dog"}])
    await club.click(club.mod, card, "Call off")
    await queues.configure(club, team_size=3, largest_party=2, ready_minutes=0, teams="draft", captains="volunteers")
    card = await drafts.join(club, [ant, cat, dog, club.otter, club.heron], team_size=3)
    await club.click(ant, card, "Be a captain")
    assert "cannot lead against Ant" in (await club.click(bee, card, "Be a captain")).refusal


async def test_a_party_shares_a_lobby_and_waits_for_its_last_one_out(club):
    await with_lists(club, "Chess", "autochess")
    await queues.configure(club, lobby_size=3, largest_party=2, ready_minutes=0)
    await party(club, club.otter, club.marten)
    card = await drafts.join(club, [club.badger, club.heron, club.otter], lobby_size=3)
    assert await waiting(club) == ["Heron"]
    await club.click(club.otter, card, "I'm out")
    assert "Marten, of the same party, is still in" in (await club.run(club.otter, "queue join", lobby_size=3)).refusal
