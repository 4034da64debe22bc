"""Runs heavy work in child processes, where it can hold neither the interpreter lock nor the bot's memory."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from bot.errors import UserError
from bot.i18n import _

MAX_RUNNING = 2
MAX_JOBS = 12
MAX_MEMORY_MB = 1536
MAX_SECONDS = 600
PROGRESS_INTERVAL = 0.2

Result = TypeVar("Result")
OnProgress = Callable[[int, int], Awaitable[None] | None]


class Workers:
    """One short-lived process for each job, a few at a time."""

    def __init__(self, max_memory_mb: int = MAX_MEMORY_MB) -> None:
        self._max_memory_mb = max_memory_mb
        self._slots = asyncio.Semaphore(MAX_RUNNING)
        self._owners: set[Hashable] = set()

    async def run(
        self,
        function: Callable[..., Result],
        *args: object,
        progress: OnProgress | None = None,
        owner: Hashable | None = None,
    ) -> Result:
        """Call a module-level function. With `progress`, it is also given `progress=report(done, total)`.

        An `owner`, such as a user id, can have one job at a time.
        """
        owner = object() if owner is None else owner
        if owner in self._owners:
            raise UserError(_("Your last request is still being worked on. Try again when it has finished."))
        if len(self._owners) >= MAX_JOBS:
            raise UserError(_("The bot is busy with other large jobs. Try again in a minute."))
        self._owners.add(owner)
        try:
            async with self._slots, asyncio.timeout(MAX_SECONDS):
                return cast("Result", await self._in_child(function, args, progress))
        except TimeoutError:
            raise UserError(_("That took too long and was stopped. Try a smaller part of it.")) from None
        except MemoryError:
            raise UserError(
                _("That needs more than {limit} MB of memory. Try a smaller part of it.", limit=self._max_memory_mb)
            ) from None
        finally:
            self._owners.discard(owner)

    async def _in_child(
        self, function: Callable[..., Any], args: tuple[object, ...], progress: OnProgress | None
    ) -> Any:
        # Forking would copy locks that the database and render threads hold.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        child = context.Process(target=_work, args=(theirs, self._max_memory_mb), daemon=True)
        child.start()
        theirs.close()
        try:
            await asyncio.to_thread(ours.send, (function, args, progress is not None))
            while True:
                kind, value = await asyncio.to_thread(ours.recv)
                if kind == "result":
                    return value
                if kind == "error":
                    raise value
                if progress and (shown := progress(*value)):
                    await shown
        except (EOFError, ConnectionError):
            # Native code aborts instead of raising when it meets the memory cap.
            raise MemoryError from None
        finally:
            child.kill()
            await asyncio.to_thread(child.join)


def _work(parent: Connection, max_memory_mb: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform == "linux":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_DATA, (max_memory_mb << 20, max_memory_mb << 20))

    last_report = 0.0

    def report(done: int, total: int) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= PROGRESS_INTERVAL:
            last_report = time.monotonic()
            parent.send(("progress", (done, total)))

    try:
        function, args, reports = parent.recv()
        parent.send(("result", function(*args, progress=report) if reports else function(*args)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        with suppress(ConnectionError):
            parent.send(("error", error))
