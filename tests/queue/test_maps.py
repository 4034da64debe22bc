"""A queue's game takes its map from its ladder's list, and gives it to its match."""

import re

import pytest

from tests.support import drafts, panels, queues
from tests.support.lobbies import as_it_is, press_stale
from tests.support.picks import stored_picks, with_lists

POOL = ["Dunes", "Harbour", "Mine", "Orchard", "Ruins", "Summit", "Tundra", "Valley", "Wharf"]


async def duel(club, way, pool=POOL):
    await with_lists(club, maps=", ".join(pool))
    return await drafts.begin(club, [club.otter, club.marten], maps=way)


def map_of(card):
    assert card.text.startswith("Game on")
    return next(iter(re.findall(r"Map: \*\*(.+)\*\*", card.text)), None)


async def test_a_random_map_is_none_of_the_latest_and_goes_to_the_match(club):
    played = []
    for _game in range(7):
        card = await duel(club, "random", POOL[:4])
        assert map_of(card) in {*POOL[:4]} - {*played[-2:]}
        played.append(map_of(card))
        await club.click(club.otter, card, "🔵 Otter won")
        await club.click(club.marten, queues.card(club, "Match #"), "Confirm")
        await club.advance(minutes=30)
    assert [name for name, _characters in (await stored_picks(club)).values()] == played


@pytest.mark.parametrize("way", ["command", "moderator", "another map"])
async def test_the_map_is_stored_however_the_game_is_reported(club, way):
    name = map_of(await duel(club, "random", POOL[:2]))
    if way == "moderator":
        preview = await club.run(club.mod, "referee record", winners="Otter", losers="Marten")
        await club.click(club.mod, preview, "Confirm")
    elif way == "command":
        await club.run(club.otter, "match report", opponent=club.marten, result="win")
    else:
        [name] = {*POOL[:2]} - {name}
        await club.run(club.otter, "match report", opponent=club.marten, result="win", map=name)
    assert await stored_picks(club) == {1: (name, {})}


async def test_captains_ban_in_turn_after_their_draft(club):
    ant, bee, cat, _dog = members = await drafts.rated(club, 4)
    await with_lists(club, maps=", ".join(POOL))
    card = await drafts.begin(club, members, teams="draft", maps="bans")
    await drafts.pick(club, bee, card, "Cat")
    *names, _call_off = card.buttons
    assert len({*names} & {*POOL}) == 7
    assert "🟠 Ant's turn" in card.text
    assert "I then ban one at random" in card.text
    for member in (bee, cat):
        assert "turn of Ant" in (await club.click(member, card, names[0])).refusal
    was = as_it_is(card)
    await club.click(ant, card, names[0])
    assert f"~~{names[0]}~~" in card.text
    assert "That turn is over" in (await press_stale(club, bee, card, was, names[1])).refusal
    await with_lists(club, maps="Elsewhere")
    await club.restart()
    for captain, name in zip([bee, ant, bee, ant, bee], names[1:6], strict=True):
        await club.click(captain, card, name)
    assert map_of(card) == names[6]


async def test_a_late_captain_bans_at_random(club):
    card = await duel(club, "bans", POOL[:3])
    await club.advance(seconds=60)
    assert "so I banned" in card.text
    assert "Otter's turn" in card.text
    banned, kept, _call_off = card.buttons
    await club.click(club.otter, card, banned)
    assert map_of(card) == kept


async def test_a_reshuffle_keeps_the_map_and_names_new_captains(club):
    members = await drafts.rated(club, 4, [2000, 1800, 1300, 1000])
    await with_lists(club, maps="Dunes, Mine")
    card = await drafts.begin(club, members, maps="bans")
    await club.click(members[1], card, "Dunes")
    for member in members[:3] * 2:
        await club.click(member, card, next(each for each in card.buttons if each.startswith("Reshuffle")))
    assert (map_of(card), drafts.captains(card)) == ("Mine", ["Ant", "Cat"])


async def test_a_lobby_votes_among_three(club):
    await with_lists(club, "Chess", "autochess", maps=", ".join(POOL))
    await queues.configure(club, lobby_size=3, maps="vote", ready_minutes=0)
    three = [club.otter, club.marten, club.badger]
    card = await drafts.join(club, three, lobby_size=3)
    _first, second, third, _call_off = card.buttons
    await club.click(club.otter, card, third)
    await club.click(club.marten, card, second)
    assert f"`1` {second}\n`1` {third}" in card.text
    await club.advance(seconds=60)
    assert map_of(card) == second
    for member in three[1:]:
        await club.click(member, card, "I'm out")
    await club.click(club.otter, card, "Confirm")
    assert await stored_picks(club) == {1: (second, {})}


@pytest.mark.parametrize(("pool", "played"), [([], None), (["Mine"], "Mine")])
async def test_with_nothing_to_choose_from_a_game_just_starts(club, pool, played):
    if pool:
        await with_lists(club, maps=", ".join(pool))
    assert map_of(await drafts.begin(club, [club.otter, club.marten], maps="bans")) == played


async def test_a_lobby_has_no_bans(club):
    await with_lists(club, "Chess", "autochess")
    panel = await panels.section(club, "queue-admin settings", "Teams and maps", lobby_size=4)
    form = await club.click(club.mod, panel, "Choice of map…")
    assert "no captains to ban maps" in (await club.submit(club.mod, form, value="bans")).refusal


async def test_the_settings_say_when_there_is_no_list_to_choose_from(club):
    panel = await panels.set_in(club, "queue-admin settings", "Teams and maps", "Choice of map", "vote")
    assert "has no maps yet" in panel.text
    await with_lists(club)
    assert "has no maps yet" not in (await panels.section(club, "queue-admin settings", "Teams and maps")).text
