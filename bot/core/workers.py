"""Admits heavy work, and runs it in child processes, where it can hold neither the interpreter nor the bot's memory."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

from bot.core.children import Child, ChildEndedError
from bot.errors import UserError
from bot.i18n import _
from bot.progress import Progress

MAX_RUNNING = 2
MAX_JOBS = 12
MAX_MEMORY_MB = 1536
MAX_HELD_MB = 400
# Together these leave four of the 15 minutes in which Discord lets a command be answered.
MAX_WAIT_SECONDS = 60
MAX_SECONDS = 600
NICENESS = 10

Result = TypeVar("Result")


class Workers:
    """One short-lived process for each job, a few at a time."""

    def __init__(self, max_memory_mb: int = MAX_MEMORY_MB) -> None:
        self._max_memory_mb = max_memory_mb
        self._slots = asyncio.Semaphore(MAX_RUNNING)
        self._jobs = 0
        self._turns: dict[Hashable, asyncio.Task[Any] | None] = {}
        self._held_bytes = 0

    @contextmanager
    def turn(self, owner: Hashable | None, holding: int = 0) -> Iterator[None]:
        """Take this before any heavy work: an owner, such as a user id, can have one request worked on at a time.

        The task that has the turn may take it again. `holding` is the bytes that it keeps in the bot's own memory.
        """
        task = asyncio.current_task()
        if self._turns.get(owner, task) is not task:
            raise UserError(_("Your last request is still being worked on. Try again when it has finished."))
        if self._held_bytes + holding > MAX_HELD_MB << 20:
            raise _busy()
        outermost = owner is not None and owner not in self._turns
        if outermost:
            self._turns[owner] = task
        self._held_bytes += holding
        try:
            yield
        finally:
            self._held_bytes -= holding
            if outermost:
                del self._turns[owner]

    async def run(
        self,
        function: Callable[..., Result],
        *args: object,
        progress: Progress | None = None,
        owner: Hashable | None = None,
        memory_mb: int | None = None,
    ) -> Result:
        """Call a module-level function, in the `owner`'s turn, and under a lower cap if `memory_mb` is given.

        With `progress`, it is also given `progress=report(done, total)`.
        """
        cap = memory_mb or self._max_memory_mb
        try:
            with self.turn(owner):
                async with self._slot(), asyncio.timeout(MAX_SECONDS):
                    return await _in_child(function, args, progress, cap)
        except TimeoutError:
            raise UserError(_("That took too long and was stopped. Try a smaller part of it.")) from None
        except (MemoryError, ChildEndedError):
            # Native code aborts instead of raising when it meets the memory cap.
            raise UserError(
                _("That needs more than {limit} MB of memory. Try a smaller part of it.", limit=cap)
            ) from None

    @asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        if self._jobs >= MAX_JOBS:
            raise _busy()
        self._jobs += 1
        try:
            try:
                async with asyncio.timeout(MAX_WAIT_SECONDS):
                    await self._slots.acquire()
            except TimeoutError:
                raise _busy() from None
            try:
                yield
            finally:
                self._slots.release()
        finally:
            self._jobs -= 1


async def _in_child(
    function: Callable[..., Result], args: tuple[object, ...], progress: Progress | None, memory_mb: int
) -> Result:
    child = Child(NICENESS, memory_mb)
    on_loop = asyncio.get_running_loop().call_soon_threadsafe

    def report(done: int, total: int) -> None:
        assert progress
        on_loop(progress, done, total)

    try:
        return await asyncio.to_thread(child.call, function, *args, progress=report if progress else None)
    finally:
        await asyncio.to_thread(child.close)


def _busy() -> UserError:
    return UserError(_("The bot is busy with other large jobs. Try again in a minute."))
