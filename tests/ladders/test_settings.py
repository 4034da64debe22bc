"""`/ladder settings`."""

import pytest

from bot.features.ladders import ladders, rules
from tests.support.matches import beats, ratings, record


@pytest.fixture
async def ladder(club):
    return await record(club.core, club.operator, [beats("Otter", "Marten")])


@pytest.fixture
async def panel(club, ladder):
    return await club.run(club.mod, "ladder settings")


async def choose(club, panel, placeholder, value, member=None):
    menu = [each["placeholder"] for each in panel.menus].index(placeholder)
    return await club.choose(member or club.mod, panel, [value], menu)


async def enter(club, panel, label, text, member=None):
    form = await club.click(member or club.mod, panel, label)
    return await club.submit(member or club.mod, form, value=text)


def box_of(form):
    return form.result.modal["components"][-1]["component"]


async def held(club, ladder, name):
    return (await rules.current(club.core, ladder)).values[name]


async def log(club):
    return (await club.run(club.mod, "referee log")).text


async def test_a_number_is_typed_and_put_back(club, ladder, panel):
    assert panel.private
    assert "K for a newcomer: **96**\n-# 1 to 1,000\n" in panel.text
    await enter(club, panel, "K for a newcomer…", " 40,5 ")
    assert "K for a newcomer: **40.5**\n-# 1 to 1,000 · default 96" in panel.text
    assert panel.text.endswith("Saved. K for a newcomer: 96 → **40.5**")
    assert await held(club, ladder, "k_new") == 40.5
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}
    assert "`k_new` 96 → 40.5 (K for a newcomer)" in await log(club)
    await choose(club, panel, "Put one back to its default", "k_new")
    assert await held(club, ladder, "k_new") == 96
    await enter(club, panel, "Starting rating…", "1,200")
    assert await held(club, ladder, "start") == 1200
    await enter(club, panel, "Starting rating…", "")
    assert await held(club, ladder, "start") == 1500


async def test_a_switch_takes_one_press_and_each_kind_has_its_own_defaults(club, panel):
    await club.run(club.mod, "ladder create", name="Lobbies", kind="autochess")
    lobbies = await club.run(club.mod, "ladder settings", ladder="Lobbies")
    assert "**800**" in lobbies.text
    assert "K for a newcomer" not in lobbies.text
    await enter(club, lobbies, "Place values…", "10, 0, −10")
    assert "Place values: **10 0 −10**" in lobbies.text
    await choose(club, lobbies, "Section", "1")
    await club.click(club.mod, lobbies, "✕ Idle players decay")
    assert "✓ Idle players decay" in lobbies.buttons
    assert await held(club, await ladders.pick(club.core, club.operator, "Lobbies"), "decay") is True


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("5", "is 5, and must be from 10 to 10000"), ("*ten*", "cannot be “\\*ten\\*”. A whole number from 10 to 10000")],
)
async def test_what_cannot_be_taken_is_explained_and_kept(club, ladder, panel, typed, cause):
    await enter(club, panel, "Rating gap for odds of 10 to 1…", typed)
    assert cause in panel.text.partition("⚠️")[2]
    assert await held(club, ladder, "scale") == 400
    assert box_of(await club.click(club.mod, panel, "Rating gap for odds of 10 to 1…"))["value"] == typed
    await enter(club, panel, "Rating gap for odds of 10 to 1…", "500")
    assert box_of(await club.click(club.mod, panel, "Rating gap for odds of 10 to 1…"))["value"] == "500"


async def test_changes_for_the_whole_season_share_one_preview(club, ladder, panel):
    await choose(club, panel, "When changes apply", "season")
    await club.click(club.mod, panel, "✕ The margin of victory counts")
    await club.click(club.mod, panel, "Discard")
    await enter(club, panel, "K for a newcomer…", "40")
    await enter(club, panel, "Starting rating…", "1000")
    assert "Not saved yet: K for a newcomer and Starting rating." in panel.text
    for label in ["Preview", "Back to the settings", "Preview"]:
        await club.click(club.mod, panel, label)
    assert "**Otter** 1548 → 1020" in panel.text
    assert await held(club, ladder, "k_new") == 96
    await club.click(club.mod, panel, "Confirm")
    assert await ratings(club) == {"Otter": 1020, "Marten": 980}
    await club.click(club.mod, panel, "Back to the settings")
    assert "K for a newcomer: **40**" in panel.text
    assert "Not saved" not in panel.text
    assert await held(club, ladder, "margin") is False


async def test_two_moderators_undo_nothing_of_each_others(club, ladder, panel):
    role = club.guild.create_role("Referees")
    stoat = club.member("Stoat", roles=[role])
    await club.run(club.mod, "setup", moderator_role=role)
    club.unhide("ladder", stoat)
    other = await club.run(stoat, "ladder settings")
    switch = "✕ The margin of victory counts"
    await club.together(club.click(club.mod, panel, switch), club.click(stoat, other, switch))
    assert await held(club, ladder, "margin") is True
    assert (await log(club)).count("`margin`") == 1

    form = await club.click(club.mod, panel, "K for a newcomer…")
    await enter(club, other, "K for a newcomer…", "50", stoat)
    await enter(club, other, "K once settled…", "20", stoat)
    await club.submit(club.mod, form, value="40")
    assert "K for a newcomer: 50 → **40**" in panel.text
    assert "K once settled: **20**" in panel.text

    form = await club.click(stoat, other, "K once settled…")
    await club.run(club.mod, "setup", clear="moderator role")
    assert "Only moderators" in (await club.submit(stoat, form, value="1")).refusal
    assert "Only moderators" in (await club.click(stoat, other, "✓ The margin of victory counts")).refusal
    assert "Only moderators" in (await club.run(stoat, "ladder settings")).refusal
    assert await held(club, ladder, "k_settled") == 20


async def test_a_ladder_that_has_gone_is_not_changed(club):
    await club.run(club.mod, "ladder create", name="Chess", kind="elo")
    panel = await club.run(club.mod, "ladder settings")
    form = await club.click(club.mod, panel, "Starting rating…")
    async with club.core.db.write() as db:
        await db.run("DELETE FROM ladders")
    assert "no longer exists" in (await club.submit(club.mod, form, value="1")).refusal
    assert "no longer exists" in (await club.click(club.mod, panel, "✕ The margin of victory counts")).refusal


async def test_it_speaks_russian(club, ladder):
    club.set_locale(club.mod, "ru")
    panel = await club.run(club.mod, "ladder settings")
    await enter(club, panel, panel.buttons[1], "40,5")
    assert "96 → **40,5**" in panel.text
    assert "от 1 до 1\xa0000 · по умолчанию 96" in panel.text
    assert box_of(await club.click(club.mod, panel, panel.buttons[1]))["value"] == "40,5"
