from dataclasses import replace

import discord
import pytest

from bot.chat.faults import LongWaitError
from bot.features.boards import boards
from tests.support.cli import ladderkeep
from tests.support.matches import beats, play, record
from tests.support.upkeep import deny_bot, hold_event, open_log, requests, win


@pytest.fixture
async def wall(club):
    """A channel that holds the live board of a ladder on which Otter has beaten Marten."""
    await win(club, club.otter, club.marten)
    channel = club.guild.create_text_channel("wall")
    assert "now live" in (await club.run(club.mod, "board pin", channel=channel)).text
    return channel


def board(club, wall):
    [message] = club.posts(wall)
    return message


def edits(club, wall):
    return len(requests(club, "PATCH", f"/channels/{wall.id}/"))


async def test_a_confirmed_match_moves_the_board(club, wall):
    before = board(club, wall).image
    assert "1. Otter, 1548" in board(club, wall).text
    await play(club, club.badger, club.otter)
    await club.run_jobs()
    assert "1. Badger, 1555" in board(club, wall).text
    assert board(club, wall).image != before


async def test_a_burst_is_one_edit(club, wall):
    await club.run_jobs()
    for _match in range(4):
        await win(club, club.badger, club.heron)
        await club.advance(seconds=1)
    await club.run_jobs()
    assert "1. Badger" in board(club, wall).text
    assert edits(club, wall) == 1


async def test_an_unchanged_board_is_not_sent_again_even_after_a_restart(club, wall):
    await win(club, "Stoat", "Wren", ladder="Other")
    await club.advance(hours=3)
    await club.restart(hours=3)
    await club.run_jobs()
    assert edits(club, wall) == 0
    await win(club, club.badger, club.otter)
    await club.run_jobs()
    assert "1. Badger" in board(club, wall).text


async def test_decay_moves_it_with_no_write(club, wall):
    await club.advance(days=40)
    assert "1. Otter, 1538" in board(club, wall).text
    await club.restart(days=5)
    await club.run_jobs()
    assert "1. Otter, 1533" in board(club, wall).text


async def test_an_import_on_the_command_line_reaches_it(club, wall, tmp_path):
    await club.run_jobs()
    sheet = tmp_path / "games.csv"
    sheet.write_text("date,winner,loser\n2025-12-20,Stoat,Wren\n2025-12-21,Stoat,Wren\n")
    assert ladderkeep("import", sheet, "--ladder", "Main", "--db", club.database).code == 0
    await club.run_jobs()
    assert "1. Stoat" in board(club, wall).text


async def test_a_league_has_a_live_board_too(club):
    await hold_event(club, club.otter, club.marten, club.badger)
    await club.run(club.mod, "board pin")
    [message] = club.posts()
    assert "Heron" not in message.text
    await hold_event(club, club.heron, club.marten, club.badger)
    await club.run_jobs()
    assert "Heron" in message.text
    assert (await club.click(club.heron, message, "Find me")).private


async def test_find_me_answers_in_private(club, wall):
    found = await club.click(club.marten, board(club, wall), "Find me")
    assert found.private
    assert "2. Marten" in found.text


async def test_it_follows_the_servers_language_and_stands_in_with_text(club, wall):
    await club.run(club.mod, "setup", language="ru")
    deny_bot(club, wall, attach_files=True)
    await club.run_jobs()
    assert not board(club, wall).files
    assert "Таблица лидеров" in board(club, wall).text
    assert "**Otter**" in board(club, wall).text


async def test_a_deleted_message_is_posted_again_and_reported_once(club, wall):
    log = await open_log(club)
    for _time in range(2):
        club.env.backend.delete_message(wall.id, board(club, wall).id)
        await win(club, club.badger, club.otter)
        await club.run_jobs()
        assert "1. Badger" in board(club, wall).text
    [warning] = club.posts(log)
    assert "was deleted" in warning.text


async def test_a_lost_permission_is_reported_once_and_mends_itself(club, wall):
    log = await open_log(club)
    deny_bot(club, wall, view_channel=True)
    for _time in range(2):
        await win(club, club.badger, club.otter)
        await club.restart(hours=1)
        await club.run_jobs()
    [warning] = club.posts(log)
    assert "View Channel" in warning.text
    assert edits(club, wall) == 0
    assert "cannot post" in (await club.run(club.mod, "board list")).text
    deny_bot(club, wall)
    await club.advance(minutes=3)
    assert "1. Badger" in board(club, wall).text
    assert "cannot post" not in (await club.run(club.mod, "board list")).text


@pytest.mark.parametrize(("status", "code", "warnings"), [(429, 30046, 1), (403, 50001, 1), (500, 0, 0)])
async def test_a_refused_edit_is_tried_again(club, wall, status, code, warnings):
    log, first = await open_log(club), board(club, wall)
    club.env.inject_error("PATCH", f"/channels/{wall.id}/messages/*", status=status, code=code, times=2)
    await win(club, club.badger, club.otter)
    for _attempt in range(3):
        assert "Badger" not in first.text
        await club.advance(minutes=3)
    assert "1. Badger" in first.text
    assert len(club.posts(log)) == warnings


async def test_one_refused_edit_does_not_stop_it_following_decay(club, wall):
    club.env.inject_error("PATCH", f"/channels/{wall.id}/messages/*", status=400, code=50035)
    await club.advance(days=32)
    assert "1. Otter, 1548" in board(club, wall).text
    await club.advance(days=8)
    assert "1. Otter, 1538" in board(club, wall).text


async def test_a_lasting_edit_limit_gets_a_new_message(club, wall):
    log, first = await open_log(club), board(club, wall)
    club.env.inject_error("PATCH", f"/channels/{wall.id}/messages/{first.id}", status=429, code=30046, times=None)
    await win(club, club.badger, club.otter)
    for _attempt in range(3):
        await club.advance(minutes=10)
    assert not first.exists
    assert "1. Badger" in board(club, wall).text
    assert len(club.posts(log)) == 1


def limit_edits(club, monkeypatch, message_ids):
    """Every edit of these messages is answered with a 429 whose `retry_after` is 600. Returns those that were tried."""
    tried, edit = [], club.bot.http.edit_message

    async def limited(channel_id, message_id, **options):
        if message_id in message_ids:
            tried.append(message_id)
            raise LongWaitError(600)
        return await edit(channel_id, message_id, **options)

    monkeypatch.setattr(club.bot.http, "edit_message", limited)
    return tried


async def test_one_servers_rate_limit_does_not_hold_up_anothers_board(club, wall, monkeypatch):
    await club.run(club.mod, "board pin")
    other = club.env.create_guild("Other")
    hall, operator = other.create_text_channel("hall"), replace(club.operator, guild_id=other.id)
    mod = club.member("Stranger", guild=other, permissions=discord.Permissions(manage_guild=True))
    await record(club.core, operator, [beats("Stoat", "Wren")])
    await club.run(mod, "board pin", where=hall)
    await club.run_jobs()
    slow = [board(club, wall), board(club, club.channel)]
    limited = {each.id for each in slow}
    tried = limit_edits(club, monkeypatch, limited)
    await win(club, club.badger, club.otter)
    await record(club.core, operator, [beats("Vole", "Stoat")])
    await club.advance(seconds=10)
    assert "1. Vole" in board(club, hall).text
    await win(club, club.badger, club.marten)
    await club.advance(seconds=590)
    assert sorted(tried) == sorted(limited)
    limited.clear()
    await club.advance(seconds=11)
    assert all("1. Badger" in each.text for each in slow)


async def test_a_board_that_was_posted_just_before_a_kill_is_not_posted_twice(club, monkeypatch):
    async def never_stored(*_arguments):
        await club.bot.wait_for("never")

    await win(club, club.otter, club.marten)
    ladder = await record(club.core, club.operator, [beats("Stoat", "Wren")])
    with monkeypatch.context() as dying:
        dying.setattr(boards, "note_shown", never_stored)
        await boards.pin(club.core, club.operator, ladder, club.channel.id)
        await club.run_jobs()
        first = board(club, club.channel)
    await club.restart(hours=1)
    await win(club, club.badger, club.otter)
    await club.run_jobs()
    assert board(club, club.channel).id == first.id
    assert "1. Badger" in first.text


async def test_a_first_post_that_fails_is_admitted_and_made_later(club):
    await win(club, club.otter, club.marten)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=500)
    assert "keep trying" in (await club.run(club.mod, "board pin")).text
    await club.run_jobs()
    assert "1. Otter" in board(club, club.channel).text


async def test_a_permission_that_came_back_while_the_bot_was_down_is_noticed(club, wall):
    deny_bot(club, wall, attach_files=True)
    await club.run_jobs()
    assert not board(club, wall).files
    await club.bot.close()
    deny_bot(club, wall)
    await club.restart()
    await club.run_jobs()
    assert board(club, wall).image


async def test_a_deleted_channel_ends_the_board(club, wall):
    log = await open_log(club)
    club.env.backend.delete_channel(wall.id)
    await win(club, club.badger, club.otter)
    await club.run_jobs()
    assert "channel was deleted" in club.posts(log)[0].text
    assert "None yet. `/board pin`" in (await club.run(club.mod, "board list")).text


async def test_pinning_again_replaces_the_message(club, wall):
    first = board(club, wall)
    await club.run(club.mod, "board pin", where=wall)
    assert board(club, wall).id != first.id


async def test_unpin_asks_and_removes_only_what_was_meant(club, wall):
    await club.run(club.mod, "board pin")
    question = await club.run(club.mod, "board unpin", channel=wall)
    assert wall.mention in question.text
    assert club.posts(wall)
    await club.click(club.mod, question, "Unpin")
    await win(club, club.badger, club.otter)
    await club.run_jobs()
    assert not club.posts(wall)
    assert "1. Badger" in board(club, club.channel).text
    assert "no such live board" in (await club.run(club.mod, "board unpin", channel=wall)).refusal


async def test_a_board_that_is_unpinned_during_an_outage_is_deleted_after_it(club, wall):
    club.env.inject_error("DELETE", f"/channels/{wall.id}/messages/*", status=500)
    await club.click(club.mod, await club.run(club.mod, "board unpin"), "Unpin")
    await club.advance(minutes=1)
    assert not club.posts(wall)


async def test_another_server_sees_none_of_it(club, wall):
    other = club.env.create_guild("Other")
    mod = club.member("Stranger", guild=other, permissions=discord.Permissions(manage_guild=True))
    assert "no such" in (await club.run(mod, "board unpin", where=other.create_text_channel("general"))).refusal


async def test_refusals(club, monkeypatch):
    assert "no ladder" in (await club.run(club.mod, "board pin")).refusal
    await win(club, club.otter, club.marten)
    club.unhide("board", club.otter)
    for name in ("pin", "unpin", "list", "recap"):
        assert "Only moderators" in (await club.run(club.otter, f"board {name}")).refusal
    assert "not both" in (await club.run(club.mod, "board pin", ladder="Main", league="Cup")).refusal
    closed = club.guild.create_text_channel("closed")
    deny_bot(club, closed, send_messages=True)
    assert "cannot post" in (await club.run(club.mod, "board pin", channel=closed)).refusal
    rules = club.guild.create_text_channel(
        "rules", overwrites={club.mod: discord.PermissionOverwrite(send_messages=False)}
    )
    assert "yourself" in (await club.run(club.mod, "board pin", channel=rules)).refusal
    monkeypatch.setattr(boards, "MAX_BOARDS", 0)
    assert "at most" in (await club.run(club.mod, "board pin")).refusal
    assert not club.posts()
