"""What happens to reports that nobody answers."""

from bot.core.cards import OLD_CARD, TIMER
from bot.core.context import Core
from bot.core.outbox import Topic
from bot.features.matches import confirmation, views
from storage import matches
from storage.engine.database import Writer

BATCH_SIZE = 20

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
            if views.is_overdue(match, now):
                await confirmation.take_up(db, guild_id, match.number, now)
            else:
                await matches.update(db, match.id, remind_at=None)
                await REMINDER.add(db, guild_id, match.number)
        await OLD_CARD.add_all(db, guild_id, await matches.close(db, guild_id, now))
        return await matches.next_deadline(db, guild_id)


async def extend(db: Writer, since: int, until: int) -> None:
    """Nobody could answer between these moments, so every server's deadlines move by that much."""
    for guild_id, number in await matches.postpone(db, since, until):
        await OLD_CARD.add(db, guild_id, number)
