"""What counts as the bot's removal from a server, as the gateway really tells it."""

from bot.services.core import Actor, Core
from storage import guilds, retention
from storage.database import Database
from tests.standin.process import BotProcess, until
from tests.support.matches import beats, record

SESSION_TIMED_OUT = 4009
LONG_AGO = 1_000_000


async def test_an_outage_is_no_removal_and_a_missed_removal_is_noticed(discord, database):
    down, back, kicks, kicks_unseen, flickers = (discord.add_server() for _each in range(5))
    long_gone, just_gone = 11, 12
    down.available = False
    async with Database(database) as db:
        for guild_id in (*discord.servers, long_gone, just_gone):
            await record(Core(db), Actor.operator(guild_id), [beats("Otter", "Marten")])
        async with db.write() as writer:
            await retention.note_removals(writer, [down.id, back.id, long_gone], LONG_AGO)

        async with BotProcess(discord, database) as bot:
            await bot.logged(f"Deleted the data of server {long_gone}")
            discord.begin_outage(flickers)
            discord.remove_bot_from(kicks)
            await bot.logged(f"not in server {kicks.id}")
            assert (await retention.removals(db.quick)).keys() == {just_gone, kicks.id}

            session = discord.gateway.sessions[0]
            discord.gateway.forget_sessions()
            discord.remove_bot_from(kicks_unseen)
            await session.close(SESSION_TIMED_OUT)
            await bot.logged(f"not in server {kicks_unseen.id}")
            discord.add_server(kicks.id)
            await until(lambda: f"back in server {kicks.id}" in bot.log)

        assert (await retention.removals(db.quick)).keys() == {just_gone, kicks_unseen.id}
        assert set(await guilds.ids(db.quick)) == {just_gone, kicks_unseen.id, *discord.servers}
