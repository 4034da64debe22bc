"""Draws pictures on one thread, away from the event loop, and remembers the results."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import methodcaller

from cachetools import LRUCache

from bot.drawing.picture import Picture
from bot.errors import UserError
from bot.i18n import _

CACHE_BYTES = 16 << 20
# Holds the pictures of a large burst, and drains in seconds.
MAX_WAITING = 256


class RendererBusyError(UserError):
    def __init__(self) -> None:
        super().__init__(_("Too many images are being drawn right now. Try again in a few seconds."))


class Renderer:
    def __init__(
        self,
        draw: Callable[[Picture], bytes] | None = None,
        cache_bytes: int = CACHE_BYTES,
        max_waiting: int = MAX_WAITING,
    ) -> None:
        """The thread draws each picture itself, unless `draw` hands it on, as to a child process."""
        self._draw = draw or methodcaller("draw")
        # One thread, because matplotlib's fonts are not thread-safe.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="render")
        self._drawn: LRUCache[Picture, bytes] = LRUCache(cache_bytes, len)
        self._waiting: dict[Picture, asyncio.Future[bytes]] = {}
        self._max_waiting = max_waiting

    async def render(self, picture: Picture) -> bytes:
        """The picture's PNG. Raises `RendererBusyError` when the queue is full."""
        if (png := self._drawn.get(picture)) is not None:
            return png
        # A job can be done before its callback has run, and its failure is not the next caller's.
        if (job := self._waiting.get(picture)) is None or job.done():
            if len(self._waiting) >= self._max_waiting:
                raise RendererBusyError
            job = self._waiting[picture] = asyncio.get_running_loop().run_in_executor(self._thread, self._draw, picture)
            job.add_done_callback(partial(self._finish, picture))
        # One caller giving up must not cancel the drawing that others wait for.
        return await asyncio.shield(job)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _finish(self, picture: Picture, job: asyncio.Future[bytes]) -> None:
        if self._waiting.get(picture) is job:
            del self._waiting[picture]
        if not job.cancelled() and job.exception() is None and len(job.result()) <= self._drawn.maxsize:
            self._drawn[picture] = job.result()
