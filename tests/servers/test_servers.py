"""A server that has the commands without the bot, and messages that must stay in their own server."""

import discord
import pytest

from bot.chat import Reply, posting
from bot.core.context import Actor, Person
from bot.features import privacy
from bot.features.servers import retention
from bot.i18n import raw
from tests.support.matches import play, ratings
from tests.support.upkeep import win


async def drop_the_bot(club):
    """Commands still arrive, as they do where the app was added without the `bot` scope."""
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()


async def advice_after(club, member):
    result = await member.slash(club.channel, "match pending")
    assert all(each.ephemeral for each in result.followups)
    return "".join(each.content for each in result.followups)


async def test_admins_are_told_to_add_the_bot_once_a_week_and_nothing_is_deleted(club):
    await play(club, club.otter, club.marten)
    assert await advice_after(club, club.mod) == ""
    await drop_the_bot(club)
    assert await advice_after(club, club.otter) == ""
    advice = await advice_after(club, club.mod)
    assert "[Add the bot](<https://discord.com/oauth2/authorize?" in advice
    assert "scope=bot+applications.commands" in advice
    assert f"guild_id={club.guild.id}" in advice
    await club.advance(days=6)
    assert await advice_after(club, club.mod) == ""
    for _day in range(31):
        await club.advance(days=1)
    assert "Otter" in await ratings(club)
    club.set_locale(club.mod, "ru")
    assert "добавьте бота" in await advice_after(club, club.mod)


async def test_a_removed_server_is_deleted_30_days_after_its_last_use(club):
    await play(club, club.otter, club.marten)
    hidden = await club.run(club.otter, "privacy hide")
    await club.run_jobs()
    await drop_the_bot(club)
    await club.run_jobs()
    await club.advance(days=1)
    assert "29 more" in (await retention.notices(club.core.db.quick))[club.guild.id]
    await club.click(club.otter, hidden, "Show me again")
    await club.run_jobs()
    for _day in range(29):
        await club.advance(days=1)
    assert "Otter" in await ratings(club)
    await club.advance(days=1)
    assert await club.core.db.quick.value("SELECT count(*) FROM players") == 0


async def test_nothing_is_posted_edited_or_deleted_in_another_server(club):
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board pin")
    [board] = [each for each in club.posts() if each.files]
    before = [each.text for each in club.posts()]
    other = club.env.create_guild("Other club")
    await club.env.settle()
    stray = Reply(raw("stray"))
    with pytest.raises(discord.NotFound):
        await posting.post(club.bot, other.id, club.channel.id, stray)
    with pytest.raises(discord.NotFound):
        await posting.edit(club.bot, other.id, club.channel.id, board.id, stray)
    await posting.delete(club.bot, other.id, club.channel.id, board.id)
    assert [each.text for each in club.posts()] == before


async def test_a_channel_that_is_not_cached_is_still_reached(club):
    club.bot.get_guild(club.guild.id)._remove_channel(discord.Object(club.channel.id))
    await posting.post(club.bot, club.guild.id, club.channel.id, Reply(raw("Hello")))
    assert [each.text for each in club.posts()] == ["Hello"]


@pytest.mark.parametrize("command", ["privacy export", "data export"])
async def test_a_user_has_one_export_at_a_time(club, command):
    await win(club, club.mod, club.marten)
    answers = await club.together(club.run(club.mod, command), club.run(club.mod, command))
    made, refused = sorted(answers, key=lambda each: not each.files)
    assert b"Keeper" in b"".join(made.files.values())
    assert "still being worked on" in refused.refusal


@pytest.mark.parametrize("left_first", [False, True])
async def test_a_deleted_members_id_does_not_wait_for_a_bot_that_has_left(club, left_first):
    await win(club, club.otter, club.marten)
    admin = club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))
    assert "Given: 1" in (await club.run(admin, "roles add", role=club.guild.create_role("Champion"), top=1)).text
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=500)
    if left_first:
        await drop_the_bot(club)
    await privacy.delete_member(
        club.core, Actor(club.guild.id, Person("Otter", club.otter.id)), [], "en", everywhere=True
    )
    if not left_first:
        await drop_the_bot(club)
    assert str(club.otter.id) not in str(await club.core.db.quick.all("SELECT * FROM outbox"))
