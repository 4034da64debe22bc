"""Spins follow their event, and the names that the bot chose follow their prize and the server's language."""

import pytest

from bot.features.wheels import directory
from tests.support.wheel_league import add_event, add_league, add_wheel, points
from tests.wheels.test_editor import fill


@pytest.fixture
async def league(club):
    return await add_league(club)


@pytest.fixture
async def won(club, league):
    """Otter won two spins of seven points, and has played one."""
    await add_wheel(club, league, {"name": "Seven", "cash": 7})
    await add_event(club, league, (club.otter, 1), (club.marten, 2))
    announced = await club.run(club.mod, "wheel-admin grant", top=1, spins=2)
    await club.click(club.otter, announced, "Spin")
    return announced


async def unspent(club, member):
    return (await club.run(member, "wheel spins")).text.splitlines()[1]


async def test_a_void_takes_the_spins_and_a_restore_returns_them(club, league, won):
    await club.click(club.mod, await club.run(club.mod, "league-admin record", players="Marten, Otter"), "Save")
    preview = await club.run(club.mod, "league-admin void", number=1, reason="Misdeal")
    assert "**Otter** · Bonus: loses 1 unused spin, played spins are reversed (−7)" in preview.text
    assert "**Otter** 9 → 1" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert (await points(club, league), await unspent(club, club.otter)) == (
        {"Otter": 1, "Marten": 1},
        "No spins to use.",
    )
    assert (await club.click(club.otter, won, "Spin")).refusal

    await club.click(club.mod, await club.run(club.mod, "league-admin restore", number=1), "Confirm")
    assert await points(club, league) == {"Otter": 9, "Marten": 2}
    assert "1 spin to use" in await unspent(club, club.otter)


async def test_a_correction_hands_the_spins_to_the_true_winner(club, league, won):
    asked = await club.run(club.mod, "league-admin edit", number=1, players="Stoat, Otter, Marten")
    preview = await club.click(club.mod, asked, "Add as a guest")
    assert "**Stoat** · Bonus: gets 2 spins" in preview.text
    await club.click(club.mod, preview, "Save")
    await club.run(club.mod, "wheel spin", player="Stoat")
    assert await points(club, league) == {"Stoat": 8, "Otter": 1, "Marten": 1}
    await club.click(club.mod, await club.run(club.mod, "league-admin edit", number=1, players="1. Otter"), "Save")
    assert await points(club, league) == {"Otter": 8, "Stoat": 1, "Marten": 1}


async def test_the_spins_can_be_left_as_they_are(club, league, won):
    preview = await club.run(club.mod, "league-admin edit", number=1, players="Marten, Otter")
    await club.click(club.mod, await club.click(club.mod, preview, "Leave the spins as they are"), "Save")
    assert "Spins won" not in (await club.run(club.mod, "league-admin edit", number=1, name="Final")).text
    assert await points(club, league) == {"Otter": 8, "Marten": 1}


async def test_a_spin_played_after_the_preview_is_shown_before_it_is_reversed(club, league, won):
    preview = await club.run(club.mod, "league-admin void", number=1, reason="Misdeal")
    await club.click(club.otter, won, "Spin")
    assert "(−14)" in (await club.click(club.mod, preview, "Confirm")).text


async def test_undoing_an_import_takes_the_spins_of_its_events(club, league):
    await add_wheel(club, league, {"name": "Seven", "cash": 7})
    sheet = ("a.csv", b"event,date,player,place\nA,2025-03-07,Stoat,1\nB,2025-03-14,Stoat,1\n")
    await club.click(club.mod, await club.run(club.mod, "league-admin record", sheet=sheet), "Import")
    await club.run(club.mod, "wheel-admin grant", top=1, spins=2)
    await club.run(club.mod, "wheel spin", player="Stoat")
    preview = await club.run(club.mod, "data undo")
    assert "taken back, with their points: 2" in preview.text
    await club.click(club.mod, preview, preview.buttons[0])
    assert await points(club, league) == {"Stoat": 0}
    assert "has no spins" in (await club.run(club.mod, "wheel spin", player="Stoat")).refusal


async def test_a_corrected_sheet_and_its_undoing_say_that_spins_move(club, league):
    await add_wheel(club, league, {"name": "Seven", "cash": 7})
    rows = "event,date,player,place\nA,2025-03-07,Stoat,1\nB,2025-03-14,Stoat,{}\nB,2025-03-14,Wren,{}\n"
    first, second = (("a.csv", rows.format(*places).encode()) for places in ((1, 2), (2, 1)))
    await club.click(club.mod, await club.run(club.mod, "league-admin record", sheet=first), "Import")
    await club.run(club.mod, "wheel-admin grant", top=1)
    asked = await club.run(club.mod, "league-admin record", sheet=second)
    preview = await club.click(club.mod, asked, asked.buttons[0])
    assert "Spins follow the changed places, with their points. Taken back or given: 2." in preview.text
    await club.click(club.mod, preview, "Import")
    assert "has no spins" in (await club.run(club.mod, "wheel spin", player="Stoat")).refusal
    undoing = await club.run(club.mod, "data undo")
    assert "Taken back or given: 2." in undoing.text
    await club.click(club.mod, undoing, undoing.buttons[0])
    assert "has no spins" in (await club.run(club.mod, "wheel spin", player="Wren")).refusal


async def test_a_grants_button_plays_each_of_its_spins(club, league, won):
    assert "Spin #2" in (await club.click(club.otter, won, "Spin")).text
    assert "used already" in (await club.click(club.otter, won, "Spin")).refusal
    assert (await points(club, league))["Otter"] == 15


async def test_a_moderator_spins_for_the_guests_of_a_grant(club, league):
    await add_wheel(club, league, {"name": "Seven", "cash": 7})
    await add_event(club, league, ("Stoat", 1), ("Wren", 2))
    announced, label = await club.run(club.mod, "wheel-admin grant", top=2), "Moderator: spin for a guest"
    assert announced.buttons == [label]
    assert (await club.click(club.otter, announced, label)).refusal
    await club.choose(club.mod, await club.click(club.mod, announced, label), ["1"])
    await club.click(club.mod, announced, label)
    assert "No guest has a spin left" in (await club.click(club.mod, announced, label)).refusal
    assert await points(club, league) == {"Stoat": 8, "Wren": 8}


async def test_a_moderator_cannot_grant_or_reverse_their_own_spin(club, league):
    role = club.guild.create_role("Referee", mentionable=True)
    await club.run(club.mod, "setup", moderator_role=role)
    club.unhide("wheel-admin", judge := club.member("Judge", roles=[role]))
    await add_wheel(club, league, {"name": "Seven", "cash": 7})
    await add_event(club, league, (judge, 1), (club.otter, 2))
    for options in ({"players": judge.mention}, {"top": 1}):
        assert "your own record" in (await club.run(judge, "wheel-admin grant", **options)).refusal
    assert "another moderator has to grant" in (await club.run(judge, "wheel-admin grant", top=2)).text
    await club.click(judge, await club.run(club.mod, "wheel-admin grant", top=2), "Spin")
    assert "your own record" in (await club.run(judge, "wheel-admin reverse", spin=1, reason="Low", again=True)).refusal


async def test_a_ready_made_label_follows_its_prize_and_a_typed_one_stays(club, league):
    panel = await club.run(club.mod, "wheel-admin create")
    await club.pick(club.mod, panel, "+1")
    assert "**+7**" in await fill(club, panel, "Name and prize", cash="7")
    assert "Nothing changed" in await fill(club, panel, "Name and prize")
    assert "**+5**" in await fill(club, panel, "Name and prize", cash="5")
    await fill(club, panel, "Name and prize", name="Coin")
    assert "**Coin**" in await fill(club, panel, "Name and prize", cash="2-4")
    await club.click(club.mod, panel, "Whole wheel")
    await fill(club, panel, "Settings", bet="2")
    log = (await club.run(club.mod, "referee log")).text
    assert all(part in log for part in ("changed · +1 → +7", "edited: Coin", "Bet, in league points: 1 → 2"))


async def test_ready_made_wheels_and_spin_bonuses_follow_the_language(club, league):
    await club.run(club.mod, "wheel-admin create", start="finals")
    await club.click(club.otter, await club.run(club.mod, "wheel-admin grant", players=club.otter.mention), "Spin")
    # The spin may have landed on a choice, which time makes.
    await club.advance(days=2)
    await club.run(club.mod, "setup", language="ru")
    await club.run_jobs()
    saved = await directory.pick(club.core, club.guild.id, None)
    options = [option.name for option in saved.wheel.stages["main"][1].prize.choice]
    sectors = [sector.name for stage in saved.wheel.stages.values() for sector in stage]
    names = "".join([saved.record.name, *sectors, *options, *list(saved.wheel.stages)[1:]])
    assert not any(letter.isascii() and letter.isalpha() for letter in names)
    assert f"{saved.record.name}, вращение" in (await club.run(club.otter, "league player")).text
