"""The outbox and its dispatcher, with topics of the test's own."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.app import dispatcher
from bot.chat import Access, Reply, faults, posting
from bot.core.outbox import SOON, Topic
from bot.drawing.renderer import RendererBusyError
from bot.i18n import ENGLISH, raw
from storage.engine.database import Database
from tests.support.upkeep import open_log, requests

NOTE = Topic("test.note")
OLD = Topic("test.old", background=True)
TIMER = Topic("test.timer", needs_discord=False)
HOUR = 3600


def listen(club, *topics, then=None):
    """The (server, subject) of every run. `then` is the rest of the handler."""
    runs = []

    async def handler(bot, guild_id, subject):
        runs.append((guild_id, subject))
        return await then(bot, guild_id, subject) if then else None

    for topic in topics:
        club.bot.outbox.register(topic, handler)
    return runs


def subjects(runs):
    return [subject for _guild_id, subject in runs]


async def add(club, topic, *about, guild_id=None, due_at=SOON):
    async with club.core.db.write() as db:
        await topic.add_all(db, guild_id or club.guild.id, about, due_at)


async def left(club):
    return await club.core.db.quick.column("SELECT subject FROM outbox WHERE topic LIKE 'test.%'")


def posting_in(channel, text="Hello"):
    async def then(bot, guild_id, _subject):
        await posting.post_once(bot, guild_id, channel.id, Reply(raw(text)))

    return then


async def test_equal_rows_merge_and_the_earlier_moment_wins(club):
    runs, now = listen(club, NOTE), club.core.now()
    for hours in (3, 1, 2):
        await add(club, NOTE, (7, "ёж"), due_at=now + hours * HOUR)
    await club.advance(minutes=59)
    assert runs == []
    await club.advance(minutes=1)
    assert runs == [(club.guild.id, (7, "ёж"))]
    await club.advance(hours=3)
    assert (len(runs), await left(club)) == (1, [])


async def test_a_burst_is_one_run_and_a_failed_write_is_none(club):
    runs = listen(club, NOTE)
    for _write in range(3):
        await add(club, NOTE, 1)
        await club.advance(seconds=0.5)
    with suppress(InterruptedError):
        async with club.core.db.write() as db:
            await NOTE.add(db, club.guild.id, 2)
            raise InterruptedError
    await club.run_jobs()
    assert subjects(runs) == [1]


@pytest.mark.parametrize("wait", [None, 5])
async def test_a_row_added_while_its_handler_runs_is_not_lost(club, wait):
    async def add_again(*_arguments):
        if len(runs) == 1:
            await add(club, NOTE, 1, due_at=club.core.now() + wait if wait else SOON)

    runs = listen(club, NOTE, then=add_again)
    await add(club, NOTE, 1)
    for _round in range(3):
        await club.run_jobs()
    assert (subjects(runs), await left(club)) == ([1, 1], [])


@pytest.mark.parametrize("wait", [HOUR, -HOUR])
async def test_a_handler_names_its_next_run_and_cannot_spin(club, wait):
    async def again(*_arguments):
        return club.core.now() + wait

    runs = listen(club, NOTE, then=again)
    await add(club, NOTE, 1)
    await club.run_jobs()
    await club.advance(seconds=max(wait, 1) - 1)
    assert len(runs) == 1
    await club.advance(seconds=1)
    assert len(runs) == 2


async def test_background_work_goes_last_and_newest_first(club):
    async def interrupt(_bot, _guild_id, subject):
        if subject == 103:
            await add(club, NOTE, 50)

    runs = listen(club, OLD, NOTE, then=interrupt)
    await add(club, OLD, 101, 103, 102)
    await add(club, NOTE, *range(25))
    await club.run_jobs()
    assert subjects(runs) == [*range(25), 103, 50, 102, 101]


async def test_servers_take_turns(club, monkeypatch):
    monkeypatch.setattr(dispatcher, "SERVERS_AT_ONCE", 1)

    async def slowly(*_arguments):
        club.env.backend.advance_clock(0.01)

    runs, other = listen(club, NOTE, then=slowly), club.env.create_guild("Other")
    await add(club, NOTE, *range(30))
    await add(club, NOTE, 99, guild_id=other.id)
    await club.run_jobs()
    assert len(runs) == 31
    assert subjects(runs).index(99) == dispatcher.ROWS_PER_TURN


async def test_a_server_that_hangs_holds_up_no_other(club):
    async def hang(bot, guild_id, _subject):
        if guild_id == club.guild.id:
            await bot.wait_for("never")

    runs, other = listen(club, NOTE, then=hang), club.env.create_guild("Other")
    await add(club, NOTE, 1, 2)
    await add(club, NOTE, 3, 4, guild_id=other.id)
    await club.run_jobs()
    assert sorted(subjects(runs)) == [1, 3, 4]


async def test_a_server_whose_requests_are_slow_gives_way_after_each(club, monkeypatch):
    monkeypatch.setattr(dispatcher, "SERVERS_AT_ONCE", 1)

    async def sleep_through_a_rate_limit(*_arguments):
        club.env.backend.advance_clock(29)

    runs, other = listen(club, NOTE, then=sleep_through_a_rate_limit), club.env.create_guild("Other")
    await add(club, NOTE, 1, 2, 3)
    await add(club, NOTE, 99, guild_id=other.id)
    await club.run_jobs()
    assert subjects(runs) == [1, 99, 2, 3]


async def test_background_work_that_is_refused_slows_down_as_a_whole(club):
    runs = listen(club, OLD, then=lambda *row: posting_in(club.channel, f"Post {row[-1]}")(*row))
    club.env.inject_error("POST", "/channels/*/messages", status=429, code=30046, times=3)
    await add(club, OLD, *range(20))
    await club.run_jobs()
    assert subjects(runs) == [19]
    for _round in range(10):
        await club.advance(seconds=dispatcher.FIRST_RETRY_SECONDS + 1)
    assert (len(club.posts()), await left(club)) == (20, [])


@pytest.mark.parametrize(("status", "code", "posts", "tries"), [(503, 0, 0, 3), (429, 0, 0, 3), (403, 50001, 1, 1)])
async def test_a_deletion_outlasts_an_outage_but_not_a_refusal(club, status, code, posts, tries):
    where = club.bot, club.guild.id, club.channel.id
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=status, code=code, times=2)
    await posting.delete(*where, await posting.post(*where, Reply(raw("Hello"))))
    await club.run_jobs()
    await club.advance(minutes=1)
    assert (len(club.posts()), len(requests(club, "DELETE", "/messages"))) == (posts, tries)


async def test_a_holder_keeps_the_handler_away_and_clears_its_own_row(club, statements):
    runs = listen(club, NOTE)
    async with club.bot.outbox.holding(NOTE, club.guild.id, 1) as held:
        await add(club, NOTE, 1, 2)
        await club.run_jobs()
        statements.clear()
        held.done()
    assert statements == []
    await club.run_jobs()
    assert (subjects(runs), await left(club)) == ([2], [])


async def test_a_holder_that_fails_or_is_overtaken_leaves_the_row_to_the_handler(club):
    runs = listen(club, NOTE)
    async with club.bot.outbox.holding(NOTE, club.guild.id, 1):
        await add(club, NOTE, 1)
    async with club.bot.outbox.holding(NOTE, club.guild.id, 2) as held:
        await add(club, NOTE, 2)
        await asyncio.create_task(add(club, NOTE, 2))
        held.done()
    await club.run_jobs()
    assert subjects(runs) == [1, 2]


@pytest.mark.parametrize(("status", "code"), [(500, 0), (429, 0), (401, 0), (400, 30046)])
async def test_what_may_pass_is_tried_again_ever_later(club, status, code):
    runs = listen(club, NOTE, then=posting_in(club.channel))
    club.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=3)
    await add(club, NOTE, 1)
    await club.run_jobs()
    for attempts, pause in enumerate([15, 30, 60], 1):
        await add(club, NOTE, 1)
        await club.advance(seconds=pause - 1)
        assert len(runs) == attempts
        await club.advance(seconds=2)
    assert ([post.text for post in club.posts()], await left(club)) == (["Hello"], [])
    assert len({request.json["nonce"] for request in requests(club, "POST", "/messages")}) == 1


@pytest.mark.parametrize(("error", "logged"), [(RendererBusyError(), False), (ZeroDivisionError(), True)])
async def test_a_busy_renderer_or_a_bug_blocks_nothing(club, caplog, error, logged):
    async def fail_once(*_arguments):
        if len(runs) == 1:
            raise error

    runs = listen(club, NOTE, then=fail_once)
    await add(club, NOTE, 1, 2)
    await club.run_jobs()
    assert subjects(runs) == [1, 2]
    await club.run_jobs()
    assert subjects(runs) == [1, 2, 1]
    assert ("Traceback" in caplog.text) == logged
    caplog.clear()


@pytest.mark.parametrize(
    ("status", "code", "told"), [(403, 50001, ["View Channel"]), (400, 50083, ["archived"]), (404, 10008, [])]
)
async def test_another_refusal_is_final_and_the_moderators_hear_once(club, status, code, told):
    log, runs = await open_log(club), listen(club, NOTE, then=posting_in(club.channel))
    before = len(club.posts(log))
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=status, code=code, times=None)
    await add(club, NOTE, *range(20))
    await club.run_jobs()
    await club.advance(hours=1)
    assert (subjects(runs), await left(club)) == ([*range(20)], [])
    for words, warning in zip(told, club.posts(log)[before:], strict=True):
        assert words in warning.text
        assert f"<#{club.channel.id}>" in warning.text


async def test_a_post_whose_id_was_lost_is_found_and_brought_up_to_date(club):
    noted = []

    async def post_and_die(bot, guild_id, _subject):
        noted.append(await posting.post_once(bot, guild_id, club.channel.id, Reply(raw(f"Try {len(runs)} "))))
        if len(runs) == 1:
            raise RendererBusyError

    runs = listen(club, NOTE, then=post_and_die)
    await add(club, NOTE, 1)
    await club.run_jobs()
    await posting.post(club.bot, club.guild.id, club.channel.id, Reply(raw("Something else")))
    await club.advance(hours=5)
    assert [post.text.strip() for post in club.posts()] == ["Try 2", "Something else"]
    assert noted == [club.posts()[0].id] * 2


async def test_without_the_bot_in_a_server_only_its_timers_run(club, statements):
    runs = listen(club, NOTE, TIMER)
    await add(club, NOTE, 1, guild_id=42)
    await add(club, TIMER, 2, guild_id=42)
    club.bot.get_guild(club.guild.id).unavailable = True
    await add(club, NOTE, 3)
    await club.run_jobs()
    statements.clear()
    await club.advance(hours=1)
    assert subjects(runs) == [2]
    assert {sql for sql, _parameters in statements} == {"PRAGMA data_version"}
    club.bot.get_guild(club.guild.id).unavailable = False
    await club.run_jobs()
    assert subjects(runs) == [2, 3]


async def test_another_processs_write_is_delivered(club):
    runs = listen(club, NOTE)
    async with Database(club.database) as other, other.write() as db:
        await NOTE.add(db, club.guild.id, 1)
    await club.advance(seconds=dispatcher.LOOK_SECONDS)
    assert subjects(runs) == [1]


async def test_a_topic_has_one_handler(club):
    listen(club, NOTE)
    with pytest.raises(ValueError, match="two handlers"):
        listen(club, Topic(NOTE.name))


async def test_a_route_has_one_handler(club):
    with pytest.raises(ValueError, match="two routes"):
        club.bot.add_route(replace(club.bot.routes["match.confirm"], access=Access.MANAGER))


async def test_what_fell_due_while_a_laptop_slept_runs_at_the_next_look(club, monkeypatch):
    runs, awake = listen(club, TIMER), discord.utils.utcnow
    await add(club, TIMER, 1, due_at=club.core.now() + 5 * HOUR)
    await club.run_jobs()
    with monkeypatch.context() as patch:
        # The wall clock moves on, and the event loop's timers do not.
        patch.setattr(discord.utils, "utcnow", lambda: awake() + timedelta(days=3))
        await club.advance(seconds=dispatcher.LOOK_SECONDS)
    assert subjects(runs) == [1]


async def test_while_an_outcome_cannot_be_stored_nothing_is_repeated(club, caplog):
    async def post_and_fill_the_disk(bot, guild_id, subject):
        await posting_in(club.channel)(bot, guild_id, subject)
        await bot.core.db._writer.execute("PRAGMA query_only = ON")

    listen(club, NOTE, then=post_and_fill_the_disk)
    await add(club, NOTE, 1)
    for _hour in range(3):
        await club.advance(hours=1)
    await club.core.db._writer.execute("PRAGMA query_only = OFF")
    await club.run_jobs()
    assert (len(requests(club, "POST", "/messages")), await left(club)) == (1, [])
    assert "read-only" in caplog.text
    caplog.clear()


async def test_a_long_rate_limit_is_a_refusal_that_says_how_long():
    async def limited(_route):
        raise discord.RateLimited(600.5)

    http = SimpleNamespace(request=limited)
    faults.refuse_long_waits(http)
    with pytest.raises(discord.HTTPException) as refusal:
        await http.request("any route")
    assert "for the next 11 min" in ENGLISH(faults.explain(refusal.value))
