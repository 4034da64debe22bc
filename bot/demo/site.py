"""The demo club's web site."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from bot.app.config import Settings
from bot.core import people
from bot.core.context import Core, system_clock
from bot.demo.stage import Stage
from bot.features import privacy
from bot.features.web import sites
from bot.web import server
from storage.engine.database import Database

ADDRESS = "riverside"
UNNAMED = "Wren"


async def seed(history: Callable[[Stage], Awaitable[None]], stage: Stage) -> None:
    """Published first, so that the boards have their links. All but one of the players agree to be named."""
    await sites.publish(stage.core, stage.actor(), ADDRESS, title=stage.guild.name)
    await history(stage)
    for name, member in stage.members.items():
        if name != UNNAMED and await people.by_discord_id(stage.core, stage.guild.id, member.id):
            await privacy.set_named(stage.core, stage.guild.id, stage.person(name), True)


@contextmanager
def serving(core: Core, listener: socket.socket) -> Iterator[None]:
    """On a thread, since the simulation's event loop does not keep real time."""
    ending = Event()

    async def serve() -> None:
        stop = asyncio.Event()
        waiting = asyncio.create_task(asyncio.to_thread(ending.wait))
        waiting.add_done_callback(lambda _task: stop.set())
        async with Database(core.db.path) as database:
            own = Core(database, system_clock, public_url=core.public_url)
            await server.serve(own, listener, Settings.model_construct(), stop, lambda: None)

    with ThreadPoolExecutor(1) as thread:
        served = thread.submit(asyncio.run, serve())
        try:
            yield
        finally:
            ending.set()
    served.result()
