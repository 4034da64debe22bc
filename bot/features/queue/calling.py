"""A queue that is nearly full pings its role, but only so often."""

from bot.core.context import Core
from bot.core.outbox import Topic
from bot.features.queue import filling, settings
from storage.engine.database import Reader, Writer
from storage.queue import queues
from storage.queue.queues import Queue

# A queue that fills by itself in this time pings nobody.
GRACE_SECONDS = 30

CALL = Topic[int]("queue.call")
"""By the queue's id."""


async def after_join(db: Writer, queue: Queue, now: int) -> None:
    if await _is_due(db, queue, now):
        await CALL.add(db, queue.ladder.guild_id, queue.id, now + GRACE_SECONDS)


async def channel_to_call_in(core: Core, queue: Queue) -> int | None:
    """Its own, or else where the last player joined. None if there is no call to make any more."""
    async with core.db.read() as db:
        if not await _is_due(db, queue, core.now()):
            return None
        return (await settings.of_queue(db, queue)).channel or (await queues.waiting(db, queue.id))[-1].channel_id


async def note_call(core: Core, queue: Queue) -> None:
    async with core.db.write() as db:
        await queues.set_pinged_at(db, queue.id, core.now())


async def _is_due(db: Reader, queue: Queue, now: int) -> bool:
    terms = await settings.of_queue(db, queue)
    if not terms.ping_role or await queues.is_paused(db, queue.id):
        return False
    count, last = len(await queues.waiting(db, queue.id)), await queues.pinged_at(db, queue.id)
    is_rested = last is None or last + terms.ping_minutes * 60 <= now
    return is_rested and count > 0 and 0 < filling.capacity(queue) - count <= terms.ping_places
