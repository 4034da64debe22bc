"""The demo's web site."""

import asyncio
from functools import partial

import httpx

from bot.demo import session, site
from bot.web import server
from tests.support.matches import beats, record


async def history(stage):
    await record(stage.core, stage.actor(), [beats(stage.person("Otter"), stage.person("Wren"))])


async def test_it_names_everyone_but_wren_until_wren_agrees():
    with server.listen("127.0.0.1", 0) as listener:
        url = server.url_of(listener)
        async with session.open_stage(partial(site.seed, history), url) as stage:
            with site.serving(stage.core, listener), httpx.Client(trust_env=False, timeout=60) as client:
                before = (await asyncio.to_thread(client.get, f"{url}/s/riverside/ladders/1")).text
                await stage.run("Wren", "privacy web")
                after = (await asyncio.to_thread(client.get, f"{url}/s/riverside/ladders/1")).text
    assert ("Otter" in before, "Wren" in before, "Wren" in after) == (True, False, True)
