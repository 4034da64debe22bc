"""Posts each weekly recap when it falls due. After downtime, only the latest is made up."""

from contextlib import suppress

import discord

from bot.chat import Reply, channel_mention, posting
from bot.chat.client import ChatClient
from bot.chat.warnings import warn_moderators
from bot.core import guilds
from bot.features.boards import recaps
from bot.features.boards.pictures.recap import RecapPicture
from bot.features.ladders import ladders
from bot.i18n import DEFAULT_LANGUAGE, _


async def keep_time(bot: ChatClient, guild_id: int, timer: tuple[int, int]) -> int | None:
    return await recaps.keep_time(bot.core, guild_id, timer)


async def post(bot: ChatClient, guild_id: int, ladder_id: int) -> None:
    core = bot.core
    if not (subscription := await recaps.find(core, guild_id, ladder_id)):
        return
    ladder, channel_id = await ladders.get(core, guild_id, ladder_id), subscription.channel_id
    slot = recaps.last_slot(subscription.weekday, core.now(), (await guilds.settings(core, guild_id)).zone)
    recap = await recaps.week_before(core, ladder, slot)
    is_worth_posting = bool(recap.matches or recap.idle) and not ladder.archived
    reply = Reply(picture=RecapPicture(DEFAULT_LANGUAGE, recap))
    blocked = is_worth_posting and not await _send(bot, guild_id, channel_id, reply, str(slot.date()))
    if blocked != subscription.blocked:
        await recaps.note_attempt(core, subscription, blocked=blocked)
        if blocked and (guild := bot.joined(guild_id)):
            warning = _(
                "I cannot post the weekly recap of {name} in {channel}. Give me View Channel and Send Messages there, "
                "or choose another channel with `/board recap`.",
                name=ladder.name,
                channel=channel_mention(channel_id),
            )
            await warn_moderators(bot, guild, None, warning)


async def _send(bot: ChatClient, guild_id: int, channel_id: int, reply: Reply, name: str) -> bool:
    """Returns whether the bot may post there. Discord can know of a lost permission before the bot has heard."""
    if bot.channel_in(guild_id, channel_id) and posting.can_post(bot, guild_id, channel_id):
        with suppress(discord.Forbidden):
            await posting.post_once(bot, guild_id, channel_id, reply, name)
            return True
    return False
