"""Tells the moderators that a match is waiting for them."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import Button, Call, Reply, Style, posting, role_mention
from bot.chat.client import ChatClient
from bot.core import guilds
from bot.core.records import Guild, Match
from bot.features.matches import fixes, held_pings, posted
from bot.features.matches.views import MatchView
from bot.i18n import _, join
from cogs.matches.card import match_card
from cogs.matches.wording import card_link

SAME_PRESS_SECONDS = 60


def verdict_buttons(bot: ChatClient, match: Match) -> list[Button]:
    # By name, because the handlers in cogs.referee import this package.
    number = match.number
    upholding = [Button(_("Uphold"), bot.routes["referee.uphold"].to(number), Style.success)]
    if fixes.first_report(match) and not match.is_contested:
        upholding = [
            replace(upholding[0], label=_("Uphold the correction")),
            Button(_("Uphold the first report"), bot.routes["referee.first"].to(number), Style.success),
        ]
    return [
        *upholding,
        Button(_("Correct"), bot.routes["referee.correct"].to(number), Style.primary),
        Button(_("Void"), bot.routes["referee.void"].to(number), Style.danger),
    ]


async def raise_alert(call: Call, view: MatchView) -> None:
    """Call it within `holding(ALERT, …)`. A match that has an alert already gets a new one, which notifies again."""
    if await held_pings.held_until(call.core, view.match):
        await show(call.bot, view)
        return
    if _channels(call.guild, view.match):
        with suppress(discord.HTTPException):
            await post(call.bot, view)
            return
    # An answer to an interaction needs no permission in the channel.
    alert_id = await call.reply(_alert(call.bot, call.guild, view), keep_prompt=True)
    await _note(call.bot, view.match, call.interaction.channel_id or 0, alert_id)


async def redraw(bot: ChatClient, guild_id: int, number: int) -> None:
    if view := await posted.find(bot.core, guild_id, number):
        await show(bot, view)


async def show(bot: ChatClient, view: MatchView) -> None:
    """Bring the alert up to date, or raise one for a report that is held and has none."""
    match, guild = view.match, await guilds.settings(bot.core, view.match.guild_id)
    if match.alert_channel_id and match.alert_id:
        settled = join(" ", [_("Match #{number} is settled.", number=match.number), card_link(match)])
        alert = _alert(bot, guild, view) if view.is_unsettled else Reply(settled, match_card(view))
        await posting.edit(bot, match.guild_id, match.alert_channel_id, match.alert_id, alert)
    elif match.is_held and not await held_pings.held_until(bot.core, match) and not await _recover(bot, guild, match):
        posted_at = map(discord.utils.snowflake_time, await held_pings.alerts_of_same_press(bot.core, match))
        await post(bot, view, notify=all(at.timestamp() < bot.core.now() - SAME_PRESS_SECONDS for at in posted_at))


def _alert(bot: ChatClient, guild: Guild, view: MatchView) -> Reply:
    match, role = view.match, guild.moderator_role_id
    news = _("Match #{number} needs a moderator.", number=match.number)
    text = join(" ", [role_mention(role) if role else None, news, card_link(match)])
    return Reply(text, match_card(view), controls=verdict_buttons(bot, match), notify_roles=[role] if role else [])


def _channels(guild: Guild, match: Match) -> list[int]:
    """The log channel; with none, or if the bot cannot post there, where the match was reported."""
    return [channel_id for channel_id in dict.fromkeys([guild.log_channel_id, match.channel_id]) if channel_id]


async def _recover(bot: ChatClient, guild: Guild, match: Match) -> bool:
    """Whether an interaction had posted the alert before the bot was stopped."""
    is_it = posting.has_control(bot.routes["referee.uphold"].to(match.number))
    for channel_id in _channels(guild, match):
        with suppress(discord.NotFound, discord.Forbidden):
            if alert_id := await posting.find(bot, guild.id, channel_id, match.reported_at, is_it):
                await _note(bot, match, channel_id, alert_id)
                return True
    return False


async def post(bot: ChatClient, view: MatchView, *, notify: bool = True) -> None:
    guild = await guilds.settings(bot.core, view.match.guild_id)
    channels, alert = _channels(guild, view.match), _alert(bot, guild, view)
    alert = alert if notify else replace(alert, notify_roles=[])
    for channel_id in channels:
        try:
            alert_id = await posting.post_once(bot, guild.id, channel_id, alert, f"alert {view.match.number}")
        except (discord.NotFound, discord.Forbidden):
            if channel_id == channels[-1]:
                raise
        else:
            await _note(bot, view.match, channel_id, alert_id)
            return


async def _note(bot: ChatClient, match: Match, channel_id: int, alert_id: int) -> None:
    if match.alert_channel_id and match.alert_id:
        await posting.delete(bot, match.guild_id, match.alert_channel_id, match.alert_id)
    await posted.note_messages(bot.core, match, alert_channel_id=channel_id, alert_id=alert_id)
