"""A guest can be renamed, and sheets with the old name go on meaning them."""

import pytest

from tests.support.leagues import add_league, points

HEADER = "event,date,player,place\n"


async def rename(club, guest, name):
    return await club.run(club.mod, "referee rename", guest=guest, name=name)


async def bring(club, rows):
    return await club.run(club.mod, "data import", file=("events.csv", (HEADER + rows).encode()), league="Poker")


async def test_tables_and_posts_follow_and_sheets_know_both_names(club):
    await add_league(club, "Vole, Otter")
    post = await club.click(club.mod, await club.run(club.mod, "league-admin record", players="Vole"), "Save")
    assert "**Vole** is now **Полёвка**" in (await rename(club, "vole", "Полёвка")).text
    await club.run_jobs()
    assert "1. Полёвка" in club.posts()[-1].text, post
    rows = "A,2025-03-07,Vole,1\nA,2025-03-07,Otter,2\nB,2025-03-14,Otter,1\nB,2025-03-14,Полёвка,2\n"
    preview = await bring(club, rows)
    await club.click(club.mod, preview, preview.buttons[0])
    assert await points(club) == {"Полёвка": 6, "Otter": 4}
    await rename(club, "Полёвка", "Field Vole")
    for again in (rows, rows.replace("Полёвка", "Vole"), rows.replace("Полёвка", "Field Vole")):
        assert "Nothing new" in (await bring(club, again)).text
    assert "is now **Vole**" in (await rename(club, "Field Vole", "Vole")).text
    assert "is now **VOLE**" in (await rename(club, "Vole", "VOLE")).text
    assert "Guest renamed" in (await club.run(club.mod, "referee log")).text


@pytest.mark.parametrize(
    ("guest", "name", "cause"),
    [
        ("Otter", "Sea Otter", "Only a guest can be renamed"),
        ("Nobody", "Somebody", "don't know a player"),
        ("Vole", "otter", "already a player called"),
        ("Vole", "Ermine", "already a player called"),
        ("Vole", "Stoat", "already means another player"),
        ("Vole", "Vole", "already has that name"),
        ("Vole", "<@123456789012345678>", "not a mention"),
        ("Vole", "\u200b", "cannot be empty"),
    ],
)
async def test_refusals(club, guest, name, cause):
    await add_league(club, "Vole, Otter, Stoat")
    await rename(club, "Stoat", "Ermine")
    assert cause in (await rename(club, guest, name)).refusal
    assert await points(club) == {"Vole": 3, "Otter": 2, "Ermine": 1}


async def test_a_link_and_a_deletion_take_in_the_old_name(club):
    await add_league(club, "Vole, Otter")
    await rename(club, "Vole", "Shrew")
    await club.click(club.mod, await club.run(club.mod, "referee link", guest="Shrew", player=club.heron), "Confirm")
    preview = await bring(club, "A,2025-03-07,Vole,1\nA,2025-03-07,Otter,2\n")
    await club.click(club.mod, preview, preview.buttons[0])
    assert await points(club) == {"Heron": 4, "Otter": 2}
    asked = await club.run(club.heron, "privacy delete")
    await club.click(club.heron, asked, asked.buttons[0])
    [exported] = (await club.run(club.mod, "data export", what="server")).files.values()
    assert b"Otter" in exported
    assert not [name for name in (b"Vole", b"Shrew", b"Heron") if name in exported]
