"""A role for a rating or a rank follows the rating into a new season. One for a place has to be earned again."""

import discord
import pytest

from tests.support.matches import play
from tests.support.refereeing import confirmed
from tests.support.upkeep import holders


@pytest.fixture
def admin(club):
    return club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))


async def add(club, admin, name, **terms):
    role = club.guild.create_role(name)
    await club.run(admin, "roles add", role=role, **terms)
    return role


async def end(club, reset):
    await confirmed(club, "season end", reset=reset)
    await club.run_jobs()


async def test_ranks_stay_with_no_reset_and_follow_a_full_one(club, admin):
    await confirmed(club, "referee record", players=f"<@{club.otter.id}> <@{club.marten.id}>")
    pawn, knight = [await add(club, admin, piece, rank=piece) for piece in ("Pawn", "Knight")]
    leader = await add(club, admin, "Leader", top=1)
    assert [holders(club, role) for role in (pawn, knight, leader)] == [{"Marten"}, {"Otter"}, {"Otter"}]
    await end(club, "none")
    assert [holders(club, role) for role in (pawn, knight, leader)] == [{"Marten"}, {"Otter"}, set()]
    await end(club, "full")
    assert [holders(club, role) for role in (pawn, knight)] == [set(), {"Otter", "Marten"}]
    await club.run(club.otter, "privacy hide")
    await club.run(club.mod, "referee ban", player=club.marten, reason="Cheated")
    await club.run_jobs()
    assert holders(club, knight) == set()


async def test_it_still_takes_enough_matches_and_still_follows_decay(club, admin):
    await play(club, club.otter, club.marten)
    await play(club, club.otter, club.badger)
    await club.run(club.mod, "ladder rules", min_matches=2)
    role = await add(club, admin, "Rated", min_rating=1400)
    strong = await add(club, admin, "Strong", min_rating=1580)
    await end(club, "none")
    assert (holders(club, role), holders(club, strong)) == ({"Otter"}, {"Otter"})
    await club.advance(days=60)
    await club.run_jobs()
    assert (holders(club, role), holders(club, strong)) == ({"Otter"}, set())
