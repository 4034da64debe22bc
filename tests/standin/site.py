"""`ladderkeep web` as a child process, on a free loopback port."""

import re

import httpx

from tests.standin.exchange import PATIENCE_SECONDS
from tests.standin.process import BotProcess


class SiteProcess(BotProcess):
    """`async with` gives it a `url`, and a `client` for that. Like the bot, it can reach nothing but the stand-in."""

    arguments = ("web", "--port", "0")

    async def __aenter__(self):
        await self.start()
        try:
            await self.logged("Serving on")
        except BaseException:
            await self.kill()
            raise
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.log)[0]
        self.client = httpx.AsyncClient(base_url=self.url, trust_env=False, timeout=PATIENCE_SECONDS)
        return self

    async def __aexit__(self, *_exception):
        await self.client.aclose()
        await self.kill()
