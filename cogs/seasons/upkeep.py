"""The background job that ends seasons on schedule and posts their podiums."""

import logging

import discord

from bot.chat import posting
from bot.chat.client import ChatClient
from bot.core import guilds
from bot.core.records import UnpostedPodium
from bot.features.seasons import schedule
from cogs.seasons.wording import announcement

RETRY_SECONDS = 300

log = logging.getLogger(__name__)


async def keep_up(bot: ChatClient) -> int | None:
    retry = None
    next_end = await schedule.end_due(bot.core)
    for podium in await schedule.unposted(bot.core):
        try:
            await _post(bot, podium)
        except discord.HTTPException as error:
            log.warning("Could not post a season's podium in server %d yet: %s", podium.guild_id, error)
            retry = bot.core.now() + RETRY_SECONDS
        else:
            await schedule.forget(bot.core, podium)
    return min(filter(None, [next_end, retry]), default=None)


async def _post(bot: ChatClient, podium: UnpostedPodium) -> None:
    """Where the end was scheduled, or if that channel is gone or closed to the bot, in the log channel."""
    reply = announcement(await schedule.outcome_of(bot.core, podium))
    log_channel_id = (await guilds.settings(bot.core, podium.guild_id)).log_channel_id
    for channel_id in filter(None, dict.fromkeys([podium.channel_id, log_channel_id])):
        try:
            await posting.post(bot, podium.guild_id, channel_id, reply)
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("Cannot post a season's podium in channel %d: %s", channel_id, error)
        else:
            return
