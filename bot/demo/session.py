"""Starts the real bot on a simulated server, with a database of its own that is thrown away afterwards."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app.client import create_bot
from bot.app.signals import stop_signal
from bot.core.context import system_clock
from bot.demo import site
from bot.demo.page import open_page
from bot.demo.regulars import Regulars
from bot.demo.stage import Stage
from bot.web import server

SETTLE_SECONDS = 120
TICK_SECONDS = 1
# Seeding happens this long ago, so that the updates that it queues are made before the page opens.
HEAD_START_SECONDS = 60

Seed = Callable[[Stage], Awaitable[None]]


@asynccontextmanager
async def open_stage(seed: Seed, public_url: str | None = None) -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="ladderkeep-demo-") as folder:
        bot = create_bot(Path(folder) / "demo.db")
        bot.core = replace(bot.core, public_url=public_url)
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


async def serve(seed: Seed, port: int | None, on_ready: Callable[[str, str], None]) -> None:
    """Serve the page and the club's web site on loopback, until the process is told to stop."""
    with server.listen("127.0.0.1", 0) as listener:
        url = server.url_of(listener)
        async with open_stage(partial(site.seed, seed), url) as stage, open_page(stage, port) as page:
            with site.serving(stage.core, listener):
                stop, regulars = stop_signal(), Regulars(stage)
                on_ready(page.url, f"{url}/s/{site.ADDRESS}")
                while not stop.is_set():
                    async with page.between_actions():
                        _catch_up(stage.env)
                        await regulars.take_a_turn(page.played)
                    await asyncio.sleep(TICK_SECONDS)


def _catch_up(env: simcord.Env, short_by: float = 0) -> None:
    env.backend.advance_clock(max(0.0, (system_clock() - env.now()).total_seconds() - short_by))
