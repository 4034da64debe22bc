import discord
import pytest

from bot.features.matches import result
from cogs.roles import keeper
from tests.support.cli import ladderkeep
from tests.support.matches import play, record
from tests.support.upkeep import hold_event, holders, open_log, requests, win

GRANTER = discord.Permissions(manage_guild=True, manage_roles=True)


@pytest.fixture
async def admin(club):
    """Above every role made later. Otter is on 1548 and Marten on 1452."""
    await win(club, club.otter, club.marten)
    return club.member("Admin", permissions=GRANTER)


@pytest.fixture
def role(club, admin):
    return club.guild.create_role("Champion")


def changes(club):
    return len(requests(club, "PUT", "/members/") + requests(club, "DELETE", "/members/"))


def edit_role(club, role, **values):
    club.env.backend.edit_role(club.guild.id, role.id, values)


async def test_the_leaders_role_changes_hands_with_one_request_each(club, admin, role):
    other = club.guild.create_role("Regular")
    club.env.backend.add_member_role(club.guild.id, club.otter.id, other.id)
    assert "Given: 1" in (await club.run(admin, "roles add", role=role, top=1)).text
    assert holders(club, role) == {"Otter"}
    await play(club, club.badger, club.otter)
    await club.run_jobs()
    assert holders(club, role) == {"Badger"}
    await club.restart(hours=5)
    await club.run_jobs()
    assert changes(club) == 3
    assert not requests(club, "PATCH", "/members/")
    assert holders(club, other) == {"Otter"}


async def test_ties_share_a_place_and_a_guest_keeps_theirs(club, admin, role):
    await win(club, club.badger, club.heron)
    await club.run(admin, "roles add", role=role, top=1)
    assert holders(club, role) == {"Otter", "Badger"}
    await win(club, "Stoat", "Wren", times=3)
    await club.run_jobs()
    assert holders(club, role) == set()


async def test_board_profile_and_roles_agree_when_only_the_clock_moves(club, admin, role):
    await club.run(admin, "roles add", role=role, min_rating=1540)
    await club.run(admin, "board pin")
    [board] = club.posts()
    for days, rating, holding in ((38, "1540", {"Otter"}), (1, "1539", set())):
        await club.advance(days=days)
        assert f"Otter, {rating}" in board.text
        assert f"Rating: {rating}" in (await club.run(club.otter, "profile")).text
        assert holders(club, role) == holding


async def test_it_catches_up_after_downtime(club, admin, role):
    await club.run(admin, "roles add", role=role, min_rating=1400, max_rating=1500)
    assert holders(club, role) == {"Marten"}
    await club.restart(days=100)
    await club.run_jobs()
    assert holders(club, role) == {"Otter"}


async def test_a_void_takes_the_role_back(club, admin, role):
    await club.run(admin, "roles add", role=role, top=1)
    await club.run(admin, "board pin")
    [board] = club.posts()
    await club.click(admin, await club.run(admin, "referee void", number=1, reason="never played"), "Confirm")
    await club.run_jobs()
    assert holders(club, role) == set()
    assert "Nobody is ranked" in board.text


async def test_hiding_or_deleting_ones_data_gives_up_the_role_and_the_board(club, admin, role):
    await club.run(admin, "roles add", role=role, top=2)
    await club.run(admin, "board pin")
    [board] = club.posts()
    await club.run_jobs()
    await club.run(club.otter, "privacy hide")
    await club.run_jobs()
    assert holders(club, role) == {"Marten"}
    assert "Otter" not in board.text
    await club.click(club.marten, await club.run(club.marten, "privacy delete"), "Confirm")
    await club.run_jobs()
    assert holders(club, role) == set()
    assert "Marten" not in board.text


@pytest.mark.parametrize("restart", [False, True])
async def test_a_role_that_could_not_be_taken_at_a_deletion_is_taken_later(club, admin, role, restart):
    await club.run(admin, "roles add", role=role, top=1)
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=500)
    await club.click(club.otter, await club.run(club.otter, "privacy delete"), "Confirm")
    assert "Otter" in holders(club, role)
    if restart:
        await club.restart()
    await club.run_jobs()
    assert holders(club, role) == {"Marten"}
    assert str(club.otter.id) not in str(await club.core.db.quick.all("SELECT * FROM outbox"))


async def test_moderators_hear_of_a_role_that_a_deletion_had_to_leave(club, admin, role):
    log = await open_log(club)
    await club.run(admin, "roles add", role=role, top=1)
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=403, code=50013)
    await club.click(club.otter, await club.run(club.otter, "privacy delete"), "Confirm")
    [warning] = [post.text for post in club.posts(log) if "by hand" in post.text]
    assert role.mention in warning
    assert str(club.otter.id) not in warning


async def test_a_command_that_meets_an_outage_leaves_the_rest_to_the_background(club, admin, role):
    club.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=500)
    assert "background: 2" in (await club.run(admin, "roles add", role=role, top=2)).text
    await club.run_jobs()
    assert holders(club, role) == {"Otter", "Marten"}


async def test_undoing_the_import_that_made_a_ladder_takes_its_role_back(club, admin, role, tmp_path):
    sheet = tmp_path / "games.csv"
    sheet.write_text("date,winner,loser\n2025-12-20,Marten,Otter\n")
    assert ladderkeep("import", sheet, "--ladder", "Old", "--db", club.database).code == 0
    await club.run(admin, "roles add", role=role, top=1, ladder="Old")
    await club.run_jobs()
    assert holders(club, role) == {"Marten"}
    await club.click(admin, await club.run(admin, "data undo"), "Undo this import")
    await club.run_jobs()
    assert holders(club, role) == set()


async def test_auto_chess_ranks(club, admin, role):
    lobby = result.lobby([[club.person(member)] for member in (club.heron, club.badger, club.marten, club.otter)])
    await record(club.core, club.operator, [lobby], ladder="Auto Chess")
    await club.run(admin, "roles add", role=role, rank="Knight")
    assert holders(club, role) == {"Heron", "Badger"}
    saved = await club.run(admin, "roles add", role=role, rank="конь 2", to_rank="queen")
    assert "ranks Knight-2 to Queen" in saved.text
    assert holders(club, role) == {"Heron"}
    assert [choice["value"] for choice in await club.complete(admin, "roles add", "rank", "kni")][:2] == [
        "Knight",
        "Knight-1",
    ]


async def test_a_leagues_leader(club, admin, role):
    await hold_event(club, club.heron, club.badger)
    await club.run(admin, "roles add", role=role, league="Cup")
    assert holders(club, role) == {"Heron"}
    await hold_event(club, club.badger, club.otter, club.heron)
    await club.run_jobs()
    assert holders(club, role) == {"Badger"}
    assert "Cup: the leader · 1 holder" in (await club.run(admin, "roles list")).text


async def test_a_role_above_the_bots_is_explained_and_converges_once_moved(club, role):
    edit_role(club, role, position=50)
    owner = club.member("Owner", roles=[club.guild.create_role("Top", permissions=GRANTER, position=60)])
    saved = await club.run(owner, "roles add", role=role, top=1)
    assert "Drag my role above it" in saved.text
    assert "0 holders" in saved.text
    await club.advance(hours=1)
    assert changes(club) == 0
    edit_role(club, role, position=1)
    await club.run_jobs()
    assert holders(club, role) == {"Otter"}
    assert "On hold" not in (await club.run(owner, "roles list")).text


@pytest.mark.parametrize(("status", "code", "warnings"), [(403, 50013, 1), (500, 0, 0)])
async def test_a_refused_role_is_not_recorded_as_granted(club, admin, role, status, code, warnings):
    log = await open_log(club)
    await club.run(admin, "roles add", role=role, top=1)
    await club.run_jobs()
    club.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=status, code=code, times=2)
    await win(club, club.badger, club.otter)
    for _attempt in range(2):
        await club.advance(minutes=11)
        assert "0 holders" in (await club.run(admin, "roles list")).text
    await club.advance(minutes=11)
    assert holders(club, role) == {"Badger"}
    assert len(club.posts(log)) == warnings


async def test_a_role_that_gains_power_is_put_on_hold(club, admin, role):
    await club.run(admin, "roles add", role=role, top=1)
    edit_role(club, role, permissions=discord.Permissions(ban_members=True).value)
    await win(club, club.badger, club.otter)
    await club.run_jobs()
    await club.advance(hours=1)
    assert "Badger" not in holders(club, role)
    [warning] = club.posts()
    assert "moderation permissions" in warning.text


async def test_a_departed_leader_is_asked_for_once_a_day(club, admin, role):
    club.guild.remove_member(club.otter)
    assert "left the server: 1" in (await club.run(admin, "roles add", role=role, top=2)).text
    await club.advance(hours=5)
    assert (holders(club, role), changes(club)) == ({"Marten"}, 2)
    club.guild.add_member(club.otter.user)
    await club.advance(days=1)
    assert holders(club, role) == {"Otter", "Marten"}


async def test_sync_mends_a_role_taken_by_hand_and_leaves_one_given_by_hand(club, admin, role):
    await club.run(admin, "roles add", role=role, top=2)
    club.env.backend.remove_member_role(club.guild.id, club.otter.id, role.id)
    club.env.backend.add_member_role(club.guild.id, club.heron.id, role.id)
    assert "Given: 1. Taken back: 0" in (await club.run(admin, "roles sync")).text
    assert holders(club, role) == {"Otter", "Marten", "Heron"}
    assert "Nobody's roles needed changing" in (await club.run(admin, "roles sync")).text


async def test_a_long_job_goes_on_in_the_background(club, admin, role):
    crowd = [club.member(f"Vole {number}") for number in range(keeper.CHANGES_PER_TURN)]
    await hold_event(club, club.otter, *crowd)
    assert "background: 1" in (await club.run(admin, "roles add", role=role, league="Cup", top=100)).text
    await club.run_jobs()
    assert len(holders(club, role)) == changes(club) == len(crowd) + 1


@pytest.mark.parametrize(
    ("button", "left_with"), [("Stop, and take it back", set()), ("Stop, and leave it", {"Otter"})]
)
async def test_remove(club, admin, role, button, left_with):
    await club.run(admin, "roles add", role=role, top=1)
    await club.click(admin, await club.run(admin, "roles remove", role=role), button)
    assert "no rank roles" in (await club.run(admin, "roles list")).text
    await win(club, club.badger, club.otter)
    await club.run_jobs()
    assert holders(club, role) == left_with


async def test_a_deleted_role_drops_its_rule(club, admin, role):
    await club.run(admin, "roles add", role=role, top=1)
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.advance(minutes=11)
    assert "Main: the leader" in club.posts()[0].text
    assert "no rank roles" in (await club.run(admin, "roles sync")).refusal


async def test_roles_that_must_not_be_won(club, admin, role):
    async def refusal(member, wanted):
        return (await club.run(member, "roles add", role=wanted, top=1)).refusal

    for power in ("administrator", "kick_members", "manage_messages", "moderate_members", "manage_roles"):
        powerful = club.guild.create_role(power, permissions=discord.Permissions(**{power: True}))
        assert "moderation permissions" in await refusal(admin, powerful)
    local = club.guild.create_role("Local")
    club.guild.create_text_channel("den", overwrites={local: discord.PermissionOverwrite(manage_messages=True)})
    assert "moderation permissions" in await refusal(admin, local)
    assert "Discord itself" in await refusal(admin, club.guild.default_role)
    assert "Discord itself" in await refusal(admin, club.guild.create_role("Booster", managed=True))
    assert "could not give" in await refusal(club.mod, role)
    assert "could not give" in await refusal(club.member("Junior", permissions=GRANTER), role)
    club.unhide("roles", club.guild.default_role)
    assert "Only moderators" in await refusal(club.otter, role)
    await club.run(admin, "setup", moderator_role=role)
    assert "is the moderator role" in await refusal(admin, role)
    assert changes(club) == 0


async def test_terms_that_make_no_sense(club, admin, role):
    await hold_event(club, club.otter, club.marten)
    for options, cause in [
        ({}, "in one way"),
        ({"top": 3, "min_rating": 1500}, "in one way"),
        ({"min_rating": 1600, "max_rating": 1500}, "starts higher"),
        ({"rank": "Dragon"}, "not a rank"),
        ({"rank": "Rook"}, "no such ranks"),
        ({"league": "Cup", "min_rating": 0}, "league has places"),
    ]:
        assert cause in (await club.run(admin, "roles add", role=role, **options)).refusal
    assert "not a rank role" in (await club.run(admin, "roles remove", role=role)).refusal
