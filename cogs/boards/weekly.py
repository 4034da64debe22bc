"""Posts each weekly recap when it falls due. After downtime, only the latest is made up."""

import logging
from datetime import datetime

import discord

from bot.chat import Reply, channel_mention, posting
from bot.chat.client import ChatClient
from bot.chat.upkeep import RECHECK_SECONDS, Rounds, can_post, warn_moderators
from bot.core import guilds
from bot.drawing.renderer import RendererBusyError
from bot.features.boards import recaps
from bot.features.boards.recaps import WEEK, Subscription
from bot.features.ladders import ladders
from bot.i18n import _

log = logging.getLogger(__name__)


class WeeklyRecaps:
    def __init__(self, bot: ChatClient) -> None:
        self._bot = bot
        Rounds(bot, recaps.watched, self._visit)

    async def _visit(self, guild: discord.Guild) -> float:
        core = self._bot.core
        zone = (await guilds.settings(core, guild.id)).zone
        wait = float(RECHECK_SECONDS)
        for subscription in await recaps.of_guild(core, guild.id):
            slot = recaps.last_slot(subscription.weekday, core.now(), zone)
            if subscription.done_at < slot.timestamp():
                await self._post(guild, subscription, slot)
            wait = min(wait, (slot + WEEK).timestamp() - core.now())
        return wait

    async def _post(self, guild: discord.Guild, subscription: Subscription, slot: datetime) -> None:
        bot, channel_id = self._bot, subscription.channel_id
        ladder = await ladders.get(bot.core, guild.id, subscription.ladder_id)
        recap = await recaps.week_before(bot.core, ladder, slot)
        is_worth_posting = bool(recap.matches or recap.idle) and not ladder.archived
        blocked = is_worth_posting and not can_post(bot, guild.id, channel_id)
        if is_worth_posting and not blocked:
            try:
                await posting.post(bot, guild.id, channel_id, Reply(picture=recap))
            except (discord.Forbidden, discord.NotFound):
                blocked = True
            except (discord.HTTPException, RendererBusyError) as error:
                log.warning("The weekly recap of server %d will be tried again: %s", guild.id, error)
                return
        if blocked and subscription.blocked:
            return
        await recaps.note_attempt(bot.core, subscription, blocked=blocked)
        if blocked:
            warning = _(
                "I cannot post the weekly recap of {name} in {channel}. Give me View Channel and Send Messages there, "
                "or choose another channel with `/board recap`.",
                name=ladder.name,
                channel=channel_mention(channel_id),
            )
            await warn_moderators(bot, guild, None, warning)
