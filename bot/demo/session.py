"""Starts the real bot on a simulated server, with a database of its own that is thrown away afterwards."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import create_bot
from bot.demo.stage import Stage
from bot.runner import stop_signal
from bot.services.core import system_clock

SETTLE_SECONDS = 120
TICK_SECONDS = 1
# Seeding happens this long ago, so that the jobs it wakes are done before the page opens: a refresh
# while the page is loading makes it drop its request to fit the window.
HEAD_START_SECONDS = 60

Seed = Callable[[Stage], Awaitable[None]]


@asynccontextmanager
async def open_stage(seed: Seed) -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="ladderkeep-demo-") as folder:
        bot = create_bot(Path(folder) / "demo.db")
        async with simcord.run(bot, settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
            try:
                _catch_up(env, short_by=HEAD_START_SECONDS)
                stage = Stage.build(env)
                await env.settle()
                await seed(stage)
                _catch_up(env)
                await env.settle()
                yield stage
            finally:
                await bot.close()


async def serve(seed: Seed, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Serve the page on loopback until the process is told to stop."""
    async with open_stage(seed) as stage:
        viewers = list(stage.members.values())
        async with stage.env.preview(stage.channel, viewers=viewers, layout="channel", port=port) as preview:
            stop = stop_signal()
            on_ready(preview.url)
            while not stop.is_set():
                await asyncio.sleep(TICK_SECONDS)
                # simcord runs one operation at a time, and the visitor's comes first.
                with suppress(simcord.SetupError):
                    await _tick(stage, preview)


async def _tick(stage: Stage, preview: "simcord.Preview") -> None:
    """Keep the simulated clock moving, and show what the bot did by itself."""
    requests = len(stage.env.http_requests)
    await stage.env.settle()
    _catch_up(stage.env)
    # The page drops a click made between a refresh and its next poll, so refresh only for what it can show.
    if any("/messages" in request.path for request in stage.env.http_requests[requests:]):
        await preview.refresh()


def _catch_up(env: simcord.Env, short_by: float = 0) -> None:
    env.backend.advance_clock(max(0.0, (system_clock() - env.now()).total_seconds() - short_by))
