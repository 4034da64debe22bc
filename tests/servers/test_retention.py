import pytest

from bot.core import guilds
from bot.core.context import Actor
from bot.core.guilds import LOCAL_GUILD_ID
from bot.features.privacy import compaction
from bot.features.servers import retention
from storage.engine import bot_state
from storage.servers.retention import restart_countdowns
from tests.support.matches import beats, record

BOT, OTHER_BOT = 900, 901
CLUB = 1


@pytest.fixture(autouse=True)
async def history(core):
    await record(core, Actor.operator(CLUB), [beats("Otter", "Marten")])


async def run_for(core, days, present=(), bot=BOT):
    """The bot runs now, and again on each of so many following days."""
    for day in range(days + 1):
        core.clock.advance(days=bool(day))
        await retention.take_roll(core, bot, set(present))
        await retention.delete_overdue(core, bot)


async def notice(core):
    return (await retention.notices(core.db.quick)).get(CLUB)


async def test_a_server_is_deleted_30_days_after_the_bots_removal(core):
    stays, returns, leaves = CLUB, 2, 3
    for guild_id in (LOCAL_GUILD_ID, returns, leaves):
        await record(core, Actor.operator(guild_id), [beats(f"Otter of {guild_id}", "Marten")])
    await run_for(core, 0, {stays, returns, leaves})
    await run_for(core, 29, {stays})
    core.clock.advance(hours=23)
    await retention.take_roll(core, BOT, {stays, returns})
    assert await retention.delete_overdue(core, BOT) == core.now() + 3600
    assert len(await guilds.ids(core)) == 4

    core.clock.advance(hours=1)
    await run_for(core, 0, {stays})
    await compaction.run_if_due(core)
    assert await guilds.ids(core) == [LOCAL_GUILD_ID, stays, returns]
    assert "30 more of 30 days" in (await retention.notices(core.db.quick))[returns]
    assert await core.db.quick.value("SELECT count(*) FROM steps") == 6
    assert b"Otter of 3" not in b"".join(path.read_bytes() for path in core.db.path.parent.iterdir())


async def test_a_server_that_the_bot_was_never_in_is_kept(core):
    await run_for(core, 31, {2})
    assert f"ladderkeep attach --from {CLUB}" in await notice(core)


async def test_another_bots_token_starts_no_countdown(core):
    await run_for(core, 0, {CLUB})
    await run_for(core, 31, bot=OTHER_BOT)
    assert "check DISCORD_TOKEN" in await notice(core)
    await run_for(core, 0, {CLUB})
    assert await notice(core) is None


async def test_a_new_bot_in_the_server_ends_the_old_ones_countdown(core):
    await run_for(core, 0, {CLUB})
    await run_for(core, 29)
    await run_for(core, 0, {CLUB}, bot=OTHER_BOT)
    await run_for(core, 31)
    assert await guilds.ids(core) == [CLUB]


async def test_days_on_which_the_bot_is_stopped_do_not_count(core):
    await run_for(core, 0, {CLUB})
    await run_for(core, 2)
    core.clock.advance(days=400)
    await run_for(core, 0)
    await run_for(core, 0)
    assert "27 more of 30 days" in await notice(core)


async def test_a_restarted_count_takes_30_days_again(core):
    await run_for(core, 0, {CLUB, 2})
    await run_for(core, 29, {2})
    async with core.db.write() as db:
        await restart_countdowns(db)
    core.clock.advance(days=5)
    await run_for(core, 29, {2})
    assert "1 more of 30 days" in await notice(core)
    await run_for(core, 1, {2})
    assert await guilds.ids(core) == []


async def test_a_command_after_the_bots_removal_ends_the_countdown(core):
    await run_for(core, 0, {CLUB})
    await run_for(core, 29)
    await retention.note_use_without_bot(core, BOT, CLUB)
    await run_for(core, 31)
    assert "without the bot" in await notice(core)


async def test_a_countdown_of_schema_9_deletes_nothing(core):
    async with core.db.write() as db:
        await bot_state.put(db, f"removed_from:{CLUB}", "1000000")
    await run_for(core, 31)
    assert await guilds.ids(core) == [CLUB]
    assert await bot_state.get(core.db.quick, f"removed_from:{CLUB}") is None
