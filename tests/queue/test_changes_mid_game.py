"""Substitutes beside drafts and votes, and reminders to captains."""

import pytest

from tests.support import drafts, queues


async def ask(club, member, **options):
    await club.run(member, "queue sub", **options)
    return queues.card(club, "Substitute wanted")


async def test_consent_to_one_volunteer_does_not_let_in_another(club):
    ant, bee, _cat, dog = members = await drafts.rated(club, 4)
    game = await drafts.begin(club, members)
    wanted = await ask(club, ant, player=dog)
    for member, label in ((club.otter, "Step in"), (bee, "Allow"), (club.otter, "No"), (club.marten, "Step in")):
        await club.click(member, wanted, label)
    await club.advance(minutes=2)
    assert drafts.teams(game) == [{"Ant", "Dog"}, {"Bee", "Cat"}]
    await club.click(bee, wanted, "Allow")
    assert drafts.teams(game) == [{"Ant", "Marten"}, {"Bee", "Cat"}]


async def test_consent_from_before_the_teams_were_made_is_not_the_other_sides(club):
    ant, bee, cat, dog = members = await drafts.rated(club, 4)
    game = await drafts.begin(club, members, teams="draft")
    wanted = await ask(club, dog, player=cat)
    await club.click(bee, wanted, "Allow")
    await drafts.pick(club, bee, game, "Cat")
    assert "One of the other side: press **Allow**" in wanted.text
    await club.click(club.otter, wanted, "Step in")
    await club.advance(minutes=2)
    assert drafts.teams(game) == [{"Bee", "Cat"}, {"Ant", "Dog"}]
    await club.click(ant, wanted, "Allow")
    assert drafts.teams(game) == [{"Bee", "Otter"}, {"Ant", "Dog"}]


async def test_a_substitute_does_not_inherit_a_vote(club):
    members = await drafts.rated(club, 4)
    game = await drafts.begin(club, members)
    await club.click(members[0], game, "Reshuffle")
    await club.run(club.mod, "queue-admin sub", name="Ant", substitute=club.otter)
    assert ("Otter" in game.text, "Reshuffle" in game.buttons) == (True, True)
    assert "Say who" in (await club.run(club.mod, "queue-admin sub", substitute=club.marten)).refusal


async def test_a_moderators_call_off_is_logged(club):
    await club.click(club.mod, await queues.start(club, [club.otter, club.marten]), "Call off")
    assert "a game was called off" in (await club.run(club.mod, "referee log")).text


@pytest.mark.parametrize(("turn_seconds", "quiet"), [(60, 20), (600, 20), (30, 10)])
async def test_only_a_slow_captain_is_pinged_and_only_for_the_length_of_the_turn(club, turn_seconds, quiet):
    ant, bee, *_others = members = await drafts.rated(club, 6)
    game = await drafts.begin(club, members, teams="draft", pick_seconds=turn_seconds)
    pings = len(club.notified())
    await club.advance(seconds=quiet - 3)
    await drafts.pick(club, bee, game, "Cat")
    await club.advance(seconds=quiet - 3)
    assert len(club.notified()) == pings
    await club.restart(seconds=3)
    await club.advance(seconds=6)
    [(said, pinged)], reminder = club.notified()[pings:], club.posts()[-1]
    assert ("it is your turn" in said, pinged, reminder.text) == (True, [ant.id], said)
    await drafts.pick(club, ant, game, "Dog")
    await club.advance(seconds=5)
    assert not reminder.exists


async def test_a_majority_is_not_made_smaller_by_leaving_players_out_of_the_report(club):
    ant, bee, cat, dog, *_left_out = members = await drafts.rated(club, 6)
    await drafts.begin(club, members, confirmed_by="majority")
    asked = await club.run(ant, "match teams", winners=f"<@{ant.id}> <@{bee.id}>", losers=f"<@{cat.id}> <@{dog.id}>")
    for label in ("That game", "Main"):
        if label in asked.buttons:
            asked = await club.click(ant, asked, label)
    report = queues.card(club, "Match #")
    for member in (bee, cat):
        await club.click(member, report, "Confirm")
    assert "Waiting for confirmation" in report.text
    await club.click(dog, report, "Confirm")
    assert "✅ Confirmed" in report.text
