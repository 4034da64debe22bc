"""A league's board and roles follow what is written from the command line."""

import discord

from tests.support.cli import ladderkeep
from tests.support.upkeep import hold_event


async def test_an_import_in_a_terminal_reaches_the_board_and_the_leaders_role(club, tmp_path):
    def has_role(member):
        return role.id in club.env.backend.get_guild(club.guild.id).members[member.id].role_ids

    await hold_event(club, club.otter, club.marten)
    admin = club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))
    role, wall = club.guild.create_role("Leader"), club.guild.create_text_channel("wall")
    await club.run(admin, "roles add", role=role, league="Cup")
    await club.run(club.mod, "board pin", league="Cup", channel=wall)
    await club.run_jobs()
    [board] = club.posts(wall)
    assert "1. Otter" in board.text
    assert (has_role(club.otter), has_role(club.marten)) == (True, False)

    sheet = tmp_path / "night.csv"
    sheet.write_text("event,date,player,place\nN,2020-01-04,Marten,1\nN,2020-01-04,Wren,2\nN,2020-01-04,Otter,3\n")
    assert ladderkeep("league", "import", sheet, "--league", "Cup", "--db", club.database).code == 0
    await club.run_jobs()
    assert "1. Marten" in board.text
    assert (has_role(club.otter), has_role(club.marten)) == (False, True)
