"""Notices when players could not reach the bot, and gives their reports that time back."""

import os
import time
from contextlib import suppress

from bot.core.context import Core
from bot.features.matches import deadlines
from bot.features.queue import no_shows
from storage.engine import files

# A shorter break, such as an upgrade, moves no deadline.
SHORTEST_SECONDS = 5 * 60
# How often the bot notes that it is running. After a kill, deadlines gain up to this much more than was lost.
NOTE_SECONDS = 2 * 60
# A longer pause between two looks means that the host slept.
STALL_SECONDS = 60


def host_clock() -> float:
    """Not the bot's clock, which the demo moves on without any time being lost."""
    return time.time()


class Downtime:
    """The bot is down while it is stopped, while its host sleeps, and while a shard is cut off from Discord."""

    def __init__(self, core: Core) -> None:
        self.cut_off: set[int] = set()
        """The shards that are."""
        self._core = core
        self._file = files.beside(core.db.path.resolve(), files.RUNNING)
        self._looked_at: float | None = None
        self._noted_at = self._running_at = 0
        self._lost = 0.0

    async def look(self) -> None:
        """Every few seconds, and before any timer runs."""
        now, host_now = self._core.now(), host_clock()
        if self._looked_at is None:
            lost = float(now - (self._last_note() or now))
        elif self.cut_off or host_now - self._looked_at > STALL_SECONDS:
            lost = self._lost + host_now - self._looked_at
        else:
            lost = 0
        if lost or self._looked_at is None:
            await no_shows.excuse_open_checks(self._core)
        is_long = lost >= SHORTEST_SECONDS
        if is_long:
            async with self._core.db.write() as db:
                await deadlines.extend(db, now - int(lost), now)
        self._looked_at, self._lost = host_now, lost if self.cut_off and not is_long else 0
        self._running_at = now - int(self._lost)
        if is_long or abs(self._running_at - self._noted_at) >= NOTE_SECONDS:
            self._note()

    def note_stop(self) -> None:
        if self._running_at:
            self._note()

    def _note(self) -> None:
        """As the date of an empty file, so that an idle bot leaves its database alone."""
        files.create_private(self._file)
        with suppress(OSError):
            os.utime(self._file, (self._running_at, self._running_at))
        self._noted_at = self._running_at

    def _last_note(self) -> int | None:
        return int(self._file.stat().st_mtime) if self._file.exists() else None
