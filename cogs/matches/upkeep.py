"""The background job that sends reminders, closes overdue reports and redraws cards that fell behind."""

import logging
from contextlib import suppress

import discord

from bot.chat import posting
from bot.chat.client import ChatClient
from bot.chat.failures import will_pass
from bot.chat.wording import moment
from bot.core.records import Match, Status
from bot.features.matches import deadlines, reports, views
from bot.features.matches.views import MatchView
from bot.i18n import Ago, _, join
from cogs.matches import alerts, buttons
from cogs.matches.reporting import ping
from cogs.matches.wording import card_link

RETRY_SECONDS = 300

log = logging.getLogger(__name__)


async def keep_up(bot: ChatClient) -> int | None:
    for view in await deadlines.settle_due(bot.core):
        await _remind(bot, view)
    redrawn = [await refresh_card(bot, match) for match in await deadlines.stale_cards(bot.core)]
    retry = None if all(redrawn) else bot.core.now() + RETRY_SECONDS
    return min(filter(None, [await deadlines.next_deadline(bot.core), retry]), default=None)


async def _remind(bot: ChatClient, view: MatchView) -> None:
    match = view.match
    if match.channel_id is None:
        return
    request = _(
        "match #{number} is still waiting for you. Time runs out {when}.",
        number=match.number,
        when=Ago(moment(match.expires_at or 0)),
    )
    async with buttons.turn(match.guild_id, match.number):
        try:
            reminder = ping(view, join(" ", [request, card_link(match)]))
            ping_id = await posting.post(bot, match.guild_id, match.channel_id, reminder)
        except discord.HTTPException as error:
            log.warning("Could not send the reminder of match %d in server %d: %s", match.number, match.guild_id, error)
            return
        await reports.note_messages(bot.core, match, ping_id=ping_id)
    if match.ping_id:
        await posting.delete(bot, match.guild_id, match.channel_id, match.ping_id)


async def refresh_card(bot: ChatClient, match: Match) -> bool:
    """Redraw a stale card. If the failure may pass, it stays stale for the next round."""
    async with buttons.turn(match.guild_id, match.number):
        if not await deadlines.is_stale(bot.core, match):
            return True
        view = await views.show(bot.core, match.guild_id, match.number)
        try:
            await alerts.refresh_alert(bot, view)
            if view.is_open and view.match.card_id is None:
                await _post_missing_card(bot, view)
            else:
                await buttons.redraw(bot, view)
        except discord.HTTPException as error:
            log.warning("Could not update the card of match %d in server %d: %s", match.number, match.guild_id, error)
            if will_pass(error):
                return False
        await deadlines.mark_redrawn(bot.core, view.match)
    return True


async def _post_missing_card(bot: ChatClient, view: MatchView) -> None:
    """For a report that was saved, but whose reply never went out."""
    match = view.match
    if match.channel_id is None:
        return
    with suppress(discord.NotFound, discord.Forbidden):
        card_id = await posting.post(bot, match.guild_id, match.channel_id, buttons.card_reply(view))
        await reports.note_messages(bot.core, match, card_id=card_id)
        if match.status is Status.PENDING:
            ping_id = await posting.post(bot, match.guild_id, match.channel_id, ping(view))
            await reports.note_messages(bot.core, match, ping_id=ping_id)
