"""Named positions, and the players' wishes."""

import re

import pytest

from bot.i18n import Translator
from bot.scoring.teams.positions import Positions
from tests.support import drafts, panels, queues
from tests.support.drafts import offered, teams

SEATS = ("Tank", "Damage", "Damage")


async def set_positions(club, text):
    return await panels.set_in(club, "queue-admin settings", "Teams and maps", "Positions", text, team_size=3)


async def panel_with(club, wishes, **settings):
    await queues.configure(club, team_size=3, positions=SEATS, **{"ready_minutes": 0, **settings})
    panel = await club.run(club.mod, "queue show", team_size=3)
    for member, names in wishes.items():
        await club.choose(member, panel, names)
    return panel


def tanks(card):
    return {*re.findall(r"\*\*(\w+)\*\*.* · Tank", card.text)}


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        *((each, SEATS) for each in ("Tank 1, Damage 2", "1 Tank\n2x Damage", "Tank; Damage x2", "Tank, Damage: 2")),
        ("Tank, Damage, Damage", SEATS),
        ("Pos 1, Pos 2", ("Pos 1", "Pos 2")),
        ("Танк 1, Урон х2", ("Танк", "Урон", "Урон")),
        ("Flex 2", ("Flex", "Flex")),
    ],
)
def test_positions_are_read_as_people_write_them_and_read_back(text, seats):
    assert Positions().read(text) == seats
    assert Positions().read(Translator("en")(Positions().written(seats))) == seats


async def test_positions_have_to_make_one_team(club):
    assert "make a team of 5, and this queue's teams have 3" in (await set_positions(club, "Tank 1, Damage 4")).text
    for unfit in ("Tank 11", "Tank 0", f"{'x' * 21} 3"):
        assert "Nothing has changed" in (await set_positions(club, unfit)).text
    assert "Saved" in (await set_positions(club, "Tank 1, Damage 2")).text
    assert offered(await club.run(club.otter, "queue show", team_size=3)) == ["Tank", "Damage", "Any position"]
    refused = await panels.set_in(club, "queue-admin settings", "Teams and maps", "Largest party", "4", team_size=3)
    assert "more than 3 players" in refused.text


async def test_a_queue_waits_for_a_tank_and_remembers_who_plays_what(club):
    ant, bee, *others = members = await drafts.rated(club, 7)
    panel = await panel_with(club, {ant: ["Tank"], **{each: ["Damage"] for each in (bee, *others)}})
    await club.restart()
    for member in members:
        await club.click(member, panel, "Join")
    assert "**Ant** 2000 · Tank\n**Bee** 1900 · Damage" in panel.text
    assert "**5/6**" in panel.text
    assert "It takes 1 more player to start. Wanted: Tank." in panel.text
    assert "You play any position" in (await club.choose(members[-1], panel, [",any"])).text
    card = queues.card(club, "Game on")
    assert tanks(card) == {"Ant", "Gnu"}
    assert teams(card) == [{"Ant", "Dog", "Eel"}, {"Bee", "Cat", "Gnu"}]
    await club.run_jobs()
    assert "**Fox** 1500 · Damage" in panel.text


async def test_a_captain_is_not_offered_the_second_tank_and_late_wishes_wait(club):
    ant, bee, cat, dog, *_others = members = await drafts.rated(club, 6)
    panel = await panel_with(club, {bee: ["Tank"], cat: ["Tank"]}, teams="draft", ready_minutes=5)
    card = await queues.fill(club, members, team_size=3)
    await club.choose(dog, queues.card(club, "Queue"), ["Tank"])
    for member in members:
        await club.click(member, card, "Ready")
    assert offered(card) == ["Dog", "Eel", "Fox"]
    assert "**Cat** 1800 · Tank" in card.text
    await drafts.pick(club, bee, card, "Dog")
    await drafts.pick(club, ant, card, "Fox")
    assert teams(card) == [{"Bee", "Dog", "Eel"}, {"Ant", "Cat", "Fox"}]
    assert tanks(card) == {"Bee", "Cat"}
    assert not panel.exists


async def test_a_party_of_two_tanks_is_refused_and_an_old_menu_too(club):
    panel = await panel_with(club, {club.otter: ["Tank"], club.marten: ["Tank"]}, largest_party=2)
    await drafts.party(club, club.otter, club.marten)
    assert "positions do not fit" in (await club.click(club.otter, panel, "Join")).refusal
    async with club.core.db.write() as db:
        await db.run("UPDATE queues SET settings = '{}'")
    assert "positions have changed" in (await club.choose(club.otter, panel, ["Damage"])).refusal


@pytest.mark.parametrize("count", [4, 6])
async def test_a_moderator_can_start_a_game_whose_positions_cannot_be_met(club, count):
    members = await drafts.rated(club, count)
    await panel_with(club, {each: ["Damage"] for each in members})
    await drafts.join(club, members, team_size=3)
    await club.run(club.mod, "queue-admin start", team_size=3)
    await club.advance(seconds=5)
    card = queues.card(club, "Game on")
    assert ([*map(len, teams(card))], len(tanks(card))) == ([count // 2] * 2, 2 if count == 6 else 0)
