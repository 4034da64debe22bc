"""A bot process that starts quickly, for runs that need hundreds: it is forked with its libraries already imported."""

import asyncio
import multiprocessing
import os
import sys
from types import ModuleType

from tests.standin import launch
from tests.standin.process import BotProcess, until

_PRELOADED = [
    "bot.app.runner",
    "bot.cli",
    "cogs.imports.commands",
    "cogs.leagues",
    "cogs.poker",
    "cogs.referee",
    "cogs.wheels",
]


class ForkedBot(BotProcess):
    async def _spawn(self):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([*_PRELOADED, __name__])
        child = context.Process(target=_run, args=(self._discord.port, self._folder, self._environment, self._log))
        await asyncio.to_thread(child.start)
        await until(lambda: child.exitcode is not None or os.getpgid(child.pid) == child.pid)
        return _Child(child)


class _Child:
    """The part of asyncio's `Process` that is needed to kill one."""

    def __init__(self, process):
        self._process, self.pid = process, process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode


def _run(port, folder, environment, log):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream)
    # Otherwise each of the bot's workers would import the harness.
    sys.modules["__main__"] = ModuleType("__main__")
    launch.main(port, ["run"])
