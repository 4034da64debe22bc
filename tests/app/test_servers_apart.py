"""With every feature in use: an idle bot does nothing, and one server's writes and troubles stay its own."""

import shutil

import discord
import pytest

from bot.app import restoring
from bot.core.context import Actor, Core
from storage.engine.database import Database
from tests.support.matches import beats, record, report
from tests.support.upkeep import requests, win

LOOK = "PRAGMA data_version"
MANAGER = discord.Permissions(manage_guild=True)


@pytest.fixture
async def board(club):
    """The club has a board, a recap, a queue and a report that waits."""
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board pin")
    [board] = [post for post in club.posts() if "Live board" in post.text]
    await club.run(club.mod, "board recap")
    await club.run(club.heron, "queue join")
    await report(club, club.otter, club.badger)
    for _round in range(2):
        await club.run_jobs()
    return board


@pytest.mark.usefixtures("board")
async def test_an_idle_bot_only_looks_for_other_processes(club, statements):
    statements.clear()
    sent = len(club.env.http_requests)
    for _minute in range(10):
        await club.advance(minutes=1)
    assert {sql for sql, _parameters in statements} == {LOOK}
    assert len(club.env.http_requests) == sent


@pytest.mark.usefixtures("board")
async def test_a_write_on_a_server_without_followers_wakes_nothing(club, statements):
    other = club.env.create_guild("Other")
    await club.run_jobs()
    await record(club.core, Actor.operator(other.id), [beats("Wren", "Stoat")])
    assert await club.core.db.quick.all("SELECT topic FROM outbox WHERE guild_id = ?", other.id) == []
    statements.clear()
    await club.run_jobs()
    assert {sql for sql, _parameters in statements} == {LOOK}


@pytest.mark.usefixtures("board")
async def test_one_servers_update_reads_nothing_of_another(club, statements):
    other = club.env.create_guild("Other")
    channel, keeper = other.create_text_channel("games"), club.member("Keeper", permissions=MANAGER, guild=other)
    await record(club.core, Actor.operator(other.id), [beats("Wren", "Stoat")])
    await club.run(keeper, "board pin", where=channel)
    await club.run_jobs()
    statements.clear()
    await record(club.core, Actor.operator(other.id), [beats("Wren", "Stoat")])
    await club.run_jobs()
    assert len(requests(club, "PATCH", f"/channels/{channel.id}/")) == 1
    assert [sql for sql, parameters in statements if club.guild.id in parameters] == []


async def test_a_result_from_the_terminal_reaches_the_board(club, board):
    before = board.text
    async with Database(club.database) as db:
        await record(Core(db, club.env.now), club.operator, [beats("Wren", "Stoat")])
    await club.run_jobs()
    assert "Wren" not in before
    assert "Wren" in board.text


async def test_cards_in_an_archived_thread_hold_up_nothing_and_are_not_tried_again(club, board):
    thread = club.guild.create_text_channel("old thread")
    for number in range(20):
        await club.run(club.member(f"Player {number}"), "match report", where=thread, opponent=club.otter, result="win")
    card = await report(club, club.marten, club.badger)
    club.env.inject_error("*", f"/channels/{thread.id}/messages*", status=400, code=50083, times=None)
    waiting = card.text
    await club.advance(days=30)
    await club.run_jobs()
    assert card.text != waiting

    tried = len([each for each in club.env.http_requests if str(thread.id) in each.path])
    await win(club, "Wren", "Stoat")
    await club.advance(hours=1)
    assert "Wren" in board.text
    assert len([each for each in club.env.http_requests if str(thread.id) in each.path]) == tried


async def test_a_restored_server_gets_its_timers_back(club, tmp_path):
    card = await report(club, club.otter, club.marten)
    await club.run_jobs()
    async with club.core.db.write() as db:
        await db.run("DELETE FROM outbox")
    await club.bot.close()
    backup = shutil.copy(club.database, tmp_path / "backup.db")
    await restoring.restore(backup, club.database, tmp_path / "backups", club.env.now())
    await club.restart(days=30)
    await club.run_jobs()
    await club.advance(days=10)
    await club.run_jobs()
    assert "Confirm" not in card.buttons
