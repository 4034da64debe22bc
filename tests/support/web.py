"""The site and its API in this process, on the database of a `core` or a `club`."""

import asyncio
import socket
from contextlib import asynccontextmanager

import httpx
import uvicorn

from bot.core import people
from bot.core.context import Actor
from bot.drawing.renderer import Renderer
from bot.features.web import sites
from bot.web.app import create_app
from bot.web.backend import open_backend
from storage.web import sites as stored_sites

PUBLIC_URL = "https://ladder.example"


async def publish(core, guild_id, address="club", title="Club", **options):
    return await sites.publish(core, Actor.operator(guild_id), address, title=title, **options)


async def agree(core, guild_id, *persons):
    """These members agree to be named."""
    async with core.db.write() as db:
        for person in persons:
            await stored_sites.agree(db, (await people.enrol(db, guild_id, person)).id, core.now())


@asynccontextmanager
async def open_app(core, public_url=PUBLIC_URL, rate=1_000_000):
    renderer = Renderer()
    try:
        async with open_backend(core, renderer, public_url) as backend:
            yield create_app(backend, rate)
    finally:
        renderer.close()


@asynccontextmanager
async def open_web(core, **options):
    """An httpx client. An error in the application is raised in the test."""
    async with (
        open_app(core, **options) as app,
        httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=PUBLIC_URL) as client,
    ):
        yield client


@asynccontextmanager
async def serving(core, **options):
    """On a free loopback port, for a browser. Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with open_app(core, url, **options) as app:
            server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None))
            task = asyncio.create_task(server.serve([listener]))
            try:
                yield url
            finally:
                server.should_exit = True
                await task
