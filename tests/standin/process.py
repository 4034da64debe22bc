"""`ladderkeep run` as a child process, pointed at a stand-in."""

import asyncio
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.standin import launch
from tests.standin.exchange import PATIENCE_SECONDS


async def until(condition, patience=PATIENCE_SECONDS, interval=0.01):
    async with asyncio.timeout(patience):
        while not (met := condition()):  # noqa: ASYNC110
            await asyncio.sleep(interval)
    return met


class BotProcess:
    """`async with` starts it, waits until every shard has identified, and kills it at the end if it still runs.

    Keywords are its environment. It inherits no setting of the caller's, and runs in the database's folder.
    """

    arguments = ("run",)

    def __init__(self, discord, database, **settings):
        self._discord, self._folder = discord, Path(database).parent
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("LADDERKEEP_")}
        self._environment = inherited | {"DISCORD_TOKEN": discord.token, "LADDERKEEP_DATABASE": str(database)}
        self._environment |= settings

    async def __aenter__(self):
        self._discord.gateway.forget_sessions()
        await self.start()
        try:
            await until(lambda: len(self._discord.gateway.sessions) == self._discord.shards or self._has_ended())
            assert not self._has_ended(), self.log
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_exception):
        await self.kill()

    async def start(self):
        descriptor, name = tempfile.mkstemp(".log", "bot-", self._folder)
        os.close(descriptor)
        self._log = Path(name)
        self._process = await self._spawn()
        self.pid = self._process.pid
        return self

    async def _spawn(self):
        with self._log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", launch.__file__, str(self._discord.port), *self.arguments),
                cwd=self._folder,
                env=self._environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def log(self):
        """Everything it has printed."""
        return self._log.read_text(encoding="utf-8")

    async def logged(self, text):
        await until(lambda: text in self.log or self._has_ended())
        assert text in self.log, self.log

    async def exit_code(self, patience=PATIENCE_SECONDS):
        try:
            return await asyncio.wait_for(self._process.wait(), patience)
        finally:
            await self.kill()

    def terminate(self):
        self._process.send_signal(signal.SIGTERM)

    async def stop(self):
        self.terminate()
        return await self.exit_code()

    async def kill(self):
        """SIGKILL, for it and the workers that it started."""
        if not self._has_ended():
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        await self._process.wait()

    def _has_ended(self):
        return self._process.returncode is not None
