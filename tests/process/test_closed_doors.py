"""`ladderkeep run` on servers that keep things from it: hidden channels, unmentionable roles, a demand for 2FA.

A start is slow, so the cases share one, and each has a server of its own.
"""

import asyncio
from datetime import UTC, datetime, timedelta

from tests.standin.process import BotProcess, until
from tests.standin.world import MANAGE_CHANNELS, MANAGE_ROLES, SEND_IN_THREADS, VIEW_CHANNEL

NEXT_MONTH = f"{datetime.now(UTC) + timedelta(days=30):%Y-%m-%d}"


class Club:
    def __init__(self, discord):
        self.discord, self.server = discord, discord.add_server()
        server = self.server
        admins = server.add_role("Admins", position=50, permissions=MANAGE_ROLES)
        self.admin = server.add_member("Keeper", manager=True, roles=[admins])
        self.otter, self.marten = server.add_member("Otter"), server.add_member("Marten")
        self.role = server.add_role("Champion")
        self.staff = server.add_channel("staff", denied=VIEW_CHANNEL)

    async def run(self, command, **options):
        return await self.discord.slash(self.admin, command, **options).answer()

    async def click(self, message, label):
        return await self.discord.click(self.admin, message, label).answer()

    async def refusal(self, command, **options):
        message = await self.run(command, **options)
        assert (message.refused, message.private) == (True, True), message.text
        return message.text

    async def report(self):
        return await self.discord.slash(self.otter, "match report", opponent=self.marten, result="win").answer()

    async def crown_otter(self):
        await self.discord.click(self.marten, await self.report(), "Confirm").answer()

    def set_denied(self, channel, permissions):
        channel.denied = permissions
        self.discord.update_channel(channel)


async def a_fresh_role_stands_in_for_one_that_cannot_be_checked(club):
    club.staff.grants[club.role] = MANAGE_CHANNELS
    await club.crown_otter()
    question = await club.run("roles add", role=club.role, top=1)
    assert "I cannot view 1 channel here" in question.text
    assert list(question.buttons) == ["Use this role", "Make a fresh role", "Cancel"]
    assert not club.otter.roles

    assert "Given: 1" in (await club.click(question, "Make a fresh role")).text
    assert [(role.name, role.permissions) for role in club.otter.roles] == [("Champion (rank)", 0)]


async def hiding_a_channel_does_not_clear_a_role_that_had_power_there(club):
    await club.crown_otter()
    await club.click(await club.run("roles add", role=club.role, top=1), "Use this role")
    assert club.otter.roles == {club.role}

    club.staff.grants[club.role] = MANAGE_CHANNELS
    club.set_denied(club.staff, 0)
    assert "carries moderation permissions" in (await club.run("roles sync")).text
    club.set_denied(club.staff, VIEW_CHANNEL)
    club.otter.roles.clear()
    assert "may still have them in a channel that I cannot view" in (await club.run("roles sync")).text
    assert not club.otter.roles

    await club.click(await club.run("roles add", role=club.role, top=1), "Use this role")
    assert club.otter.roles == {club.role}


async def nothing_lasting_is_set_up_in_a_hidden_channel(club):
    await club.crown_otter()
    for command, option in (("board pin", "channel"), ("board recap", "channel"), ("setup", "log_channel")):
        assert "give me View Channel" in await club.refusal(command, **{option: club.staff})
    club.admin.channel = club.staff
    for command in ("queue join", "queue show", "board pin", "board recap"):
        assert "give me View Channel in the channel's settings" in await club.refusal(command)
    assert "give me View Channel" in await club.refusal("season end", when=NEXT_MONTH)

    club.set_denied(club.staff, 0)
    assert "Keeper" in (await club.run("queue join")).text


async def a_thread_is_judged_by_its_channel_and_its_members(club):
    server, games = club.server, club.admin.channel
    await club.crown_otter()
    club.admin.channel = server.add_channel("plans", parent=club.staff)
    assert "give me View Channel in the thread's channel" in await club.refusal("queue join")
    club.admin.channel = server.add_channel("secrets", parent=games, is_private=True)
    assert "Mention me in this private thread" in await club.refusal("queue join")

    club.admin.channel = server.add_channel("tonight", parent=games)
    assert "Keeper" in (await club.run("queue join")).text
    club.set_denied(games, SEND_IN_THREADS)
    assert "give me Send Messages in Threads" in await club.refusal("season end", when=NEXT_MONTH)


async def a_card_in_a_hidden_channel_says_that_it_may_fall_behind(club):
    assert "out of date" not in (await club.report()).text
    club.otter.channel, club.marten = club.staff, club.server.add_member("Badger")
    card = await club.report()
    assert "may be out of date. An admin has to give me View Channel" in card.text
    await club.discord.click(club.marten, card, "Confirm").answer()
    assert "Confirmed" in card.text
    assert "may be out of date" in card.text


async def the_moderator_role_can_be_pinged_and_cannot_be_won(club):
    await club.crown_otter()
    referees = club.role
    assert "Allow anyone to @mention this role" in await club.refusal("setup", moderator_role=referees)
    referees.mentionable = True
    club.discord.update_role(club.server, referees)
    question = await club.run("roles add", role=referees, top=1)
    assert "Settings saved" in (await club.run("setup", moderator_role=referees)).text
    assert "is the moderator role" in await club.refusal("roles add", role=referees, top=1)
    assert "is the moderator role" in (await club.click(question, "Use this role")).text
    assert not club.otter.roles

    await club.run("setup", clear="moderator role")
    await club.click(question, "Use this role")
    assert "is a rank role" in await club.refusal("setup", moderator_role=referees)


async def a_demand_for_2fa_is_named(club):
    club.server.requires_2fa = True
    await club.crown_otter()
    for choice in ("Make a fresh role", "Use this role"):
        outcome = await club.click(await club.run("roles add", role=club.role, top=1), choice)
        assert "requires two-factor authentication" in outcome.text
        assert "Manage Roles" not in outcome.text

    club.server.requires_2fa = False
    await club.run("roles sync")
    await until(lambda: club.otter.roles == {club.role})


async def without_its_bot_the_app_says_so(club):
    club.discord.remove_bot_from(club.server)
    assert "add me to the server as a bot" in await club.refusal("queue join")
    assert "add me to the server as a bot" in await club.refusal("roles add", role=club.role, top=1)


CASES = [
    without_its_bot_the_app_says_so,
    a_fresh_role_stands_in_for_one_that_cannot_be_checked,
    hiding_a_channel_does_not_clear_a_role_that_had_power_there,
    nothing_lasting_is_set_up_in_a_hidden_channel,
    a_thread_is_judged_by_its_channel_and_its_members,
    a_card_in_a_hidden_channel_says_that_it_may_fall_behind,
    the_moderator_role_can_be_pinged_and_cannot_be_won,
    a_demand_for_2fa_is_named,
]


async def test_hidden_channels_unmentionable_roles_and_2fa(discord, database):
    clubs = [Club(discord) for _case in CASES]
    async with BotProcess(discord, database) as bot:
        await bot.logged("Ready as")
        await asyncio.gather(*(case(club) for case, club in zip(CASES, clubs, strict=True)))
    assert "Traceback" not in bot.log
