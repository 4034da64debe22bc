import discord
import pytest

from tests.support.club import SetupError


async def test_settings_are_saved_and_shown(club):
    role, log = club.guild.create_role("Referees"), club.guild.create_text_channel("log")
    saved = await club.run(club.mod, "setup", moderator_role=role, log_channel=log, language="ru", time_zone="new york")
    assert saved.private
    await club.restart()
    shown = (await club.run(club.mod, "setup")).text
    for expected in (role.mention, log.mention, "Русский", "America/New\\_York"):
        assert expected in shown
    assert log.mention not in (await club.run(club.mod, "setup", clear="log channel")).text


async def test_private_replies_follow_the_users_language(club):
    club.set_locale(club.mod, "ru")
    assert "Часовой пояс" in (await club.run(club.mod, "setup")).text


async def test_refusals(club):
    assert "not a time zone" in (await club.run(club.mod, "setup", time_zone="Mars")).refusal
    assert "everyone a moderator" in (await club.run(club.mod, "setup", moderator_role=club.guild.default_role)).refusal
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    hidden = club.guild.create_text_channel("closed", overwrites=closed)
    assert "cannot post" in (await club.run(club.mod, "setup", log_channel=hidden)).refusal


async def test_it_is_hidden_from_members_and_refused_if_a_server_unhides_it(club):
    with pytest.raises(SetupError, match="not visible"):
        await club.run(club.otter, "setup")
    club.unhide("setup", club.otter)
    assert "Manage Server" in (await club.run(club.otter, "setup", language="ru")).refusal


async def test_time_zones_autocomplete(club):
    assert [choice["value"] for choice in await club.complete(club.mod, "setup", "time_zone", "bishk")] == [
        "Asia/Bishkek"
    ]
