"""Who is offered the moderators' commands, the step that shows them to the moderator role, and the notice of it."""

import gzip
import json
import re
import sqlite3
from contextlib import closing

import discord
import pytest
from discord import app_commands

from bot.chat import Access, command
from bot.core.context import Core
from bot.features import exports
from bot.features.leagues import directory as leagues
from bot.features.wheels import directory as wheels
from bot.features.wheels.files import ready_made
from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from storage.engine.database import Database
from tests.chat.test_permissions import attempt, leaves
from tests.compatibility.stored import DATA, reopened, unpack
from tests.support.club import SetupError
from tests.support.matches import beats, play, ratings, record
from tests.support.refereeing import dispute, named_as_hidden, role_moderator
from tests.support.tree import tree_access, tree_payload

RELEASE = "schema-9-busy"
DOCUMENTED = {"board", "ladder", "league-admin", "referee", "roles", "season", "wheel-admin"}
MODERATORS = sorted({name.split()[0] for name, access in tree_access().items() if access == "MODERATOR"})
OVERRIDES = "/applications/*/permissions"


def declared(access, name):
    async def handler(self, call):
        """Do something."""

    handler.__qualname__ = "Cog.handler"
    return command(access, name)(handler)


def roots(club, member):
    return {name.split()[0] for name in club.offered(member)}


@pytest.mark.parametrize("access", Access)
async def test_a_new_command_is_hidden_by_its_access_alone(club, access):
    group = app_commands.Group(name="group", description="Things")
    group.add_command(declared(access, "one"))
    club.bot.tree.add_command(group)
    club.bot.tree.add_command(declared(access, "single"))
    await club.bot.tree.sync_if_changed()
    new = {"group one", "single"}
    assert club.offered(club.otter) & new == (new if access is Access.PLAYER else set())
    assert new <= club.offered(club.mod)


@pytest.mark.parametrize("other", [Access.PLAYER, Access.MANAGER])
async def test_a_group_that_mixes_levels_is_not_accepted(club, other):
    group = app_commands.Group(name="mixed", description="Things")
    group.add_command(declared(Access.MODERATOR, "one"))
    app_commands.Group(name="inner", description="More", parent=group).add_command(declared(other, "two"))
    with pytest.raises(ValueError, match="/mixed needs one level of access"):
        club.bot.tree.add_command(group)


@pytest.mark.parametrize("in_use", [False, True])
async def test_no_reply_sends_a_player_to_a_hidden_command(club, in_use):
    if in_use:
        await play(club, club.otter, club.marten)
        league = await leagues.create(club.core, club.operator, "Cup", parse("p - f + 1"))
        await wheels.create(club.core, club.operator, league, ready_made("finals", ENGLISH))
        await club.run(club.mod, "league-admin manage", archived=True)
    offered = leaves(each for each in tree_payload() if not each["default_member_permissions"])
    replies = [await attempt(club, club.otter, *leaf) for leaf in offered]
    replies.append(await club.run(club.otter, "match report", opponent=club.heron, result="win", played="2027-01-01"))
    assert "future" in replies[-1].refusal
    hidden = re.compile(rf"/({'|'.join(roots(club, club.mod) - roots(club, club.otter))})\b")
    sentences = [each for seen in replies if seen.id and seen.exists for each in re.split(r"\. |\n", seen.text)]
    assert [each for each in sentences if hidden.search(each) and not re.search("moderator|an admin", each)] == []


async def test_the_role_gets_each_command_back_by_the_step_that_setup_names(club):
    owl, role = await role_moderator(club, take_step=False)
    assert club.offered(owl) == club.offered(club.otter)
    with pytest.raises(SetupError, match="not visible"):
        await club.run(owl, "ladder create", name="Chess", kind="elo")
    assert "ask an admin to run `/setup`" in (await club.run(owl, "help")).text
    settings = await club.run(club.mod, "setup")
    assert named_as_hidden(settings) == MODERATORS
    assert set(MODERATORS) >= DOCUMENTED
    assert f"Server Settings → Integrations → {club.bot.user.name}" in settings.text

    club.unhide("referee", role)
    await club.click(club.mod, settings, "Check again")
    assert set(named_as_hidden(settings)) == set(MODERATORS) - {"referee"}
    for name in named_as_hidden(settings):
        club.unhide(name, role)
    await club.click(club.mod, settings, "Check again")
    assert f"{role.mention} sees all the moderators' commands" in settings.text
    assert settings.buttons == []

    assert club.offered(owl) == {
        name for name in club.offered(club.mod) if name.split()[0] not in ("setup", "data", "web")
    }
    assert "is ready" in (await club.run(owl, "ladder create", name="Chess", kind="elo")).text
    assert roots(club, club.otter).isdisjoint(MODERATORS)


@pytest.mark.parametrize("permission", [None, "manage_guild", "administrator"])
async def test_setup_agrees_with_discord_whatever_the_overrides(club, permission):
    role = club.guild.create_role("Referees", permissions=discord.Permissions(**{permission or "speak": True}))
    owl, everyone = club.member("Owl", roles=[role]), club.guild.default_role
    await club.run(club.mod, "setup", moderator_role=role)
    club.unhide("setup", club.mod)
    for name, target, allowed in [
        (None, role, True),
        ("board", club.otter, True),
        ("board", club.channel, True),
        ("ladder", everyone, True),
        ("ladder", role, False),
        ("season", everyone, False),
        ("season", role, True),
        (None, everyone, False),
        (None, role, False),
    ]:
        club.unhide(name, target, allowed=allowed)
        unseen = set(MODERATORS) - roots(club, owl)
        assert set(named_as_hidden(await club.run(club.mod, "setup"))) == unseen, (name, target, allowed)


async def test_buttons_on_disputes_and_claims_work_before_the_step(club):
    owl, _role = await role_moderator(club, take_step=False)
    await dispute(club, club.otter, club.marten)
    await club.click(owl, await club.click(owl, club.posts()[-1], "Uphold"), "Confirm")
    assert (await ratings(club)).keys() == {"Otter", "Marten"}

    await record(club.core, club.operator, [beats("Stoat", "Vole")])
    await club.run(club.heron, "claim", name="Stoat")
    await club.run_jobs()
    await club.click(owl, await club.click(owl, club.posts()[-1], "Approve"), "Confirm")
    assert (await ratings(club)).keys() == {"Otter", "Marten", "Heron", "Vole"}


@pytest.mark.parametrize("status", [403, 500])
async def test_setup_saves_and_gives_the_step_when_discord_will_not_say(club, status):
    role = club.guild.create_role("Referees")
    club.env.inject_error("GET", OVERRIDES, status=status)
    saved = await club.run(club.mod, "setup", moderator_role=role)
    for expected in ("Settings saved", "could not check", "`/referee`", "Integrations"):
        assert expected in saved.text
    await club.click(club.mod, saved, "Check again")
    assert named_as_hidden(saved) == MODERATORS


async def test_setup_says_nothing_of_it_without_a_role(club):
    assert "Integrations" not in (await club.run(club.mod, "setup")).text
    _owl, role = await role_moderator(club, take_step=False)
    await club.bot.http.delete_role(club.guild.id, role.id)
    await club.env.settle()
    assert "Integrations" not in (await club.run(club.mod, "setup")).text


async def test_a_role_chosen_later_brings_no_notice(club):
    await role_moderator(club, take_step=False)
    await club.restart(days=2)
    await club.run_jobs()
    assert club.posts() == []


def notices(server):
    posts = [(name, post) for name, channel in server.channels.items() for post in server.club.posts(channel)]
    return [(name, post) for name, post in posts if re.search("now hidden from players|скрыты от игроков", post.text)]


def stored_role(name):
    return next(
        each["id"] for each in json.loads((DATA / f"{RELEASE}.json").read_bytes())["roles"] if each["name"] == name
    )


def release_with(folder, **settings):
    """The first release's database, with these settings."""
    path = unpack(RELEASE, folder)
    with closing(sqlite3.connect(path)) as db, db:
        for column, value in settings.items():
            db.execute(f"UPDATE guilds SET {column} = ?", [value])
    return path


async def test_a_server_of_the_release_is_told_once(tmp_path):
    async with reopened(RELEASE, release_with(tmp_path, moderator_role_id=stored_role("Champion"))) as server:
        club = server.club
        await club.run_jobs()
        [(channel, notice)] = notices(server)
        assert channel == "log"
        assert named_as_hidden(notice) == MODERATORS
        assert "Integrations" in notice.text

        await club.restart(days=2)
        await club.run(server.members["Keeper"], "setup", time_zone="Asia/Bishkek")
        await club.run_jobs()
        assert len(notices(server)) == 1


@pytest.mark.parametrize("role_id", [None, 404])
async def test_a_server_with_no_role_or_a_deleted_one_is_not_told(tmp_path, role_id):
    async with reopened(RELEASE, release_with(tmp_path, moderator_role_id=role_id)) as server:
        await server.club.run_jobs()
        assert notices(server) == []


async def test_without_a_log_channel_it_goes_where_matches_are_reported_in_the_servers_language(tmp_path):
    path = release_with(tmp_path, moderator_role_id=stored_role("Champion"), log_channel_id=None, language="ru")
    async with reopened(RELEASE, path) as server:
        await server.club.run_jobs()
        [(channel, notice)] = notices(server)
        assert channel == "games"
        assert "Настройки сервера → Интеграция" in notice.text


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", OVERRIDES, 500), ("POST", "/channels/*/messages", 500), ("POST", "/channels/*/messages", 403)],
)
async def test_the_notice_outlasts_an_outage_and_closed_channels(tmp_path, method, path, status):
    async with reopened(RELEASE, release_with(tmp_path)) as server:
        club = server.club
        (second := tmp_path / "second").mkdir()
        club.database = release_with(second, moderator_role_id=club.guild.create_role("Referees").id)
        club.env.inject_error(method, path, status=status, times=None)
        await club.restart()
        await club.run_jobs()
        assert notices(server) == []
        club.env.backend.faults.clear()
        await club.restart(days=1)
        await club.run_jobs()
        [(_channel, notice)] = notices(server)
        assert named_as_hidden(notice) == MODERATORS


async def test_an_export_of_the_release_brings_the_notice_too(tmp_path):
    document = json.loads(gzip.decompress((DATA / f"{RELEASE}.server.json.gz").read_bytes()))
    guilds = document["tables"]["guilds"]
    guilds["rows"][0][guilds["columns"].index("moderator_role_id")] = str(stored_role("Champion"))
    async with Database(tmp_path / "loaded.db") as database:
        await exports.load_server(Core(database, discord.utils.utcnow), json.dumps(document).encode(), None)
    async with reopened(RELEASE, database.path) as server:
        await server.club.run_jobs()
        assert len(notices(server)) == 1
