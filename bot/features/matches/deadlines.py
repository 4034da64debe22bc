"""What happens to reports that nobody answers."""

from dataclasses import replace

from bot.core.context import Actor, Core
from bot.core.outbox import Topic
from bot.features.matches import confirmation, views
from storage import matches
from storage.engine.database import Writer
from storage.matches import Status

BATCH_SIZE = 20

TIMER = Topic[int]("match.timer", needs_discord=False)
"""A server's next reminder or expiry."""
REMINDER = Topic[int]("match.reminder", gather_seconds=0)
"""By the match's number."""


async def plan(db: Writer, guild_id: int, _now: int) -> None:
    if due_at := await matches.next_deadline(db, guild_id):
        await TIMER.add(db, guild_id, 0, due_at)


async def settle_due(core: Core, guild_id: int) -> int | None:
    """Close a batch of overdue reports, or ask for their one reminder. Returns when the next is due."""
    async with core.db.write() as db:
        now = core.now()
        for match in await matches.due(db, guild_id, now, BATCH_SIZE):
            view = await views.view_of(db, match, now)
            if view.match.status is Status.PENDING:
                await matches.update(db, match.id, remind_at=None)
                await REMINDER.add(db, guild_id, match.number)
            else:
                await confirmation.decide(db, Actor(guild_id), replace(view, match=match), view.match.status, now)
        return await matches.next_deadline(db, guild_id)
