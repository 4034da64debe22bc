"""Maps and characters: the lists, reports, the card's form, and what becomes of them."""

import json

import pytest

from bot.scoring.name_lists import Names
from tests.support.cli import ladderkeep
from tests.support.matches import play, report, side
from tests.support.picks import stored_picks, with_lists

BUTTON = "Map and characters"
PICKED = {"map": "Mirage", "character": "Ryu", "opponent_character": "Ken"}


async def suggested(club, member, option, typed="", command="match report", **filled):
    return [choice["name"] for choice in await club.complete(member, command, option, typed, **filled)]


async def save_list(club, label, text):
    panel = await club.run(club.mod, "ladder settings")
    await club.pick(club.mod, panel, "Maps and characters")
    return await club.submit(club.mod, await club.click(club.mod, panel, label), value=text)


async def test_a_ladder_without_lists_shows_nothing_and_says_where_they_are_made(club):
    card = await play(club, club.otter, club.marten)
    assert card.buttons == ["Rematch"]
    assert "Maps" not in (await club.run(club.otter, "rules")).text
    assert await suggested(club, club.otter, "map") == []
    assert "no list of maps" in (await report(club, club.otter, club.badger, map="Mirage")).refusal
    await with_lists(club, maps="Mirage")
    assert "no list of characters" in (await report(club, club.otter, club.badger, character="Ryu")).refusal
    assert "Map" in (await report(club, club.otter, club.badger)).buttons


async def test_a_report_takes_a_name_however_it_is_spelt_and_refuses_others(club):
    await with_lists(club)
    for typed, reason in [
        ({"map": "Mirag3"}, "no map called “Mirag3”. The nearest: Mirage."),
        ({"character": "Zangief"}, "It has: Ryu, Ken, Chun-Li, Soldier: 76."),
        ({"opponent_character": "u"}, "could be Ryu, Chun-Li"),
    ]:
        assert reason in (await report(club, club.otter, club.marten, **typed)).refusal
    card = await report(club, club.otter, club.marten, "loss", map="мост", character="chunli", opponent_character="KEN")
    assert "Map: Старый мост\nCharacters: Marten: Ken\nOtter: Chun-Li" in card.text


async def test_the_usual_character_comes_first_unless_its_player_is_hidden(club):
    await with_lists(club)
    for own in ("Ken", "Ken", "Chun-Li"):
        await play(club, club.otter, club.marten, character=own, opponent_character="Soldier")
        await club.advance(hours=1)
    assert await suggested(club, club.otter, "character") == ["Ken", "Chun-Li", "Ryu", "Soldier: 76"]
    assert await suggested(club, club.otter, "map", "m") == ["Mirage"]
    assert (await suggested(club, club.otter, "opponent_character", opponent=club.marten))[0] == "Soldier: 76"
    await club.run(club.marten, "privacy hide")
    assert (await suggested(club, club.otter, "opponent_character", opponent=club.marten))[0] == "Ryu"
    assert (await suggested(club, club.marten, "character"))[0] == "Soldier: 76"


async def test_the_form_fills_in_and_corrects_without_undoing_anothers_answer(club):
    await with_lists(club)
    card = await report(club, club.otter, club.marten)
    assert "Only its players" in (await club.click(club.badger, card, BUTTON)).refusal
    slow = await club.click(club.marten, card, BUTTON)
    form = await club.click(club.otter, card, BUTTON)
    await club.submit(club.otter, form, map=["Mirage"], character0=["Ryu"], character1=["Ryu"])
    assert "no longer yours" in (await club.submit(club.marten, slow, character1=["Ken"])).refusal
    slow, form = [await club.click(member, card, BUTTON) for member in (club.marten, club.otter)]
    assert list(slow.inputs) == ["map", "character0"]
    await club.amend(club.otter, form, map=["Dust II"])
    await club.amend(club.marten, slow, character0=["Ken"])
    await club.click(club.marten, card, "Confirm")
    assert "Map: Dust II\nCharacters: Otter: Ryu\nMarten: Ken" in card.text
    assert "Marten: Ryu → Ken" in (await club.run(club.mod, "referee log")).text

    await club.advance(days=8)
    assert "only a moderator" in (await club.click(club.otter, card, BUTTON)).refusal
    shown = await club.run(club.mod, "match show", number=1)
    await club.amend(club.mod, await club.click(club.mod, shown, BUTTON), map=[], character1=["Chun-Li"])
    assert "Map:" not in card.text
    assert "Marten: Chun-Li" in card.text


async def test_a_long_list_is_typed_and_a_lobby_shares_one_box(club):
    heroes = ", ".join([*(f"Hero {n}" for n in range(30)), "Soldier: 76"])
    await with_lists(club, "Chess", "autochess", maps="Mirage", characters=heroes)
    stoat, vole = club.member("Stoat: the Bold"), club.member("Vole")
    players = side(club.otter, club.marten, club.badger, stoat, vole)
    card = await club.run(club.otter, "match lobby", players=players, map="mir", character="hero 1")
    form = await club.click(vole, card, BUTTON)
    assert [each["label"] for each in form.inputs.values()][1:3] == ["Your character", "Character: Marten"]
    form = await club.click(club.otter, card, BUTTON)
    refused = await club.amend(club.otter, form, others="Martin: Hero 2")
    assert "does not begin with a player's name" in refused.refusal
    form = await club.click(club.otter, refused, "Back to the form")
    await club.amend(club.otter, form, others="marten: hero 2\n\nStoat: the Bold: Soldier: 76\nVole:")
    expected = {"Otter": "Hero 1", "Marten": "Hero 2", "Stoat: the Bold": "Soldier: 76"}
    assert await stored_picks(club) == {1: ("Mirage", expected)}
    assert "Marten: Hero 2" in card.text


async def test_the_fullest_card_fits(club):
    long = "Очень длинное имя_" * 3
    await with_lists(club, "Chess", "autochess", maps=long, characters=long)
    members = [club.member(f"{n:02} Длинное_имя_игрока_лобби_32") for n in range(32)]
    card = await club.run(members[0], "match lobby", players=side(*members), map=long)
    form = await club.click(club.mod, card, BUTTON)
    await club.amend(club.mod, form, others=form.answers["others"].replace(": ", ": очень"))
    assert card.text.count(": Очень") == 33


async def test_they_outlast_corrections_and_are_exported_with_their_player(club, tmp_path):
    await with_lists(club)
    card = await report(club, club.otter, club.marten, **PICKED)
    await club.amend(club.marten, await club.click(club.marten, card, "Fix the result"), result="win")
    await club.click(club.otter, card, "Accept")
    edit = await club.run(club.mod, "referee edit", number=1, winners=side(club.badger), reason="Wrong member")
    await club.click(club.mod, edit, "Confirm")
    assert await stored_picks(club) == {1: ("Mirage", {"Otter": "Ryu"})}
    [own] = (await club.run(club.otter, "privacy export")).files.values()
    assert [
        seat["character"]
        for seat in json.loads(own)["servers"][str(club.guild.id)]["participants"]
        if seat["character"]
    ] == ["Ryu"]
    await club.click(club.otter, await club.run(club.otter, "privacy delete"), "Confirm")
    await club.run_jobs()
    assert "Otter" not in card.text
    assert ladderkeep("verify", "--db", club.database).code == 0


async def test_a_name_that_leaves_the_list_stays_on_its_matches_until_it_is_renamed(club):
    await with_lists(club)
    card = await play(club, club.otter, club.marten, **PICKED)
    asked = await save_list(club, "Characters…", "RYU, Ken Masters, Guile")
    assert "**Ken** is off the list, and stays on 1 match." in asked.text
    assert await stored_picks(club) == {1: ("Mirage", {"Otter": "RYU", "Marten": "Ken"})}
    await club.pick(club.mod, asked, "Ken Masters")
    await club.run_jobs()
    assert "Marten: Ken Masters" in card.text

    await club.click(club.mod, await save_list(club, "Maps…", "Nuke"), "Not renamed")
    assert "Saved" in (await save_list(club, "Maps…", "Nuke, Train")).text
    await club.amend(club.otter, await club.click(club.otter, card, BUTTON), character0=["Guile"])
    assert "Map: Mirage" in card.text
    assert "no map called" in (await report(club, club.otter, club.badger, map="Mirage")).refusal
    stale = await save_list(club, "Maps…", "Mirage 2")
    await with_lists(club, maps="Mirage")
    assert "nothing was renamed" in (await club.choose(club.mod, stale, ["0"])).refusal


@pytest.mark.parametrize(
    "value", [["a", "A"], ["a,b"], [" a"], [""], ["x" * 65], [str(n) for n in range(301)], "a", [1]]
)
def test_an_unfit_list_is_refused(value):
    assert not Names().fits(value)
