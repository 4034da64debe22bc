"""Captains, picks and votes on the teams."""

import pytest

from bot.features.queue import squads
from tests.support import drafts, queues
from tests.support.drafts import captains, offered, pick, teams
from tests.support.lobbies import as_it_is, press_stale
from tests.support.privacy import delete


async def test_two_captains_draft_five_a_side_through_a_restart(club):
    ant, bee, cat, *_others = members = await drafts.rated(club, 10)
    await queues.configure(club, team_size=5, teams="draft")
    card = await queues.start(club, members, team_size=5)
    assert captains(card) == ["Bee", "Ant"]
    assert offered(card) == drafts.NAMES[2:]
    assert "🔵 Bee's turn" in card.text
    assert "I then make the pick that keeps the teams most even" in card.text
    assert {*club.notified()[-1][1]} == {member.id for member in members}
    assert "turn of Bee" in (await pick(club, ant, card, "Cat")).refusal
    assert "turn of Bee" in (await pick(club, cat, card, "Cat")).refusal
    assert "not in this game" in (await pick(club, club.otter, card, "Cat")).refusal
    assert "about to begin" in (await club.run(cat, "queue leave")).refusal

    await pick(club, bee, card, "Cat")
    # Those left average 1400, which makes the teams 1580 and 1520. Elo gives 60 points 59%.
    assert "👑 **Bee** 1900\n**Cat** 1800\nChance to win: **59%**" in card.text
    await club.restart(seconds=20)
    for captain, name in zip([ant, ant, bee, bee, ant, ant], ["Dog", "Eel", "Fox", "Gnu", "Hen", "Jay"], strict=True):
        await pick(club, captain, card, name)
    assert card.text.startswith("Game on")
    assert teams(card) == [{"Bee", "Cat", "Fox", "Gnu", "Ibis"}, {"Ant", "Dog", "Eel", "Hen", "Jay"}]
    assert captains(card) == ["Bee", "Ant"]
    assert "Reshuffle" not in card.buttons
    assert len([text for text, _ids in club.notified() if "everyone is ready" in text]) == 1


async def test_alternate_picks_and_a_double_tap(club):
    ant, bee, *_others = members = await drafts.rated(club, 6)
    card = await drafts.begin(club, members, teams="draft", pick_order="alternate")
    await pick(club, bee, card, "Cat")
    answers = await club.together(pick(club, ant, card, "Dog"), pick(club, ant, card, "Dog"))
    assert sum("That turn is over" in each.text for each in answers) == 1
    await pick(club, bee, card, "Eel")
    assert teams(card) == [{"Bee", "Cat", "Eel"}, {"Ant", "Dog", "Fox"}]


async def test_late_captains_get_the_only_even_teams_and_a_break_costs_one_turn(club):
    members = await drafts.rated(club, 6, [2000, 1900, 1800, 1500, 1400, 1000])
    card = await drafts.begin(club, members, teams="draft", pick_seconds=30)
    await club.advance(seconds=29)
    assert teams(card) == [{"Bee"}, {"Ant"}]
    await club.restart(minutes=10)
    assert teams(card) == [{"Bee", "Dog"}, {"Ant"}]
    assert "Time ran out on the last turn, so I picked." in card.text
    for _turn in range(2):
        await club.advance(seconds=30)
    assert teams(card) == [{"Bee", "Dog", "Eel"}, {"Ant", "Cat", "Fox"}]
    assert card.text.startswith("Game on")


async def test_a_draft_that_stood_still_for_hours_is_called_off(club):
    members = await drafts.rated(club, 4)
    card = await drafts.begin(club, members, teams="draft")
    await club.restart(hours=2)
    assert "Called off" in card.text
    assert "1/4" in (await club.run(members[0], "queue join", team_size=2)).text


async def test_the_closest_pair_lead(club):
    card = await drafts.begin(
        club, await drafts.rated(club, 4, [2000, 1700, 1690, 1000]), teams="draft", captains="closest"
    )
    assert captains(card) == ["Cat", "Bee"]


@pytest.mark.parametrize("settings", [{"teams": "draft", "captains": "random"}, {"teams": "random"}])
async def test_what_is_random_varies(club, settings):
    squads.LOT.seed(1)
    members, seen = await drafts.rated(club, 4), set()
    for _game in range(6):
        card = await drafts.begin(club, members, **settings)
        seen.add(frozenset(captains(card) or teams(card)[0]))
        await club.click(club.mod, card, "Call off")
    assert len(seen) >= 3


async def test_volunteers_lead_and_a_free_place_goes_to_the_best(club):
    _ant, _bee, cat, dog = members = await drafts.rated(club, 4)
    card = await drafts.begin(club, members, teams="draft", captains="volunteers")
    assert "goes to the best player" in card.text
    for member in (cat, cat):
        await club.click(member, card, "Be a captain")
    assert (captains(card), card.text.split(":")[0]) == (["Cat"], "Captains wanted")
    await club.click(dog, card, "Be a captain")
    assert captains(card) == ["Dog", "Cat"]
    await club.click(club.mod, card, "Call off")

    card = await drafts.join(club, members, team_size=2)
    await club.click(dog, card, "Be a captain")
    await club.advance(seconds=60)
    assert captains(card) == ["Dog", "Ant"]


async def test_a_majority_votes_for_a_draft_and_a_vote_can_change(club):
    ant, bee, cat, dog = members = await drafts.rated(club, 4)
    card = await drafts.begin(club, members, teams="vote")
    assert card.buttons == ["Balanced", "Captains' draft", "Random", "Call off"]
    was = as_it_is(card)
    await club.click(ant, card, "Random")
    await club.click(bee, card, "Captains' draft")
    await club.restart()
    await club.click(cat, card, "Captains' draft")
    assert "`0` Balanced\n`2` Captains' draft\n`1` Random" in card.text
    assert "Still to vote: **Dog**." in card.text
    await club.click(ant, card, "Captains' draft")
    assert card.text.startswith("Draft")
    assert "That turn is over" in (await press_stale(club, dog, card, was, "Random")).refusal


async def test_a_tied_vote_gives_balanced_teams(club):
    ant, bee, *_others = members = await drafts.rated(club, 4)
    card = await drafts.begin(club, members, teams="vote")
    await club.click(ant, card, "Captains' draft")
    await club.click(bee, card, "Balanced")
    await club.advance(seconds=60)
    assert (teams(card), captains(card)) == ([{"Ant", "Dog"}, {"Bee", "Cat"}], [])


@pytest.mark.parametrize("way", ["best", "closest"])
async def test_a_draft_is_the_same_whatever_a_hidden_rating_is(club, way):
    *_others, fox = members = await drafts.rated(club, 6, [2000, 1900, 1750, 1500, 1300])
    await queues.flag(club, fox, "hidden")
    seen = []
    for rating in (100, 1749, 5000):
        await queues.rate(club, {fox: rating})
        card = await drafts.begin(club, members, teams="draft", captains=way)
        assert "%" not in card.text
        assert card.menus[0]["options"][-1].keys() == {"label", "value", "default"}
        shown = [captains(card), offered(card)]
        for _turn in range(3):
            await club.advance(seconds=60)
            shown.append(teams(card))
        seen.append(shown)
        await club.click(club.mod, card, "Call off")
    assert seen[0] == seen[1] == seen[2]
    assert seen[0][1][-1] == "Fox"


@pytest.mark.parametrize("how", ["ban", "deletion"])
async def test_losing_a_captain_in_mid_draft_puts_the_others_back_in_front(club, how):
    members = await drafts.rated(club, 4)
    card = await drafts.begin(club, members, teams="draft")
    await club.run(club.otter, "queue join", team_size=2)
    await (queues.flag(club, members[1], "banned") if how == "ban" else delete(club, members[1]))
    await club.advance(seconds=10)
    assert "One of its players can no longer play here" in card.text
    again = queues.card(club, "Draft")
    assert {*captains(again), *offered(again)} == {"Ant", "Cat", "Dog", "Otter"}


async def test_half_the_players_call_a_draft_off(club):
    ant, bee, *_others = members = await drafts.rated(club, 4)
    card = await drafts.begin(club, members, teams="draft")
    await club.click(ant, card, "Call off")
    await club.click(bee, card, "Call off (1/2)")
    await club.run_jobs()
    assert "Called off" in card.text
    assert not [post for post in club.posts() if "everyone is ready" in post.text]


async def test_a_game_keeps_the_settings_that_it_began_with(club):
    ant, bee, *_others = members = await drafts.rated(club, 6)
    card = await drafts.begin(club, members, teams="draft")
    await queues.configure(club, team_size=3, teams="random", pick_order="alternate", positions=("A", "B", "C"))
    for captain, name in ((bee, "Fox"), (ant, "Cat"), (ant, "Dog")):
        await pick(club, captain, card, name)
    assert teams(card) == [{"Bee", "Eel", "Fox"}, {"Ant", "Cat", "Dog"}]
    assert "· A" not in card.text


async def test_sixteen_a_side_can_be_drafted(club):
    members = [club.member(f"Player_with_a_very_long_name_{n:02}") for n in range(32)]
    card = await drafts.begin(club, members, teams="draft")
    assert len(offered(card)) == 30
    assert card.text.count("**Player") == 32
    await club.advance(seconds=60)
    assert len(offered(card)) == 29


async def test_a_majority_reshuffles_to_the_next_best_teams_until_there_are_no_others(club):
    ant, bee, cat, dog = members = await drafts.rated(club, 4, [2000, 1800, 1300, 1000])
    card = await drafts.begin(club, members)
    assert teams(card) == [{"Ant", "Dog"}, {"Bee", "Cat"}]
    assert "not in this game" in (await club.click(club.mod, card, "Reshuffle")).refusal
    for partner in ("Cat", "Bee"):
        was = as_it_is(card)
        assert "still needed for other teams: 2" in (await club.click(ant, card, "Reshuffle")).text
        await club.click(ant, card, "Reshuffle (1/3)")
        await club.restart()
        await club.click(bee, card, "Reshuffle (1/3)")
        await club.click(cat, card, "Reshuffle (2/3)")
        assert teams(card)[0] == {"Ant", partner}
        assert "just changed" in (await press_stale(club, dog, card, was, "Reshuffle")).refusal
    assert "no other way" in (await club.click(ant, card, "Reshuffle")).refusal
    await club.click(ant, card, "🔵 Blue team won")
    winners = await club.core.db.quick.column(
        "SELECT name FROM participants JOIN players ON id = player_id WHERE place = 1 ORDER BY name"
    )
    assert winners == ["Ant", "Bee"]


@pytest.mark.parametrize(("third", "partners"), [(1510, ["Dog", "Cat", "Dog"]), (1600, ["Dog", "Dog", "Dog"])])
async def test_the_same_players_get_other_teams_if_those_are_nearly_as_even(club, third, partners):
    members = await drafts.rated(club, 4, [1800, 1700, third, 1500])
    for partner in partners:
        card = await drafts.begin(club, members)
        assert {"Ant", partner} in teams(card)
        await club.click(club.mod, card, "Call off")
        members.reverse()


async def test_both_captains_are_named_where_they_confirm_undrafted_teams(club):
    card = await drafts.begin(club, (await drafts.rated(club, 4))[::-1], confirmed_by="captains")
    assert captains(card) == ["Ant", "Bee"]


async def test_a_substitute_takes_over_a_captains_turn_and_a_moderator_can_cut_the_draft_short(club):
    _ant, bee, *_others = members = await drafts.rated(club, 6)
    await queues.rate(club, {club.otter: 1900})
    card = await drafts.begin(club, members, teams="draft")
    await club.run(club.mod, "queue-admin sub", player=bee, substitute=club.otter)
    await club.advance(seconds=5)
    assert "not in this game" in (await pick(club, bee, card, "Cat")).refusal
    await pick(club, club.otter, card, "Cat")
    await club.run(club.mod, "queue-admin start", team_size=3)
    await club.advance(seconds=5)
    assert card.text.startswith("Game on")
    assert teams(card) == [{"Otter", "Cat", "Fox"}, {"Ant", "Dog", "Eel"}]
