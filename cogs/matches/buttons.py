"""The buttons on a match's card, and keeping that card true."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord

from bot.chat import Access, Button, Call, Reply, Style, channel_mention, posting, route
from bot.chat.client import ChatClient
from bot.chat.forms import Input, show_form
from bot.chat.upkeep import warn_moderators
from bot.core.audit import MAX_REASON_LENGTH
from bot.core.context import Actor, Core
from bot.core.records import Match, Status
from bot.features.matches import confirmation, deadlines, views
from bot.features.matches.confirmation import TooLateError
from bot.features.matches.views import MatchView
from bot.i18n import Text, _
from cogs.matches import alerts
from cogs.matches.card import match_card

log = logging.getLogger(__name__)

_turns: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


def turn(guild_id: int, number: int) -> asyncio.Lock:
    """Held while a match changes and its card is edited, so that simultaneous clicks cannot land out of order."""
    return _turns.setdefault((guild_id, number), asyncio.Lock())


def card_reply(view: MatchView, details: Text | None = None) -> Reply:
    number = view.match.number
    answers = [
        Button(_("Confirm"), confirm.to(number), Style.success),
        Button(_("Dispute"), dispute.to(number), Style.danger),
    ]
    withdrawing, asking = Button(_("Withdraw"), withdraw.to(number)), Button(_("Ask a moderator"), ask.to(number))
    buttons = {
        Status.PENDING: [*answers, withdrawing, asking],
        Status.REFERRED: [*answers, withdrawing],
        Status.DISPUTED: [withdrawing],
        Status.EXPIRED: [asking],
    }
    return Reply(card=match_card(view, details), controls=buttons.get(view.match.status, []), is_live=True)


@route("match.confirm", Access.PLAYER)
async def confirm(call: Call, number: int) -> None:
    await _act(call, number, confirmation.confirm)


@route("match.withdraw", Access.PLAYER)
async def withdraw(call: Call, number: int) -> None:
    await _act(call, number, confirmation.withdraw)


@route("match.ask", Access.PLAYER)
async def ask(call: Call, number: int) -> None:
    await _act(call, number, confirmation.ask_moderator, alerting=True)


@route("match.dispute", Access.PLAYER)
async def dispute(call: Call, number: int) -> None:
    async def submit(call: Call, reason: str) -> None:
        await _act(call, number, lambda core, actor, n: confirmation.dispute(core, actor, n, reason), alerting=True)

    try:
        confirmation.check_can_dispute(call.actor, await views.glance(call.core, call.guild.id, number))
    except TooLateError as late:
        await call.update(card_reply(late.view))
        raise
    hint = _("The moderators and the other players will see this.")
    question = Input("reason", _("What is wrong?"), hint, long=True, max_length=MAX_REASON_LENGTH)
    await show_form(call, _("Dispute match #{number}", number=number), [question], submit)


async def redraw(bot: ChatClient, view: MatchView) -> None:
    """Bring the original card up to date, where it still exists, and clear away what it no longer needs."""
    match = view.match
    if match.channel_id and match.card_id:
        try:
            await posting.edit(bot, match.guild_id, match.channel_id, match.card_id, card_reply(view))
        except discord.NotFound as error:
            log.info("The card of match %d in server %d is gone: %s", match.number, match.guild_id, error)
        except discord.Forbidden:
            await _warn_of_stale_card(bot, match, match.channel_id)
    await _tidy(bot, view)


async def _act(
    call: Call, number: int, action: Callable[[Core, Actor, int], Awaitable[MatchView]], *, alerting: bool = False
) -> None:
    await call.defer_update()
    async with turn(call.guild.id, number):
        try:
            view = await action(call.core, call.actor, number)
        except TooLateError as late:
            await call.update(card_reply(late.view))
            raise
        if alerting:
            await alerts.raise_alert(call, view)
        await call.update(card_reply(view))
        await (_tidy(call.bot, view) if _is_on_card(call, view.match) else redraw(call.bot, view))
        await deadlines.mark_redrawn(call.core, view.match)


async def _warn_of_stale_card(bot: ChatClient, match: Match, channel_id: int) -> None:
    if guild := bot.get_guild(match.guild_id):
        warning = _(
            "The card of match #{number} in {channel} is out of date, because I cannot view that channel. "
            "Give me View Channel there. `/match show` has the match as it stands.",
            number=match.number,
            channel=channel_mention(channel_id),
        )
        await warn_moderators(bot, guild, None, warning)


def _is_on_card(call: Call, match: Match) -> bool:
    return call.interaction.message is not None and call.interaction.message.id == match.card_id


async def _tidy(bot: ChatClient, view: MatchView) -> None:
    match = view.match
    if match.channel_id and match.ping_id and match.status is not Status.PENDING:
        await posting.delete(bot, match.guild_id, match.channel_id, match.ping_id)
    if not view.is_open:
        await alerts.close_alert(bot, view)
