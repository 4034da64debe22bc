"""Background work that sleeps until it is due, or until something is written. An idle bot makes no query."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from math import inf
from typing import TYPE_CHECKING

from storage.engine.errors import StorageError

if TYPE_CHECKING:
    from bot.chat.client import ChatClient

RETRY_SECONDS = 60
CLOCK_CHECK_SECONDS = 30
# It carries the wall clock's time, or None for a commit.
_WAKE = "jobs_wake"

Work = Callable[[], Awaitable[float | None]]

log = logging.getLogger(__name__)


class Jobs:
    def __init__(self, bot: "ChatClient") -> None:
        self._bot = bot
        self._waiting: list[tuple[Work, float]] = []
        self._running: list[asyncio.Task[None]] = []
        self._commits = 0

    def add(self, work: Work, *, after_commit: float | None) -> None:
        """Run `work` at start-up, and then at whatever moment it returns; None means that nothing is due.

        With `after_commit`, it also runs that many seconds after a write, so that a burst of writes is one run.
        """
        self._waiting.append((work, inf if after_commit is None else after_commit))

    def start(self) -> None:
        while self._waiting:
            self._running.append(asyncio.create_task(self._keep_running(*self._waiting.pop(0))))

    async def stop(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def notice_commit(self) -> None:
        self._commits += 1
        self._bot.dispatch(_WAKE, None)

    async def watch_clock(self) -> None:
        """Timers stand still while a laptop sleeps. This wakes only the jobs that are due by the wall clock."""
        while True:
            await asyncio.sleep(CLOCK_CHECK_SECONDS)
            self._bot.dispatch(_WAKE, self._now())

    async def _keep_running(self, work: Work, after_commit: float) -> None:
        while True:
            commits = self._commits
            due = await self._run(work)
            if self._commits != commits or await self._sleep(due, wake_on_commit=True):
                await self._sleep(min(due, self._now() + after_commit), wake_on_commit=False)

    async def _run(self, work: Work) -> float:
        try:
            due = await work()
        except StorageError as error:
            log.error("%s", error)
        except Exception:
            log.exception("A background job failed")
        else:
            return inf if due is None else due
        return self._now() + RETRY_SECONDS

    async def _sleep(self, until: float, *, wake_on_commit: bool) -> bool:
        """Returns whether a commit cut it short."""
        seconds = None if until == inf else max(0.0, until - self._now())
        try:
            woken_at = await self._bot.wait_for(
                _WAKE, check=lambda now: wake_on_commit if now is None else now >= until, timeout=seconds
            )
        except TimeoutError:
            return False
        # Python 3.11's wait_for swallows a cancellation that arrives together with the event.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        return woken_at is None

    def _now(self) -> float:
        return self._bot.core.clock().timestamp()
