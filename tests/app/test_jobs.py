"""The host's laptop sleeps: the wall clock moves on, and the event loop's timers do not."""

import asyncio

import discord

from bot.chat import jobs
from tests.standin.process import until


async def test_looking_at_the_clock_runs_a_job_only_once_it_is_due(core, monkeypatch):
    monkeypatch.setattr(jobs, "CLOCK_CHECK_SECONDS", 0)
    runs = []

    async def daily():
        runs.append(core.now())
        return core.now() + 86400

    async with discord.Client(intents=discord.Intents.none()) as bot:
        bot.core = core
        scheduled = jobs.Jobs(bot)
        scheduled.add(daily, after_commit=1)
        scheduled.add(scheduled.watch_clock, after_commit=None)
        scheduled.start()
        for _look in range(100):
            await asyncio.sleep(0)
        assert len(runs) == 1
        core.clock.advance(days=3)
        await until(lambda: len(runs) > 1)
        await scheduled.stop()
    assert runs == [runs[0], runs[0] + 3 * 86400]
