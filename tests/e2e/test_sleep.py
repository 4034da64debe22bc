"""The host's laptop sleeps: the wall clock moves on, and the event loop's timers do not."""

from datetime import timedelta

from bot.jobs import CLOCK_CHECK_SECONDS
from storage.database import Reader


async def test_looking_at_the_clock_runs_what_is_due_and_otherwise_asks_the_database_nothing(club, monkeypatch):
    runs, queries, clock, ask = [], [], club.core.clock, Reader.all

    async def daily():
        runs.append(club.core.now())
        return club.core.now() + 86400

    await club.run_jobs()
    club.bot.jobs.add(daily, after_commit=None)
    club.bot.jobs.add(club.bot.jobs.watch_clock, after_commit=None)
    club.bot.dispatch("ready")
    await club.run_jobs()

    monkeypatch.setattr(Reader, "all", lambda self, *query: queries.append(query) or ask(self, *query))
    for _each in range(3):
        await club.advance(seconds=CLOCK_CHECK_SECONDS)
    assert (len(runs), queries) == (1, [])

    object.__setattr__(club.core, "clock", lambda: clock() + timedelta(days=3))
    await club.advance(seconds=60)
    assert len(runs) == 2
