"""Hands the outbox's rows to their handlers. Servers take turns, several at once, and each does one thing at a time."""

import asyncio
import logging
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import ceil, inf
from operator import itemgetter

import discord

from bot.app.downtime import Downtime
from bot.chat import faults, refused, warnings
from bot.chat.client import ChatClient
from bot.chat.deliveries import DELIVERY, Delivery
from bot.core.outbox import NO_SERVER, SOON
from storage import outbox
from storage.engine.database import Writer
from storage.engine.errors import StorageError
from storage.outbox import Entry, Key, Outcome
from storage.web import keys

SERVERS_AT_ONCE = 16
ROWS_PER_TURN = 10
# A turn takes no further row after this long, since one request can sleep through a rate limit or an outage.
TURN_SECONDS = 2
# How often to look for another process's writes, and at the wall clock: timers stand still while a laptop sleeps.
LOOK_SECONDS = 10
# The same where a game server may write through the API, since its players are waiting for their card.
KEEN_LOOK_SECONDS = 2
FIRST_RETRY_SECONDS = 15
LONGEST_RETRY_SECONDS = 5 * 60
_WAKE = "outbox_wake"

Lane = tuple[int, str]
"""A server, and a topic."""

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, bot: ChatClient) -> None:
        self._bot, self._db, self._deliveries = bot, bot.core.db, bot.outbox
        self._due: dict[Lane, float] = {}
        self._lines: dict[bool, list[tuple[float, Lane]]] = {False: [], True: []}
        """The same in order, by whether they are background work, so that a turn's start looks only at the first."""
        self._next = inf
        """No turn can start before this."""
        self._noticed: list[tuple[Lane, int, int]] = []
        self._turns: dict[int, asyncio.Task[None]] = {}
        self._running: asyncio.Task[None] | None = None
        self._data_version: int | None = None
        self._settled_in: Writer | None = None
        self._looked_at = -inf
        self._look_seconds = LOOK_SECONDS
        self.downtime = Downtime(bot.core)
        self._db.on_queued = self._notice

    def start(self) -> None:
        self._running = self._running or asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._running is None:
            return
        tasks, self._running = [self._running, *self._turns.values()], None
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.downtime.note_stop()
        with _logging_faults():
            await self._store_outcomes()

    async def _run(self) -> None:
        # Not `while True`: Python 3.11's wait_for swallows a cancellation that arrives together with the event.
        while self._running:
            if abs(self._now() - self._looked_at) >= self._look_seconds:
                # A server that was out of reach may be back.
                self._looked_at = self._next = self._now()
                with _logging_faults():
                    await self._look()
            while self._noticed:
                lane, due_at, gather_seconds = self._noticed.pop()
                self._plan(lane, self._now() + gather_seconds if due_at == SOON else due_at)
            if self._next <= self._now():
                self._next = self._start_turns()
            until = min(self._next, self._looked_at + self._look_seconds)
            with suppress(TimeoutError):
                await self._bot.wait_for(_WAKE, timeout=min(max(0.0, until - self._now()), LOOK_SECONDS))

    async def _look(self) -> None:
        # First, so that no deadline passes that the players had no chance to meet.
        await self.downtime.look()
        version = await self._db.data_version()
        if self._data_version is None:
            async with self._db.write() as db:
                for each in self._deliveries.topics.values():
                    if each.at_start:
                        await each.topic.cancel(db, NO_SERVER, 0)
                        await each.topic.add(db, NO_SERVER, 0)
        if version != self._data_version:
            for lane, moment in (await outbox.next_moments(self._db.quick)).items():
                # A burst of writes is still one update, however often they are looked for.
                known = self._deliveries.topics.get(lane[1])
                wait = known.topic.gather_seconds - self._look_seconds if known and moment == SOON else 0
                self._plan(lane, self._now() + wait if wait > 0 else moment)
            self._look_seconds = KEEN_LOOK_SECONDS if await keys.any_exist(self._db.quick) else LOOK_SECONDS
            self._data_version = version
        await self._store_outcomes()

    def _notice(self, entries: Sequence[Entry]) -> None:
        """Rows that this process has just committed. What one handler leaves for another is no burst."""
        self._deliveries.note_added(entries)
        delivery = DELIVERY.get()
        for entry in entries:
            if each := self._deliveries.topics.get(entry.key.topic):
                is_passed_on = delivery is not None and delivery.entry.key.topic != entry.key.topic
                self._noticed.append((entry.key[:2], entry.due_at, 0 if is_passed_on else each.topic.gather_seconds))
        self._bot.dispatch(_WAKE)

    def _plan(self, lane: Lane, moment: float) -> None:
        known, planned = self._deliveries.topics.get(lane[1]), self._due.get(lane, inf)
        if known and moment < planned:
            line = self._lines[known.topic.background]
            if planned < inf:
                del line[bisect_left(line, (planned, lane))]
            insort(line, (moment, lane))
            self._due[lane], self._next = moment, min(moment, self._next)

    def _start_turns(self) -> float:
        """Those that have waited longest go first. Returns when the next falls due."""
        now, soonest = self._now(), inf
        for is_background, line in self._lines.items():
            room = SERVERS_AT_ONCE // 2 if is_background else SERVERS_AT_ONCE
            place, ready = 0, bisect_right(line, now, key=itemgetter(0))
            if ready < len(line):
                soonest = min(soonest, line[ready][0])
            while place < ready and len(self._turns) < room:
                lane = line[place][1]
                if lane[0] in self._turns or not self._can_serve(lane):
                    place += 1
                    continue
                del line[place], self._due[lane]
                ready -= 1
                self._turns[lane[0]] = asyncio.create_task(self._take_turn(lane))
        return soonest

    def _can_serve(self, lane: Lane) -> bool:
        guild = self._bot.joined(lane[0])
        return not self._deliveries.topics[lane[1]].topic.needs_discord or not (guild is None or guild.unavailable)

    async def _take_turn(self, lane: Lane) -> None:
        again: float = self._now() + LONGEST_RETRY_SECONDS
        try:
            with _logging_faults():
                again = await self._serve(lane)
            self._plan(lane, again)
        finally:
            del self._turns[lane[0]]
            self._next = -inf
            self._bot.dispatch(_WAKE)

    async def _serve(self, lane: Lane) -> float:
        """Returns when the rows that it left are due. Those that it handled are planned as their outcome is stored."""
        await self._store_outcomes()
        topic, now = self._deliveries.topics[lane[1]].topic, self._bot.core.now()
        # One more is read than can be handled, which shows whether any are left.
        rows = await outbox.first(self._db.quick, *lane, now, ROWS_PER_TURN + 1, newest_first=topic.background)
        rows_left, ends_at, again = 1 if topic.background else ROWS_PER_TURN, self._now() + TURN_SECONDS, inf
        for key, due_at in rows.items():
            if due_at > now or not rows_left or self._now() > ends_at or not self._can_serve(lane):
                return min(again, max(due_at, self._now()))
            if (lock := self._deliveries.lock(key)).locked():
                again = self._now() + 1
                continue
            rows_left -= 1
            async with lock:
                outcome = await self._deliver(key)
            if topic.background and outcome and outcome.attempts:
                # Thousands may wait behind it, and Discord bans an address that is refused too often.
                return self._now() + FIRST_RETRY_SECONDS
        return min(again, self._now() + 1) if len(rows) > ROWS_PER_TURN else again

    async def _deliver(self, key: Key) -> Outcome | None:
        # An interaction may have dealt with it since the turn began.
        await self._store_outcomes()
        entry = await outbox.get(self._db.quick, key)
        if entry and entry.due_at <= self._now():
            outcome = self._deliveries.outcomes[key] = await self._handle(Delivery(entry))
            await self._store_outcomes()
            return outcome
        if entry:
            self._plan(key[:2], entry.due_at)
        return None

    async def _handle(self, delivery: Delivery) -> Outcome:
        """The one place where handlers' errors are sorted."""
        entry = delivery.entry
        guild_id, topic, subject = entry.key
        running = DELIVERY.set(delivery)
        try:
            again_at = await self._deliveries.topics[topic].handler(self._bot, guild_id, subject)
        except Exception as error:
            if faults.will_pass(error):
                log.warning("Server %d: %s will be tried again. %s", guild_id, topic, error)
            elif isinstance(error, discord.HTTPException):
                log.warning("Server %d: Discord refused %s for good. %s", guild_id, topic, error)
                if isinstance(error, discord.Forbidden):
                    await refused.set_aside(self._bot, delivery)
                await warnings.tell_of_refusal(self._bot, delivery, error)
                return Outcome(entry.stamp, None)
            else:
                _log_fault(error, f"Server {guild_id}: {topic} failed")
            pause = min(FIRST_RETRY_SECONDS << min(entry.attempts, 16), LONGEST_RETRY_SECONDS)
            wait = max(pause, getattr(error, "retry_after", 0))
            return Outcome(entry.stamp, ceil(self._now() + wait), entry.attempts + 1)
        finally:
            DELIVERY.reset(running)
        return Outcome(entry.stamp, again_at)

    async def _store_outcomes(self) -> None:
        """While this fails no handler runs, so a full disk cannot make the bot repeat itself."""
        waiting = self._deliveries.outcomes
        if not waiting:
            return
        stored: list[tuple[Key, Outcome, int | None]] = []

        async def write(db: Writer) -> None:
            # Several turns can share a transaction, and the first of them stores all.
            is_first, self._settled_in = db is not self._settled_in, db
            outcomes = [*waiting.items()] if is_first else []
            stored[:] = [(key, outcome, await outbox.settle(db, key, outcome)) for key, outcome in outcomes]

        await self._db.note(write)
        for key, outcome, due_at in stored:
            if waiting.get(key) is outcome:
                del waiting[key]
            if due_at is not None:
                # The pause keeps a row that is still due from spinning.
                pause = self._deliveries.topics[key.topic].topic.gather_seconds if due_at == SOON else 0
                self._plan(key[:2], max(due_at, self._bot.core.now() + max(pause, 1)))

    def _now(self) -> float:
        return self._bot.core.clock().timestamp()


@contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log_fault(error, "The outbox failed")


def _log_fault(error: Exception, summary: str) -> None:
    if isinstance(error, StorageError):
        log.error("%s", error)
    else:
        log.error("%s", summary, exc_info=error)
