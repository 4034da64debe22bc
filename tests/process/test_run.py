"""`ladderkeep run` from login to SIGTERM."""

import asyncio
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlparse

import pytest

from tests.standin.process import BotProcess, until
from tests.standin.world import APPLICATION_ID
from tests.support.cli import ladderkeep

BAD_SETTING = 78


def stored(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def pair(server):
    return server.add_member("Otter"), server.add_member("Marten")


async def report(discord, reporter, opponent):
    return await discord.slash(reporter, "match report", opponent=opponent, result="win").answer()


async def test_a_first_start_a_match_and_an_unchanged_restart(discord, database):
    otter, marten = pair(discord.add_server())
    async with BotProcess(discord, database, LADDERKEEP_LOG_LEVEL="debug") as bot:
        card = await report(discord, otter, marten)
        await bot.logged("Backed up")
        assert await bot.stop() == 0
    assert discord.gateway.close_codes == [1000]
    assert "Ready as Ladderkeep. Servers: 1" in bot.log
    assert f"Made a new database at {database}." in bot.log
    assert "match report" in bot.log
    for private in (discord.token, "interaction-secret", "Otter", str(otter.id)):
        assert private not in bot.log
    invite = parse_qs(urlparse(bot.log.split("Invite the bot with ")[1].split()[0]).query)
    assert invite["client_id"] == [str(APPLICATION_ID)]
    # View Channel, Send Messages, Embed Links, Attach Files, Read Message History, Manage Roles, and in threads.
    # For games' places: Manage Channels, Connect, Move Members and Create Public Threads.
    assert invite["permissions"] == [str(sum(1 << bit for bit in (10, 11, 14, 15, 16, 28, 38, 4, 20, 24, 35)))]
    [backup] = (database.parent / "backups").iterdir()
    assert stored(backup, "PRAGMA integrity_check") == [("ok",)]

    async with BotProcess(discord, database) as bot:
        await discord.click(marten, card, "Confirm").answer()
        board = await discord.slash(otter, "leaderboard").answer()
        assert board.files["leaderboard.png"].startswith(b"\x89PNG")
        assert [choice["name"] for choice in await discord.complete(otter, "leaderboard", "ladder").answer()] == [
            "Main"
        ]
    assert discord.rest.syncs == 1
    assert "new database" not in bot.log

    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE bot_state SET value = 'an older tree' WHERE key = 'synced_commands'")
    async with BotProcess(discord, database):
        assert discord.rest.syncs == 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "not.the.one"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "not.the\n.one"}, "stray characters"),
    ],
)
async def test_a_bad_token_is_one_line(discord, database, settings, cause):
    bot = await BotProcess(discord, database, **settings).start()
    assert await bot.exit_code() == BAD_SETTING
    [line] = bot.log.splitlines()
    assert cause in line
    assert "not.the" not in line
    assert not discord.gateway.identifies


async def test_discord_out_of_reach_is_one_line(discord, database):
    discord.fail("GET", "/users/@me", None, times=10)
    bot = await BotProcess(discord, database).start()
    assert await bot.exit_code() == 1
    [line] = bot.log.splitlines()
    assert "Could not connect to Discord" in line


async def test_a_dropped_connection_is_resumed_and_a_reset_token_ends_the_run(discord, database):
    otter, marten = pair(discord.add_server())
    async with BotProcess(discord, database) as bot:
        card = await report(discord, otter, marten)
        discord.gateway.sessions[0].drop()
        await discord.click(marten, card, "Confirm").answer()
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)
        assert stored(database, "SELECT status FROM matches") == [("confirmed",)]

        discord.token = "reset.in.the-portal"
        discord.gateway.sessions[0].drop()
        assert await bot.exit_code() == BAD_SETTING
    assert "Discord refused DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


async def test_a_429_and_a_5xx_are_retried(discord, database):
    otter, marten = pair(discord.add_server())
    discord.fail("PUT", "/commands", 429)
    discord.fail("GET", "/gateway/bot", 502)
    async with BotProcess(discord, database):
        discord.fail("POST", "/callback", 429)
        card = await report(discord, otter, marten)
        discord.fail("PATCH", "@original", 500)
        await discord.click(marten, card, "Confirm").answer()
    assert [*card.buttons] == ["Rematch"]
    assert not any(fault.times for fault in discord.rest.faults)
    assert stored(database, "SELECT matches FROM standings") == [(1,), (1,)]


@pytest.mark.parametrize("status", [404, None], ids=["refused", "connection cut"])
async def test_a_failed_reply_after_a_commit_counts_once_and_the_card_catches_up(discord, database, status):
    otter, marten = pair(discord.add_server())
    async with BotProcess(discord, database) as bot:
        card = await report(discord, otter, marten)
        discord.fail("PATCH", "@original", status)
        first, impatient = discord.click(marten, card, "Confirm"), card.buttons["Confirm"]
        assert "may have been saved" in (await first.answer()).text
        await until(lambda: [*card.buttons] == ["Rematch"])

        card.components = [{"type": 1, "components": [{"type": 2, "label": "Confirm", "custom_id": impatient}]}]
        await discord.click(marten, card, "Confirm").answer()
        await until(lambda: any("counts once" in message.text for message in discord.messages.values()))
    assert stored(database, "SELECT matches FROM standings") == [(1,), (1,)]
    assert "Traceback" not in bot.log


async def test_two_shards(discord, database):
    discord.shards = 2
    servers = [discord.add_server(server_id) for server_id in (2 << 22, 3 << 22)]
    async with BotProcess(discord, database) as bot:
        for otter, marten in map(pair, servers):
            await discord.click(marten, await report(discord, otter, marten), "Confirm").answer()
        await bot.logged("Servers: 2, shards: 2")
        assert await bot.stop() == 0
    assert discord.gateway.close_codes == [1000, 1000]
    assert stored(database, "SELECT guild_id, number, status FROM matches") == [
        (server.id, 1, "confirmed") for server in servers
    ]


async def test_sigterm_finishes_the_work_in_flight_and_refuses_more(discord, database):
    otter, marten = pair(discord.add_server())
    async with BotProcess(discord, database) as bot:
        card = await report(discord, otter, marten)
        await until(lambda: stored(database, "SELECT card_id FROM matches") == [(card.id,)])
        with closing(sqlite3.connect(database, isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            confirming = discord.click(marten, card, "Confirm")
            await confirming.acknowledged()
            bot.terminate()
            await bot.logged("Stopping")
            assert "restarting" in (await discord.slash(otter, "leaderboard").answer()).text
        assert [*(await confirming.answer()).buttons] == ["Rematch"]
        assert await bot.exit_code() == 0
    assert not database.with_name("ladderkeep.db-wal").exists()
    assert stored(database, "SELECT status FROM matches") == [("confirmed",)]
    assert "Traceback" not in bot.log


async def test_sigterm_during_start_up(discord, database):
    fault = discord.fail("PUT", "/commands", 429, times=1000)
    bot = await BotProcess(discord, database).start()
    await until(lambda: fault.times < 1000)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_under_a_running_bot_backup_works_but_restore_and_a_second_bot_are_refused(discord, database, tmp_path):
    otter, marten = pair(discord.add_server())
    alias, copy = tmp_path / "alias.db", tmp_path / "copy.db"
    alias.symlink_to(database)
    async with BotProcess(discord, database):
        card = await report(discord, otter, marten)
        assert "matches: 1" in (await asyncio.to_thread(ladderkeep, "backup", copy, "--db", database)).out
        assert "a bot is running" in (await asyncio.to_thread(ladderkeep, "restore", copy, "--db", database)).err

        second = await BotProcess(discord, alias).start()
        assert await second.exit_code() == 1
        [line] = second.log.splitlines()
        assert "a bot is running" in line
        assert discord.gateway.identifies == 1
        await discord.click(marten, card, "Confirm").answer()
    # The bot was killed, so its confirmation is still in the write-ahead log, and its lock file is still there.
    assert ladderkeep("restore", copy, "--db", database).code == 0
    assert stored(database, "SELECT status FROM matches") == [("pending",)]
    assert not stored(database, "SELECT 1 FROM bot_state WHERE key = 'synced_commands'")
    [kept] = tmp_path.glob("ladderkeep.db.replaced-*")
    assert stored(kept, "SELECT status FROM matches") == [("confirmed",)]


async def test_a_network_outage_is_one_line_for_each_attempt(discord, database):
    async with BotProcess(discord, database) as bot:
        await bot.logged("connected to Gateway")
        await discord.__aexit__()
        await bot.logged("Attempting a reconnect")
        assert await bot.stop() == 0
    assert "No answer" in bot.log
    assert "Traceback" not in bot.log
