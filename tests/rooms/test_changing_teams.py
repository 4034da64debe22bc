"""Rooms beside drafts, a reshuffle and substitutes."""

from tests.support import drafts
from tests.support.queues import card, configure
from tests.support.rooms import finish, settle, start, threads, voice_channels, whereabouts


async def gathered(club, count):
    members, lounge = await drafts.rated(club, count), club.guild.create_voice_channel("Lounge")
    for member in members:
        await member.join_voice(lounge)
    return members


def in_voice(club, members):
    """The names in the blue channel, and in the orange."""
    where = list(zip(members, whereabouts(club, members), strict=True))
    return [{member.name for member, name in where if name and name.startswith(mark)} for mark in "🔵🟠"]


async def test_a_draft_is_held_in_the_thread_and_voice_waits_for_its_teams(club):
    _ant, bee, *_others = members = await gathered(club, 4)
    await configure(club, team_size=2, place="voice", teams="draft")
    await start(club, members, team_size=2)
    [thread] = threads(club)
    draft, ping = club.posts(thread)
    assert all(f"<@{member.id}>" in ping.text for member in members)
    assert [*voice_channels(club)] == ["Lounge"]
    await club.restart()
    await drafts.pick(club, bee, draft, "Cat")
    await settle(club)
    assert in_voice(club, members) == [{"Bee", "Cat"}, {"Ant", "Dog"}]
    assert f"<#{voice_channels(club)['🔵 Blue team · game 1'].id}>" in draft.text


async def test_a_reshuffle_moves_those_who_change_sides(club):
    members = await gathered(club, 4)
    await configure(club, team_size=2, place="voice")
    await start(club, members, team_size=2)
    [thread] = threads(club)
    game = card(club, "Game on", thread)
    before = drafts.teams(game)
    for member in members[:3]:
        await club.click(member, game, next(label for label in game.buttons if label.startswith("Reshuffle")))
    await settle(club)
    assert in_voice(club, members) == drafts.teams(game) != before
    await finish(club, members, thread)
    assert whereabouts(club, members) == ["Lounge"] * 4


async def test_a_substitute_takes_the_leavers_place_in_voice_and_is_called_to_the_thread(club):
    *playing, spare = members = await gathered(club, 5)
    await configure(club, team_size=2, place="voice")
    await start(club, playing, team_size=2)
    [thread], (ant, bee, *_others) = threads(club), playing
    await club.run(ant, "queue sub", where=thread)
    await settle(club)
    wanted = card(club, "Substitute wanted")
    await club.click(spare, wanted, "Step in")
    await club.click(bee, wanted, "Allow")
    await club.restart()
    await settle(club)
    assert in_voice(club, members) == [{"Eel", "Dog"}, {"Bee", "Cat"}]
    assert whereabouts(club, [ant]) == ["Lounge"]
    assert club.posts(thread)[-1].text.startswith(f"<@{spare.id}>")
    await finish(club, members[1:], thread)
    assert whereabouts(club, members) == ["Lounge"] * 5
