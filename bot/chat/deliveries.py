"""The handlers of the outbox's topics, and the right to handle one subject.

A handler is `async handler(bot, guild_id, subject)`. It reads the present state and makes Discord agree with it, so
running twice, early, or for something that is gone is harmless. It returns the moment at which to run again, or None,
and never adds its own row. It makes new messages with `posting.post_once`. It lets errors escape:

- what may pass (see `faults.will_pass`) is tried again with back-off, and so is a bug, which is logged;
- any other refusal drops the row, and the moderators are told once if they can do something about it.
  A topic that `resumes` gets its row back when the bot's permissions there change (see `refused`).
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from bot.core.changes import Planner
from bot.core.outbox import About, Topic
from bot.i18n import Text
from storage.outbox import Entry, Key, Outcome

if TYPE_CHECKING:
    from bot.chat.client import ChatClient

Handler = Callable[["ChatClient", int, About], Awaitable[int | None]]


class Registration(NamedTuple):
    topic: Topic[Any]
    handler: Handler[Any]
    at_start: bool
    warning: Callable[[Any, int], Text] | None
    resumes: bool


@dataclass(slots=True)
class Delivery:
    """One run of a handler."""

    entry: Entry
    channel_id: int | None = None
    """The last that it addressed."""


DELIVERY: ContextVar[Delivery | None] = ContextVar("delivery", default=None)


class Hold(NamedTuple):
    done: Callable[[], None]
    """The row that this task added needs no handler."""


class Deliveries:
    def __init__(self) -> None:
        self.topics: dict[str, Registration] = {}
        self.planners: list[Planner] = []
        self.outcomes: dict[Key, Outcome] = {}
        """Those that the dispatcher has yet to store."""
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._stamps: WeakKeyDictionary[asyncio.Task[Any], dict[Key, int]] = WeakKeyDictionary()

    def register(
        self,
        topic: Topic[About],
        handler: Handler[About],
        *,
        at_start: bool = False,
        warning: Callable[[About, int], Text] | None = None,
        resumes: bool = False,
    ) -> None:
        """With `at_start`, subject 0 of `NO_SERVER` is due whenever the bot starts.

        `warning(subject, channel_id)` replaces the usual words for a channel that is closed to the bot.
        `resumes` is for a message that is still wanted late, once such a channel opens. A ping is not.
        """
        if topic.name in self.topics:
            raise ValueError(f"the topic {topic.name} has two handlers")
        self.topics[topic.name] = Registration(topic, handler, at_start, warning, resumes)

    def on_arrival(self, planner: Planner) -> None:
        """`planner(db, guild_id, now)` adds a feature's rows for a server that came without: see `changes.arrived`."""
        self.planners.append(planner)

    @asynccontextmanager
    async def holding(self, topic: Topic[About], guild_id: int, subject: About) -> AsyncIterator[Hold]:
        """Keeps the subject's handler, and other holders, away. For an interaction that draws a card itself:

            async with bot.outbox.holding(CARD, guild_id, number) as held:
                view = await confirmation.confirm(...)  # adds the row
                await call.update(card_reply(view))
                held.done()

        `done` costs no query. If it is not reached, or another task has added the row since, the handler runs.
        """
        key = topic.key(guild_id, subject)
        async with self.lock(key):
            yield Hold(partial(self._done, key))

    def lock(self, key: Key) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def note_added(self, entries: Iterable[Entry]) -> None:
        """Called in the task that committed them."""
        if task := asyncio.current_task():
            self._stamps.setdefault(task, {}).update((entry.key, entry.stamp) for entry in entries)

    def _done(self, key: Key) -> None:
        task = asyncio.current_task()
        if task and (stamp := self._stamps.get(task, {}).get(key)) is not None:
            self.outcomes[key] = Outcome(stamp, None)
