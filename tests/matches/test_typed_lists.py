"""Lists as people type them, in each command that takes one."""

import re

import pytest

from tests.support.leagues import add_league, form_text, points
from tests.support.matches import play, ratings
from tests.support.refereeing import confirmed
from tests.support.wheel_league import add_wheel


@pytest.fixture
async def known(club):
    await play(club, club.otter, club.marten)
    await play(club, club.badger, club.heron)


def places(seen):
    return [" ".join(row) for row in re.findall(r"^`([0-9]+)` \*\*(.+?)\*\*", seen.text, re.MULTILINE)]


async def lobby(club, players):
    return await club.run(club.otter, "match lobby", players=players)


@pytest.mark.parametrize(
    "typed",
    [
        "3. Otter, 2. Marten, 1. Heron",
        "1 Heron, 2 Marten, 3 Otter",
        "3\tOtter 2\tMarten 1\tHeron",
        "#3 Otter #1 Heron #2 Marten",
        "1st place: Heron, 2nd place: Marten, 3rd place: Otter",
        "3 место: я, 2 место: Marten, 1 место: Heron",
        "Heron, Marten, @Otter (left)",
        "Heron, Marten, Otter dnf",
        "Heron, Marten and me",
    ],
)
async def test_a_lobby_is_in_the_order_that_was_meant(club, known, typed):
    card = await lobby(club, typed)
    assert places(card) == ["1 Heron", "2 Marten", "3 Otter"]
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club, "Auto Chess") == {"Heron": 927, "Marten": 800, "Otter": 673}


async def test_a_referees_numbers_are_places_too(club, known):
    await confirmed(club, "referee record", players="3. Otter, 2. Marten, 1. Heron")
    assert await ratings(club, "Auto Chess") == {"Heron": 927, "Marten": 800, "Otter": 673}
    await confirmed(club, "referee edit", number=3, players="2) Heron 3) Marten 1) Otter", reason="Misread")
    assert await ratings(club, "Auto Chess") == {"Otter": 927, "Heron": 800, "Marten": 673}


async def test_missing_places_are_a_question_and_the_list_can_be_completed(club, known):
    question = await lobby(club, "4. Otter, 6. Marten, 7. Heron")
    assert question.private
    assert "The places are 4, 6, 7" in question.text
    assert question.buttons == ["Only these 3 played", "Edit the list", "Cancel"]
    form = await club.click(club.otter, question, "Edit the list")
    assert form_text(form) == "4. Otter, 6. Marten, 7. Heron"
    card = await club.submit(club.otter, form, players="2. Otter\n3. Marten\n4. Heron\n1. Badger")
    assert not card.private
    assert places(card) == ["1 Badger", "2 Otter", "3 Marten", "4 Heron"]


async def test_leftover_text_is_shown_and_never_becomes_a_guest(club, known):
    refused = await lobby(club, "Otter (came late), Marten")
    assert "“(came late)”" in refused.refusal
    assert refused.buttons == ["Edit the list", "Cancel"]
    question = await lobby(club, "Otter, Marten gg")
    assert "cannot read “gg”" in question.text
    assert places(await club.click(club.otter, question, "Marten: leave the rest out")) == ["1 Otter", "2 Marten"]


async def test_a_team_is_joined_by_and_or_is_one_name(club):
    await add_league(club, 'Otter, Marten, Pine Vole, Wren, Stoat, "Wren & Stoat"')
    question = await club.run(club.otter, "match teams", winners="Pine Vole and Otter", losers="Wren & Stoat")
    assert question.buttons == ["Yes, one name", "No: Wren, Stoat", "Edit the list", "Cancel"]
    card = await club.click(club.otter, question, "No: Wren, Stoat")
    assert "**Pine Vole** and **Otter** beat **Wren** and **Stoat**" in card.text


@pytest.mark.parametrize(
    ("typed", "scored"),
    [
        ("1) Пётр - $120", 120),
        ("1. Пётр — 6000₽", 6000),
        ("Пётр (3 KO)", 30),
        ("Пётр 3 нокаута", 30),
        ("Пётр k0,5", 5),
    ],
)
async def test_an_events_figures(club, typed, scored):
    await add_league(club, "Пётр, Маша", formula="10k + w")
    preview = await club.run(club.mod, "league-admin record", players=f"{typed}, Маша", entries=4)
    await club.click(club.mod, preview, "Save")
    assert await points(club) == {"Пётр": scored, "Маша": 0}


@pytest.mark.parametrize(
    ("typed", "presses", "won"), [("12 500", ["One number", "Winnings"], 12_500), ("3 120$", ["One number"], 3120)]
)
async def test_a_space_between_digits_is_a_question(club, typed, presses, won):
    await add_league(club, "Otter, Marten", formula="w")
    asked = await club.run(club.mod, "league-admin record", players=f"Otter {typed}, Marten")
    assert f"Is “{typed}” one number?" in asked.text
    assert "Edit the list" in asked.buttons
    for label in (*presses, "Save"):
        asked = await club.click(club.mod, asked, label)
    assert await points(club) == {"Otter": won, "Marten": 0}


async def test_a_mended_name_keeps_its_figures(club):
    await add_league(club, "Cypher, Otter, Marten, Heron", formula="k")
    question = await club.run(club.mod, "league-admin record", players="Cyper 3k, Otter, Marten, Heron")
    await club.click(club.mod, await club.click(club.mod, question, "I meant Cypher"), "Save")
    assert (await points(club))["Cypher"] == 3


async def test_spins_are_granted_to_a_list_in_any_notation(club):
    await add_wheel(club, await add_league(club, "Otter, Marten, Heron"), {"name": "Seven", "cash": 7})
    await club.run(club.mod, "wheel-admin grant", players="1. Otter 2. Marten и Heron")
    assert {*club.notified()[-1][1]} == {club.otter.id, club.marten.id, club.heron.id}


async def test_a_pick_that_was_undone_and_left_in_the_menu_is_no_tie(club):
    menus = await club.run(club.otter, "match lobby")
    await club.choose(club.otter, menus, [club.marten])
    await club.click(club.otter, menus, "Undo")
    await club.choose(club.otter, menus, [club.marten, club.otter])
    await club.click(club.otter, menus, "Only Otter")
    await club.choose(club.otter, menus, [club.otter, club.marten])
    assert places(await club.click(club.otter, menus, "Done")) == ["1 Otter", "2 Marten"]


async def test_questions_are_asked_in_russian(club, known):
    club.set_locale(club.otter, "ru")
    question = await lobby(club, "4. Otter, 6. Marten, 7. Heron")
    assert "4, 6, 7" in question.text
    assert not any(label.isascii() for label in question.buttons)
    assert places(await club.click(club.otter, question, question.buttons[0])) == ["1 Otter", "2 Marten", "3 Heron"]
