"""Sends the pings that the cooldown held back, notifying each member and the moderators once."""

from bot.chat.client import ChatClient
from bot.core import pings
from bot.core.cards import ALERT, CARD
from bot.features.matches import held_pings, posted
from cogs.matches import alerts, notices


async def release(bot: ChatClient, guild_id: int, reporter_id: int) -> int | None:
    core = bot.core
    cooling_until = await pings.cooling_until(core, reporter_id)
    waiting = await held_pings.waiting(core, guild_id, reporter_id)
    if waiting and (until := await held_pings.held_until(core, waiting[0])):
        return until
    told: set[int] = set()
    has_alerted = False
    for number in (match.number for match in waiting):
        async with bot.outbox.holding(CARD, guild_id, number), bot.outbox.holding(ALERT, guild_id, number):
            if (view := await posted.find(core, guild_id, number)) is None:
                continue
            if view.match.notice is None and (noted := await notices.tell(bot, view, released=told)):
                await posted.note_messages(core, view.match, **noted)
            if view.match.is_held and view.match.alert_id is None:
                await alerts.post(bot, view, notify=not has_alerted)
                has_alerted = True
    return cooling_until
