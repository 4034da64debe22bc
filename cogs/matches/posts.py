"""Posts a match's card and pings, and keeps them true."""

from dataclasses import replace

from bot.chat import Call, channel_mention, posting
from bot.chat.client import ChatClient
from bot.core.cards import ALERT, CARD
from bot.core.records import Status
from bot.features.matches import posted
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, join
from cogs.matches import alerts, buttons, notices
from cogs.matches.wording import card_link


async def answer_with_card(call: Call, view: MatchView) -> None:
    """Answer with a new match's card, and call on whoever has to confirm it."""
    match, outbox = view.match, call.bot.outbox
    async with outbox.holding(CARD, match.guild_id, match.number) as card:
        card_id = await call.reply(buttons.card_reply(view))
        noted: dict[str, object] = {}
        try:
            # The card arrived as an edit, which notifies nobody.
            noted = await notices.tell(call.bot, view, call)
            if match.status is Status.REFERRED:
                async with outbox.holding(ALERT, match.guild_id, match.number) as alert:
                    await alerts.raise_alert(call, replace(view, match=replace(match, card_id=card_id)))
                    alert.done()
        finally:
            await posted.note_card(call.core, view, card_id=card_id, **noted)
        card.done()


async def redraw(bot: ChatClient, guild_id: int, number: int) -> None:
    """It also supplies what a report lacks because the answer to its command never went out, or was never noted."""
    view = await posted.find(bot.core, guild_id, number)
    if view is None or (channel_id := view.match.channel_id) is None:
        return
    if view.match.card_id is None and view.match.reporter_id:
        await _supply_card(bot, view, channel_id)
        await buttons.update_ping(bot, view)
    elif bot.channel_in(guild_id, channel_id) is None:
        # An archived thread, which is not cached, takes no edit until a new message such as the ping reopens it.
        await buttons.update_ping(bot, view)
        await buttons.edit_card(bot, await posted.find(bot.core, guild_id, number) or view)
    else:
        await buttons.edit_card(bot, view)


async def redraw_if_untrue(bot: ChatClient, guild_id: int, number: int) -> None:
    async with bot.outbox.holding(CARD, guild_id, number):
        if (view := await posted.find(bot.core, guild_id, number)) and not posted.is_true(view):
            await buttons.edit_card(bot, view)


async def remind(bot: ChatClient, guild_id: int, number: int) -> None:
    async with bot.outbox.holding(CARD, guild_id, number):
        view = await posted.find(bot.core, guild_id, number)
        if view and view.match.status is Status.PENDING and (noted := await notices.tell(bot, view, reminding=True)):
            await posted.note_messages(bot.core, view.match, **noted)


async def tell_of_withdrawal(bot: ChatClient, guild_id: int, subject: tuple[int, ...]) -> None:
    number, *answered = subject
    view = await posted.find(bot.core, guild_id, number)
    if view is None or view.match.status is not Status.WITHDRAWN or view.match.channel_id is None:
        return
    news = _("match #{number} was withdrawn, so it does not count. If it was played, report it again.", number=number)
    players = (seat.player for seat in view.match.participants if seat.player.id in answered)
    if (reply := notices.ping(players, join(" ", [news, card_link(view.match)]))).notify:
        await posting.post_once(bot, guild_id, view.match.channel_id, reply, f"withdrawal {number}")


def out_of_reach(number: int, channel_id: int) -> Text:
    return _(
        "The card of match #{number} in {channel} is out of date, because I cannot view that channel. "
        "Give me View Channel there. `/match show` has the match as it stands.",
        number=number,
        channel=channel_mention(channel_id),
    )


async def _supply_card(bot: ChatClient, view: MatchView, channel_id: int) -> None:
    match, is_it = view.match, posting.has_control(buttons.withdraw.to(view.match.number))
    if card_id := await posting.find(bot, match.guild_id, channel_id, match.reported_at, is_it):
        await posting.edit(bot, match.guild_id, channel_id, card_id, buttons.card_reply(view))
    elif view.is_open:
        card_id = await posting.post_once(bot, match.guild_id, channel_id, buttons.card_reply(view), "card")
    await posted.note_card(bot.core, view, card_id=card_id)
