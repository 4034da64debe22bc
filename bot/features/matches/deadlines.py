"""What happens to reports that nobody answers, and to cards that have fallen behind their matches."""

from dataclasses import replace
from operator import attrgetter

from bot.core.context import Actor, Core
from bot.features.matches import confirmation, views
from bot.features.matches.views import MatchView
from storage import matches
from storage.matches import Match, Status

BATCH_SIZE = 20

_ON_THE_CARD = attrgetter("status", "played_at", "score", "reason", "participants")


async def next_deadline(core: Core) -> int | None:
    return await matches.next_deadline(core.db.quick)


async def settle_due(core: Core) -> list[MatchView]:
    """Close a batch of overdue reports, and return those whose one reminder is due instead."""
    if not await matches.due(core.db.quick, core.now(), limit=1):
        return []
    to_remind = []
    async with core.db.write() as db:
        now = core.now()
        for match in await matches.due(db, now, BATCH_SIZE):
            view = await views.view_of(db, match, now)
            if view.match.status is Status.PENDING:
                await matches.update(db, match.id, remind_at=None)
                to_remind.append(view)
            else:
                await confirmation.decide(db, Actor(match.guild_id), replace(view, match=match), view.match.status, now)
    return to_remind


async def stale_cards(core: Core) -> list[Match]:
    return await matches.with_stale_cards(core.db.quick, BATCH_SIZE)


async def is_stale(core: Core, match: Match) -> bool:
    return await matches.card_is_stale(core.db.quick, match.id)


async def mark_redrawn(core: Core, drawn: Match) -> None:
    """The card stays stale if the match changed again while it was being drawn."""
    async with core.db.write() as db:
        stored = await matches.by_number(db, drawn.guild_id, drawn.number)
        if stored and _ON_THE_CARD(stored) == _ON_THE_CARD(drawn):
            await matches.update(db, drawn.id, card_is_stale=False)
