"""One bonus for several players."""

from tests.support.leagues import add_league, points

BEFORE = {"Otter": 3, "Marten": 2, "Vole": 1}


async def bonus(club, player, by=None):
    return await club.run(by or club.mod, "league-admin bonus", player=player, points=2.0, reason="Dealt")


async def test_each_gets_it_and_whoever_is_hidden_is_not_announced(club):
    await add_league(club, "Otter, Marten, Vole")
    await club.run(club.marten, "privacy hide")
    assert "**Marten** is hidden" in (await bonus(club, f"Vole, Marten {club.heron.mention}")).text
    assert club.posts()[-1].text == (
        "**+2** each in Poker: Dealt\n**Vole**: 1 (place 2) → 3 (place 2)\n**Heron**: – → 2 (place 3)"
    )
    await club.run(club.marten, "privacy hide", hidden=False)
    assert await points(club) == {"Otter": 3, "Marten": 4, "Vole": 3, "Heron": 2}
    offered = await club.complete(club.mod, "league-admin bonus", "player", "Vole, ott")
    assert [each["value"] for each in offered] == ["Vole, Otter"]


async def test_one_wrong_name_stops_it_for_all(club):
    await add_league(club, "Otter, Marten, Vole")
    role = club.guild.create_role("Referees")
    await club.run(club.mod, "setup", moderator_role=role)
    referee = club.member("Lynx", roles=[role])
    club.unhide("league-admin", role)
    assert "your own record" in (await bonus(club, f"Otter, {referee.mention}", referee)).refusal
    assert "Otter is named twice" in (await bonus(club, f"Vole, Otter, {club.otter.mention}")).refusal
    crowd = ", ".join(f"G{a}{b}" for a in "abcdefghijk" for b in "abcdefghij")
    assert "at most 100 players" in (await bonus(club, crowd)).refusal
    assert "Add as a guest" in (await bonus(club, "Otter, Stoat")).buttons
    assert await points(club) == BEFORE
