"""What counts as the bot's removal from a server, as the gateway really tells it."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.core.context import Actor, Core
from bot.features.servers import retention
from storage import guilds
from storage.engine.database import Database
from storage.servers.retention import Presence, last_known
from tests.standin.process import BotProcess, until
from tests.standin.world import APPLICATION_ID, Server, snowflake
from tests.support.clock import Clock
from tests.support.matches import beats, record

SESSION_TIMED_OUT = 4009


@pytest.fixture
async def past(database):
    """The bot's database, with a clock that stands 100 days back."""
    clock = Clock()
    clock.moment = datetime.now(UTC) - timedelta(days=100)
    async with Database(database) as db:
        yield Core(db, clock)


async def add_history(core, *guild_ids):
    for guild_id in guild_ids:
        await record(core, Actor.operator(guild_id), [beats("Otter", "Marten")])


async def ran(core, days, present, application_id=APPLICATION_ID):
    for _day in range(days):
        await retention.take_roll(core, application_id, set(present))
        core.clock.advance(days=1)


async def days_gone(core):
    known = await last_known(core.db.quick)
    return {guild_id: each.days_gone for guild_id, each in known.items() if each.presence is Presence.REMOVED}


async def test_an_outage_is_no_removal_and_a_missed_removal_is_noticed(discord, database, past):
    down, back, kicks, kicks_unseen, flickers = (discord.add_server() for _each in range(5))
    long_gone, just_gone = 11, 12
    down.available = False
    await add_history(past, *discord.servers, long_gone, just_gone)
    await ran(past, 1, {*discord.servers, long_gone, just_gone})
    await ran(past, 30, {kicks.id, kicks_unseen.id, flickers.id, just_gone})

    async with BotProcess(discord, database) as bot:
        await bot.logged(f"Deleted the data of server {long_gone}")
        discord.begin_outage(flickers)
        discord.remove_bot_from(kicks)
        await bot.logged(f"removed from server {kicks.id}")
        assert (await days_gone(past)).keys() == {just_gone, kicks.id}

        session = discord.gateway.sessions[0]
        discord.gateway.forget_sessions()
        discord.remove_bot_from(kicks_unseen)
        await session.close(SESSION_TIMED_OUT)
        await bot.logged(f"removed from server {kicks_unseen.id}")
        discord.add_server(kicks.id)
        await until(lambda: f"back in server {kicks.id}" in bot.log)

    assert (await days_gone(past)).keys() == {just_gone, kicks_unseen.id}
    assert set(await guilds.ids(past.db.quick)) == {just_gone, kicks_unseen.id, back.id, *discord.servers}


async def test_only_a_server_that_this_bot_left_is_deleted_after_a_long_stop(discord, database, past):
    home, without_bot = discord.add_server(), Server(snowflake())
    mistyped, of_another_bot, left_lately, long_gone, local = 11, 12, 13, 14, 0
    await add_history(past, home.id, without_bot.id, mistyped, of_another_bot, left_lately, long_gone, local)
    await ran(past, 1, {of_another_bot}, APPLICATION_ID + 1)
    await ran(past, 30, (), APPLICATION_ID + 1)
    await ran(past, 1, {without_bot.id, left_lately, long_gone})
    await ran(past, 28, {without_bot.id, left_lately})
    await ran(past, 2, ())

    async with BotProcess(discord, database) as bot:
        await bot.logged(f"Deleted the data of server {long_gone}")
        assert await days_gone(past) == {without_bot.id: 2, left_lately: 2}
        for told in (f"attach --from {mistyped}", f"attach --from {of_another_bot}", "run: ladderkeep attach\n"):
            assert bot.log.count(told) == 1

        admin = without_bot.add_member("Keeper", manager=True)
        assert not (await discord.slash(admin, "match pending").answer()).refused
        [advice] = await until(lambda: [each for each in discord.messages.values() if "Add the bot" in each.content])
        assert advice.private
        assert await days_gone(past) == {left_lately: 2}

    kept = {home.id, without_bot.id, mistyped, of_another_bot, left_lately, local}
    assert set(await guilds.ids(past.db.quick)) == kept
