"""What holds for every command: syncing, the error boundary and the cooldown."""

import asyncio

import discord

from bot.chat import access
from bot.features.ladders import ladders
from tests.support.matches import beats, ratings, record


def syncs(club):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in club.env.http_requests)


async def test_no_privileged_intent_is_asked_for(club):
    assert club.bot.intents == discord.Intents(guilds=True, voice_states=True)


async def test_commands_are_synced_only_when_they_changed(club):
    await club.restart()
    assert syncs(club) == 1
    club.bot.tree.get_command("help").description = "Another description."
    await club.bot.tree.sync_if_changed()
    assert syncs(club) == 2


async def test_a_bug_is_logged_and_the_user_is_told_in_private(club, monkeypatch, caplog):
    monkeypatch.setattr(ladders, "overview", lambda *_arguments: 1 / 0)
    assert "went wrong on my side" in (await club.run(club.mod, "ladder list")).refusal
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_flood_from_one_user_is_refused_for_a_while(club, monkeypatch):
    monkeypatch.setattr(access, "BURST_PER_USER", 3)
    monkeypatch.setattr(club.bot, "_cooldowns", access.Cooldowns())
    answers = [await club.run(club.otter, "help") for _each in range(4)]
    assert ["a lot of requests" in answer.text for answer in answers] == [False, False, False, True]
    assert "Your first result" in (await club.run(club.marten, "help")).text
    await club.advance(seconds=1)
    assert "Your first result" in (await club.run(club.otter, "help")).text


async def test_too_much_work_in_hand_is_refused_until_some_is_done(club, monkeypatch):
    monkeypatch.setattr("bot.chat.client.MAX_IN_FLIGHT", 1)
    finished = asyncio.Event()

    async def slow_request():
        club.bot.admit(user_id=1)
        await finished.wait()

    in_hand = asyncio.create_task(slow_request())
    assert "very busy" in (await club.run(club.otter, "help")).refusal
    finished.set()
    await in_hand
    assert "Your first result" in (await club.run(club.otter, "help")).text


async def test_the_bot_stops_even_as_a_write_wakes_its_jobs(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    await asyncio.wait_for(club.restart(), timeout=60)
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}
