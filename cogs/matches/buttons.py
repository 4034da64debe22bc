"""The buttons on a match's card, and keeping that card true."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat import Access, Button, Call, Reply, Style, posting
from bot.chat.client import ChatClient
from bot.chat.forms import Input, show_form
from bot.chat.wording import short
from bot.core.audit import MAX_REASON_LENGTH
from bot.core.cards import ALERT, CARD
from bot.core.context import Actor, Core
from bot.core.games import PLAY_AGAIN
from bot.core.records import Status
from bot.features.matches import confirmation, disputes, fixes, picks, posted, views
from bot.features.matches.confirmation import TooLateError
from bot.features.matches.picks import Picks
from bot.features.matches.result import Result
from bot.features.matches.unanswered import UnansweredError
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, lines
from cogs.matches import alerts, backlog, fix_form, notices, picks_form, rematches
from cogs.matches.card import match_card
from cogs.matches.routes import match_route


def card_reply(view: MatchView, details: Text | None = None) -> Reply:
    number, revision = view.match.number, view.match.revision
    next_lobby = PLAY_AGAIN.get(view.game_owner or "")
    again = [Button(_("Play again"), f"{next_lobby}:{number}:{revision}", Style.primary)] if next_lobby else []
    answers = [
        Button(_("Confirm"), confirming(view), Style.success),
        *again,
        Button(_("Fix the result"), fix.to(number)),
        Button(_("Dispute"), dispute.to(number)),
    ]
    # The reporter's buttons have a row of their own, and only the usual answer has a colour.
    withdrawing = [Button(_("Withdraw"), withdraw.to(number), starts_row=True)]
    asking = Button(_("Ask a moderator"), ask.to(number))
    if view.match.is_corrected:
        withdrawing = []
        answers = [
            Button(_("Accept"), confirming(view), Style.success),
            *again,
            Button(_("Disagree"), disagree.to(number, revision)),
            Button(_("Change my correction"), fix.to(number), starts_row=True),
        ]
    buttons = {
        Status.PENDING: [*answers, *withdrawing, asking],
        Status.REFERRED: [*answers, *withdrawing],
        Status.DISPUTED: withdrawing,
        Status.EXPIRED: [*answers, *withdrawing, asking] if view.is_lapsed else [],
        Status.CONFIRMED: [
            *(again or [Button(_("Rematch"), rematches.rematch.to(number))]),
            *([Button(_("Dispute"), dispute.to(number))] if view.disputers else []),
        ],
    }
    controls = buttons.get(view.match.status, [])
    if (label := picks_form.label(view)) and (view.is_unsettled or view.match.status is Status.CONFIRMED):
        controls = [*controls, Button(label, set_picks.to(number))]
    card = match_card(view, details)
    if view.takes_answers:
        ready = _("Play again confirms it too, and marks you ready for the next lobby.") if again else None
        notes = [*filter(None, [ready, _reporters_part(view)])]
        card = replace(card, footer=lines(*notes) if notes else None)
    return Reply(card=card, controls=controls, is_live=True)


def _reporters_part(view: MatchView) -> Text | None:
    if view.reporter is None:
        return None
    name = short(view.reporter.player.label, 24)
    if view.match.is_corrected:
        return _("Only {name} can change the correction.", name=name)
    if view.match.status is Status.REFERRED:
        return _("Only {name} can withdraw it.", name=name)
    return _("Only {name} can withdraw it or ask a moderator.", name=name)


def confirming(view: MatchView) -> str:
    """The action that confirms this very result, and no later one."""
    match = view.match
    return confirm.to(match.number, match.revision) if match.revision else confirm.to(match.number)


@match_route("match.confirm", Access.PLAYER)
async def confirm(call: Call, number: int, revision: int = 0) -> None:
    try:
        await _act(call, number, partial(confirmation.confirm, revision=revision))
    except UnansweredError as unanswered:
        await backlog.ask_first(call, unanswered, lambda call: confirm.handler(call, number, revision))


@match_route("match.fix", Access.PLAYER)
async def fix(call: Call, number: int) -> None:
    view = await views.glance(call.core, call.guild.id, number)
    async with _redrawing_if_late(call):
        seat = fixes.check_can_fix(call.actor, view)
    await fix_form.show(call, view, seat, partial(propose, view))


async def propose(seen: MatchView, call: Call, result: Result) -> None:
    try:
        await _act(call, seen.match.number, partial(fixes.fix, revision=seen.match.revision, result=result))
    except UnansweredError as unanswered:
        await backlog.ask_first(call, unanswered, lambda call: propose(seen, call, result))


@match_route("match.picks", Access.PLAYER)
async def set_picks(call: Call, number: int) -> None:
    async def save(call: Call, typed: Picks) -> None:
        await _act(call, number, partial(picks.change, typed=typed))

    async with _redrawing_if_late(call):
        await picks_form.show(call, await views.glance(call.core, call.guild.id, number), save)


@match_route("match.disagree", Access.PLAYER)
async def disagree(call: Call, number: int, revision: int) -> None:
    await _act(call, number, partial(disputes.disagree, revision=revision), alerting=True)


@match_route("match.withdraw", Access.PLAYER)
async def withdraw(call: Call, number: int) -> None:
    await _act(call, number, confirmation.withdraw)


@match_route("match.ask", Access.PLAYER)
async def ask(call: Call, number: int) -> None:
    await _act(call, number, confirmation.ask_moderator, alerting=True)


@match_route("match.dispute", Access.PLAYER)
async def dispute(call: Call, number: int) -> None:
    async def submit(call: Call, reason: str) -> None:
        view = await _act(call, number, lambda core, actor, n: disputes.dispute(core, actor, n, reason), alerting=True)
        if view.match.is_contested:
            await backlog.offer_the_rest(call, view)

    view = await views.glance(call.core, call.guild.id, number)
    async with _redrawing_if_late(call):
        disputes.check_can_dispute(call.actor, view)
    quicker = _("If only the result is wrong, go back and press **Fix the result**. That needs no moderator.")
    note = quicker if fixes.can_fix(call.actor, view) else None
    hint = _("The moderators and the other players will see this.")
    question = Input("reason", _("What is wrong?"), hint, long=True, max_length=MAX_REASON_LENGTH)
    await show_form(call, _("Dispute match #{number}", number=number), [question], submit, note=note)


@asynccontextmanager
async def _redrawing_if_late(call: Call) -> AsyncIterator[None]:
    try:
        yield
    except TooLateError as late:
        await call.update(card_reply(late.view))
        raise


async def edit_card(bot: ChatClient, view: MatchView) -> None:
    """Bring the original card up to date, where it still exists. Call it within `holding(CARD, …)`."""
    match = view.match
    if match.channel_id and match.card_id:
        with suppress(discord.NotFound):
            await posting.edit(bot, match.guild_id, match.channel_id, match.card_id, card_reply(view))
        await posted.note_card(bot.core, view)
    await update_ping(bot, view)


async def _act(
    call: Call, number: int, action: Callable[[Core, Actor, int], Awaitable[MatchView]], *, alerting: bool = False
) -> MatchView:
    """What it fails to draw is left to the outbox."""
    bot, guild_id = call.bot, call.guild.id
    await call.defer_update()
    async with bot.outbox.holding(CARD, guild_id, number) as card, bot.outbox.holding(ALERT, guild_id, number) as alert:
        async with _redrawing_if_late(call):
            view = await action(call.core, call.actor, number)
        if alerting:
            await alerts.raise_alert(call, view)
            alert.done()
        await call.update(card_reply(view))
        pressed = None if call.on_private_message else call.interaction.message
        with suppress(discord.HTTPException):
            # With no id, the bot was stopped between posting this card and noting it.
            if pressed and view.match.card_id in (None, pressed.id):
                await posted.note_card(call.core, view, card_id=pressed.id, **await notices.tell(bot, view))
            else:
                await edit_card(bot, view)
            if view.match.card_id:
                card.done()
        if view.match.alert_id and not alerting:
            with suppress(discord.HTTPException):
                await alerts.show(bot, view)
                alert.done()
    return view


async def update_ping(bot: ChatClient, view: MatchView) -> None:
    if noted := await notices.tell(bot, view):
        await posted.note_messages(bot.core, view.match, **noted)
