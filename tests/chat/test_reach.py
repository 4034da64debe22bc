"""Channels that the bot cannot view, and what changes behind its back."""

import discord
import pytest

from tests.support.matches import play, report
from tests.support.upkeep import deny_bot, open_log, requests, win


@pytest.fixture
async def admin(club):
    await win(club, club.otter, club.marten)
    deny_bot(club, club.guild.create_text_channel("staff"), view_channel=True)
    return club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))


async def test_a_panel_in_a_channel_that_was_hidden_since_lets_players_leave_but_not_join(club):
    panel = await club.run(club.otter, "queue join")
    deny_bot(club, club.channel, view_channel=True)
    assert "give me View Channel" in (await club.click(club.marten, panel, "Join")).refusal
    await club.click(club.otter, panel, "Leave")
    assert "Nobody is waiting" in panel.text


async def test_an_end_can_be_scheduled_from_a_hidden_channel_if_the_log_can_take_the_podium(club):
    await win(club, club.otter, club.marten)
    deny_bot(club, club.channel, view_channel=True)
    assert "cannot post" in (await club.run(club.mod, "season end", when="2026-06-01")).refusal
    await open_log(club)
    assert "Confirm" in (await club.run(club.mod, "season end", when="2026-06-01")).buttons


async def test_moderators_hear_of_a_card_that_was_left_behind(club):
    log = await open_log(club)
    await report(club, club.otter, club.marten)
    deny_bot(club, club.channel, view_channel=True)
    await club.advance(hours=49)
    await club.run_jobs()
    [warning] = club.posts(log)
    assert f"match #1 in {club.channel.mention} is out of date" in warning.text


async def test_the_question_about_a_role_notices_what_changed_while_it_was_open(club, admin):
    role = club.guild.create_role("Champion")
    assert "no such ranks" in (await club.run(admin, "roles add", role=role, rank="Rook", ladder="Main")).refusal
    question = await club.run(admin, "roles add", role=role, top=1)
    club.env.backend.edit_role(club.guild.id, role.id, {"permissions": discord.Permissions(kick_members=True).value})
    assert "moderation permissions" in (await club.click(admin, question, "Use this role")).refusal
    club.env.backend.delete_role(club.guild.id, role.id)
    assert "has been deleted" in (await club.click(admin, question, "Use this role")).refusal
    assert not requests(club, "PUT", "/members/")


async def test_a_fresh_role_that_cannot_be_used_is_not_left_behind(club, admin, monkeypatch):
    question = await club.run(admin, "roles add", role=club.guild.create_role("Champion"), top=1)
    club.env.inject_error("POST", "/guilds/*/roles", status=400, code=30005)
    assert "as many roles as Discord allows" in (await club.click(admin, question, "Make a fresh role")).refusal
    with monkeypatch.context() as full:
        full.setattr("bot.features.roles.roles.MAX_ROLES", 0)
        assert "at most" in (await club.click(admin, question, "Make a fresh role")).refusal
    assert "Given: 1" in (await club.click(admin, question, "Make a fresh role")).text
    assert [role.name for role in club.bot.get_guild(club.guild.id).roles].count("Champion (rank)") == 1


async def test_a_board_shows_a_name_that_came_with_a_mention(club):
    await play(club, club.otter, club.marten)
    await club.run(club.mod, "board pin")
    club.rename(club.marten, "Pine Marten")
    assert "Pine Marten" in (await club.run(club.badger, "profile", player=club.marten)).text
    await club.advance(minutes=10)
    assert "Pine Marten" in next(post for post in club.posts() if "Live board" in post.text).text
