"""`/wheel-admin create`, `edit` and `delete`."""

import tomllib

import pytest

from bot.features.wheels.files import dump_document
from tests.support.club import walk
from tests.support.wheel_league import add_league, add_wheel
from tests.support.wheels import document


@pytest.fixture
async def league(club):
    return await add_league(club)


@pytest.fixture
async def panel(club, league):
    await add_wheel(club, league, {"name": "Four", "cash": 4})
    return await club.run(club.mod, "wheel-admin edit")


def boxes(form):
    """What each box of a modal holds."""
    return {
        row["component"]["custom_id"]: row["component"].get("value") or ""
        for row in walk(form.result.modal["components"])
    }


async def fill(club, panel, button, **typed):
    form = await club.click(club.mod, panel, button)
    await club.submit(club.mod, form, **boxes(form) | typed)
    return panel.text


async def download(club, panel):
    await club.click(club.mod, panel, "Download")
    [(name, content)] = panel.files.items()
    return name, content


async def test_a_wheel_is_built_through_forms_alone(club, panel):
    assert "worth **10**" in await fill(club, panel, "Add a sector", name="Spins", weight="1", cash="12-20")
    await fill(club, panel, "Name and prize", cash="")
    # 10 spins of 1.8, with retriggers, are worth 20.
    spins = {"spins": "10", "spin_value": "0: 70%, 6: 30%", "retrigger": "2% +5"}
    assert "worth **12**" in await fill(club, panel, "Free spins", **spins)

    await fill(club, panel, "Add a sector", name="Up", weight="2")
    await fill(club, panel, "Respin or next stage", next="Gold", next_multiplier="x2")
    await club.pick(club.mod, panel, "Gold: +1")
    # (4 + 20 + 2 · 2 · (1 + 12)) / 4
    assert "worth **19**" in await fill(club, panel, "Multiplier", base="2: 100%", boosts="1 2", stacking="*")

    await club.pick(club.mod, panel, "Four")
    await fill(club, panel, "Add a mystery option", name="Box", weight="1", cash="8")
    await club.pick(club.mod, panel, "Four")
    assert "worth **22**" in await fill(club, panel, "Add an option to choose", name="Pack", cash="4")
    await club.click(club.mod, panel, "Whole wheel")
    assert "worth **11**" in await fill(club, panel, "Settings", name="Big night", bet="0,5", trigger="1%")

    await club.restart()
    name, content = await download(club, await club.run(club.mod, "wheel-admin edit", wheel="big night"))
    saved = tomllib.loads(content.decode())
    assert (name, saved["trigger"]) == ("big-night.toml", 0.01)
    assert saved["sector"][2] == {"name": "Up", "weight": 2, "next": "Gold", "next_multiplier": 2}


async def test_a_refused_form_saves_nothing_and_keeps_what_was_typed(club, panel):
    await fill(club, panel, "Add a sector", name="Bad", weight="-1", cash="6")
    assert "Sector “Bad”: “weight” cannot be negative" in panel.refusal
    assert "worth **4**" in panel.text
    assert "worth **5**" in await fill(club, panel, "Correct it", weight="1")

    await fill(club, panel, "Respin or next stage", next="main", next_multiplier="2")
    assert "value is unbounded" in panel.refusal
    assert "spin again" in await fill(club, panel, "Correct it", next_multiplier="")


async def test_removing_asks_first_and_keeps_the_last_sector(club, panel):
    await fill(club, panel, "Add a sector", name="Six", weight="1", cash="6")
    await club.click(club.mod, panel, "Remove")
    await club.click(club.mod, panel, "Cancel")
    assert "worth **5**" in panel.text
    for _ask_then_confirm in range(2):
        await club.click(club.mod, panel, "Remove")
    assert "worth **4**" in panel.text
    await club.pick(club.mod, panel, "Four")
    assert "at least one sector" in (await club.click(club.mod, panel, "Remove")).refusal


async def test_two_moderators_cannot_overwrite_each_other(club, panel):
    other = await club.run(club.mod, "wheel-admin edit")
    await fill(club, panel, "Settings", max_win="3")
    assert "changed in the meantime" in await fill(club, other, "Settings", bet="9")
    assert "worth **3**" in (await club.run(club.mod, "wheel-admin edit")).text


async def test_every_sector_of_the_largest_wheel_can_be_reached(club, league):
    await add_wheel(club, league, *({"name": f"{number} {'я' * 60}", "cash": number} for number in range(64)))
    panel = await club.run(club.mod, "wheel-admin edit")
    for _page in range(2):
        await club.pick(club.mod, panel, "Later sectors…")
    await club.pick(club.mod, panel, f"63 {'я' * 60}")
    assert boxes(await club.click(club.mod, panel, "Name and prize"))["cash"] == "63"


@pytest.mark.parametrize("start", ["lucky", "finals"])
async def test_a_ready_made_wheel_survives_download_and_upload(club, league, start):
    made = await club.run(club.mod, "wheel-admin create", start=start)
    assert made.private
    file = await download(club, made)
    assert "already a wheel called" in (await club.run(club.mod, "wheel-admin create", file=file)).refusal
    copy = await club.run(club.mod, "wheel-admin create", file=file, name="Copy")
    assert copy.message.embeds[0].description == made.message.embeds[0].description


async def test_an_upload_replaces_a_wheel_only_when_confirmed(club, panel):
    asked = await club.run(club.mod, "wheel-admin edit", file=("new.toml", b"[[sector]]\nweight = 1\ncash = 9"))
    assert "from 4 to 9" in asked.text
    assert "Value 4 " in (await club.run(club.otter, "wheel odds")).text
    await club.click(club.mod, asked, "Confirm")
    assert "Value 9 " in (await club.run(club.otter, "wheel odds", wheel="Bonus")).text
    broken = ("new.toml", b'[[sector]]\nname = "Up"\nweight = 1\nnext = "gold"')
    assert "unknown stage, “gold”" in (await club.run(club.mod, "wheel-admin edit", file=broken)).refusal


async def test_deleting_frees_the_name_and_removes_unused_spins(club, panel):
    announced = await club.run(club.mod, "wheel-admin grant", players=club.otter.mention)
    asked = await club.run(club.mod, "wheel-admin delete")
    assert "1 unused spin goes with it" in asked.text
    assert "bonus.toml" in (await club.click(club.mod, asked, "Delete")).files
    assert "no longer exists" in (await club.click(club.otter, announced, "Spin")).refusal
    assert "ready" in (await club.run(club.mod, "wheel-admin create", name="Bonus")).text
    assert "no spins" in (await club.run(club.otter, "wheel spin")).refusal


async def test_a_wheel_that_breaks_for_regulars_is_not_saved(club, league):
    growing = {"name": "Up", "per_token": 1, "respin": True, "next_multiplier": 2}
    toml = dump_document(document({"weight": 9, "cash": 1}, growing)).encode()
    assert (
        "With 52 tokens: Sector “Up”" in (await club.run(club.mod, "wheel-admin create", file=("w.toml", toml))).refusal
    )


async def test_only_moderators_and_only_with_a_league(club):
    needed = {"revoke": {"player": "Otter"}, "reverse": {"spin": 1, "reason": "x"}}
    club.unhide("wheel-admin", club.otter)
    for name in ("create", "edit", "delete", "grant", "revoke", "reverse"):
        assert "Only moderators" in (await club.run(club.otter, f"wheel-admin {name}", **needed.get(name, {}))).refusal
    assert "start one first with `/league-admin create`" in (await club.run(club.mod, "wheel-admin create")).refusal
