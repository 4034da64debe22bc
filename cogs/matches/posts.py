"""Posts a match's card and pings, and keeps them true."""

from collections.abc import Iterable
from dataclasses import replace

from bot.chat import Call, Reply, channel_mention, mention, posting
from bot.chat.client import ChatClient
from bot.core.cards import ALERT, CARD
from bot.core.records import Player, Status
from bot.features.matches import posted
from bot.features.matches.views import MatchView
from bot.i18n import Ago, Text, Translator, _, join
from bot.text.moments import moment_at
from cogs.matches import alerts, buttons
from cogs.matches.wording import card_link


def ping(players: Iterable[Player], news: Text) -> Reply:
    members = [player.discord_id for player in players if player.discord_id]
    return Reply(join(", ", [join(" ", map(mention, members)), news]), notify=members)


async def answer_with_card(call: Call, view: MatchView) -> None:
    """Answer with a new match's card, and call on whoever has to confirm it."""
    match, outbox = view.match, call.bot.outbox
    async with outbox.holding(CARD, match.guild_id, match.number) as card:
        ids = {"card_id": await call.reply(buttons.card_reply(view))}
        try:
            if match.status is Status.PENDING:
                # The card arrived as an edit, which notifies nobody.
                ids["ping_id"] = await call.reply(_request(view))
            elif match.status is Status.REFERRED:
                async with outbox.holding(ALERT, match.guild_id, match.number) as alert:
                    await alerts.raise_alert(call, replace(view, match=replace(match, card_id=ids["card_id"])))
                    alert.done()
        finally:
            await posted.note_card(call.core, view, **ids)
        card.done()


async def redraw(bot: ChatClient, guild_id: int, number: int) -> None:
    """It also supplies what a report lacks because the answer to its command never went out, or was never noted."""
    view = await posted.find(bot.core, guild_id, number)
    if view is None or (channel_id := view.match.channel_id) is None:
        return
    if view.match.card_id is None and view.match.reporter_id:
        await _supply_card(bot, view, channel_id)
    else:
        await buttons.edit_card(bot, view)
    if view.match.status is Status.PENDING and view.match.ping_id is None:
        await _supply_ping(bot, view, channel_id)


async def redraw_if_untrue(bot: ChatClient, guild_id: int, number: int) -> None:
    async with bot.outbox.holding(CARD, guild_id, number):
        if (view := await posted.find(bot.core, guild_id, number)) and not posted.is_true(view):
            await buttons.edit_card(bot, view)


async def remind(bot: ChatClient, guild_id: int, number: int) -> None:
    async with bot.outbox.holding(CARD, guild_id, number):
        view = await posted.find(bot.core, guild_id, number)
        if view is None or view.match.status is not Status.PENDING or (channel_id := view.match.channel_id) is None:
            return
        match = view.match
        news = _(
            "match #{number} is still waiting for you. Time runs out {when}.",
            number=number,
            when=Ago(moment_at(match.expires_at or 0)),
        )
        ping_id = await posting.post_once(
            bot, guild_id, channel_id, _request(view, join(" ", [news, card_link(match)]))
        )
        if match.ping_id and match.ping_id != ping_id:
            await posting.delete(bot, guild_id, channel_id, match.ping_id)
        await posted.note_messages(bot.core, match, ping_id=ping_id)


def out_of_reach(number: int, channel_id: int) -> Text:
    return _(
        "The card of match #{number} in {channel} is out of date, because I cannot view that channel. "
        "Give me View Channel there. `/match show` has the match as it stands.",
        number=number,
        channel=channel_mention(channel_id),
    )


def _request(view: MatchView, request: Text | None = None) -> Reply:
    request = request or _("please confirm or dispute match #{number}.", number=view.match.number)
    return ping((seat.player for seat in view.confirmers), request)


async def _supply_card(bot: ChatClient, view: MatchView, channel_id: int) -> None:
    match, is_it = view.match, posting.has_control(buttons.withdraw.to(view.match.number))
    if card_id := await posting.find(bot, match.guild_id, channel_id, match.reported_at, is_it):
        await posting.edit(bot, match.guild_id, channel_id, card_id, buttons.card_reply(view))
    elif view.is_open:
        card_id = await posting.post_once(bot, match.guild_id, channel_id, buttons.card_reply(view), "card")
    await posted.note_card(bot.core, view, card_id=card_id)


async def _supply_ping(bot: ChatClient, view: MatchView, channel_id: int) -> None:
    match, request = view.match, _request(view)
    words = request.text and Translator(await posting.server_language(bot, match.guild_id), markdown=True)(request.text)
    ping_id = await posting.find(bot, match.guild_id, channel_id, match.reported_at, lambda seen: seen.content == words)
    ping_id = ping_id or await posting.post_once(bot, match.guild_id, channel_id, request, "ping")
    await posted.note_messages(bot.core, match, ping_id=ping_id)
