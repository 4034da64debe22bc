"""Tells the moderators that a match is waiting for them."""

import logging
from contextlib import suppress

import discord

from bot.chat import Button, Call, Reply, Style, posting, role_mention
from bot.chat.client import ChatClient
from bot.chat.controls import ROUTES
from bot.chat.failures import will_pass
from bot.core import guilds
from bot.core.records import Guild, Match, Status
from bot.features.matches import reports
from bot.features.matches.views import MatchView
from bot.i18n import _, join
from cogs.matches.card import match_card
from cogs.matches.wording import card_link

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
    with suppress(discord.HTTPException):
        if await _post(call.bot, call.guild, view):
            return
    # An answer to an interaction needs no permission in the channel.
    alert_id = await call.reply(_alert(call.guild, view), keep_prompt=True)
    await _note(call.bot, view.match, call.interaction.channel_id or 0, alert_id)


async def refresh_alert(bot: ChatClient, view: MatchView) -> None:
    """Redraw an open alert, or raise one for a report that went to the moderators with nobody pressing a button."""
    if view.match.status not in (Status.REFERRED, Status.DISPUTED):
        return
    guild = await guilds.settings(bot.core, view.match.guild_id)
    if view.match.alert_id is None:
        await _post(bot, guild, view)
    else:
        await _edit(bot, view.match, _alert(guild, view))


def _alert(guild: Guild, view: MatchView) -> Reply:
    match, role = view.match, guild.moderator_role_id
    news = _("Match #{number} needs a moderator.", number=match.number)
    text = join(" ", [role_mention(role) if role else None, news, card_link(match)])
    return Reply(text, match_card(view), controls=verdict_buttons(match.number), notify_roles=[role] if role else [])


async def _post(bot: ChatClient, guild: Guild, view: MatchView) -> bool:
    """Raises a passing fault of Discord's, so that a job can try again."""
    match = view.match
    for channel_id in filter(None, [guild.log_channel_id, match.channel_id]):
        try:
            alert_id = await posting.post(bot, match.guild_id, channel_id, _alert(guild, view))
        except (discord.NotFound, discord.Forbidden) as error:
            log.warning("Could not post an alert in channel %d of server %d: %s", channel_id, match.guild_id, error)
        else:
            await _note(bot, match, channel_id, alert_id)
            return True
    return False


async def _note(bot: ChatClient, match: Match, channel_id: int, alert_id: int) -> None:
    if match.alert_channel_id and match.alert_id:
        await posting.delete(bot, match.guild_id, match.alert_channel_id, match.alert_id)
    await reports.note_messages(bot.core, match, alert_channel_id=channel_id, alert_id=alert_id)


async def close_alert(bot: ChatClient, view: MatchView) -> None:
    match = view.match
    text = join(" ", [_("Match #{number} is settled.", number=match.number), card_link(match)])
    await _edit(bot, match, Reply(text, match_card(view)))


async def _edit(bot: ChatClient, match: Match, alert: Reply) -> None:
    if match.alert_channel_id and match.alert_id:
        try:
            await posting.edit(bot, match.guild_id, match.alert_channel_id, match.alert_id, alert)
        except discord.HTTPException as error:
            if will_pass(error):
                raise
