"""Tells the moderators that a match is waiting for them."""

import logging
from contextlib import suppress

import discord

from bot.chat import Button, Call, Reply, Style, posting, role_mention
from bot.chat.controls import ROUTES
from bot.client import Ladderkeep
from bot.i18n import _, join
from bot.services.matches import reports
from bot.services.matches.views import MatchView
from cogs.match.card import match_card
from cogs.match.wording import card_link

log = logging.getLogger(__name__)


def verdict_buttons(number: int) -> list[Button]:
    # By name, because the handlers in cogs.referee import this package.
    return [
        Button(_("Uphold"), ROUTES["referee.uphold"].to(number), Style.success),
        Button(_("Correct"), ROUTES["referee.correct"].to(number), Style.primary),
        Button(_("Void"), ROUTES["referee.void"].to(number), Style.danger),
    ]


async def raise_alert(call: Call, view: MatchView) -> None:
    """In the log channel; with none, or if the bot cannot post there, where the match was reported."""
    match, role = view.match, call.guild.moderator_role_id
    news = _("Match #{number} needs a moderator.", number=match.number)
    text = join(" ", [role_mention(role) if role else None, news, card_link(match)])
    alert = Reply(text, match_card(view), controls=verdict_buttons(match.number), notify_roles=[role] if role else [])
    for channel_id in filter(None, [call.guild.log_channel_id, match.channel_id]):
        try:
            alert_id = await posting.post(call.bot, match.guild_id, channel_id, alert)
            break
        except discord.HTTPException as error:
            log.warning("Could not post an alert in channel %d of server %d: %s", channel_id, match.guild_id, error)
    else:
        # An answer to an interaction needs no permission in the channel.
        channel_id, alert_id = call.interaction.channel_id or 0, await call.reply(alert, keep_prompt=True)
    if match.alert_channel_id and match.alert_id:
        await posting.delete(call.bot, match.guild_id, match.alert_channel_id, match.alert_id)
    await reports.note_messages(call.core, match, alert_channel_id=channel_id, alert_id=alert_id)


async def close_alert(bot: Ladderkeep, view: MatchView) -> None:
    match = view.match
    if match.alert_channel_id and match.alert_id:
        text = join(" ", [_("Match #{number} is settled.", number=match.number), card_link(match)])
        with suppress(discord.NotFound, discord.Forbidden):
            await posting.edit(
                bot, match.guild_id, match.alert_channel_id, match.alert_id, Reply(text, match_card(view))
            )
