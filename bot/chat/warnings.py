"""Tells a server's moderators of what keeps the bot from doing its work there."""

import logging
from contextlib import suppress

import discord

from bot.chat import Card, Colour, Reply, channel_mention, faults, posting
from bot.chat.client import ChatClient
from bot.chat.deliveries import Delivery
from bot.core import guilds
from bot.core.outbox import Topic
from bot.i18n import ENGLISH, Text, _
from storage import outbox

QUIET_SECONDS = 7 * 24 * 60 * 60
# While its row lasts, the moderators are not told again of that topic's trouble in that channel.
WARNED = Topic[tuple[str, int]]("moderators.warned", needs_discord=False)

log = logging.getLogger(__name__)


async def warn_moderators(bot: ChatClient, guild: discord.Guild, nearby: int | None, warning: Text) -> None:
    log.warning("Server %d: %s", guild.id, ENGLISH(warning))
    for channel_id in await _channels(bot, guild, nearby):
        with suppress(discord.HTTPException):
            await posting.post(bot, guild.id, channel_id, Reply(card=Card(None, warning, colour=Colour.WAITING)))
            return


async def warn_once(
    bot: ChatClient, guild: discord.Guild, trouble: tuple[str, int], warning: Text, nearby: int | None = None
) -> None:
    """`trouble` is its name and its channel."""
    if await outbox.get(bot.core.db.quick, WARNED.key(guild.id, trouble)) is None:
        async with bot.core.db.write() as db:
            await WARNED.add(db, guild.id, trouble, bot.core.now() + QUIET_SECONDS)
        await warn_moderators(bot, guild, nearby, warning)


async def tell_once(bot: ChatClient, guild: discord.Guild, nearby: int | None, news: Reply) -> bool:
    """For a handler of the outbox whose row is this message. Returns whether any channel took it."""
    for channel_id in await _channels(bot, guild, nearby):
        try:
            await posting.post_once(bot, guild.id, channel_id, news)
        except discord.HTTPException as error:
            if faults.will_pass(error):
                raise
        else:
            return True
    return False


async def _channels(bot: ChatClient, guild: discord.Guild, nearby: int | None) -> list[int]:
    """Where to try, in order: the log channel, a nearby channel and the server's system channel."""
    settings = await guilds.settings(bot.core, guild.id)
    wanted = (settings.log_channel_id, nearby, guild.system_channel and guild.system_channel.id)
    return [each for each in wanted if each and posting.can_post(bot, guild.id, each)]


async def tell_of_refusal(bot: ChatClient, delivery: Delivery, error: discord.HTTPException) -> None:
    """Nothing is said of what nobody can mend, such as a deleted message, or of old messages that nobody waits for."""
    (guild_id, name, subject), channel_id = delivery.entry.key, delivery.channel_id
    guild, registered = bot.joined(guild_id), bot.outbox.topics[name]
    if guild is None or channel_id is None or registered.topic.background:
        return
    if error.code == faults.THREAD_ARCHIVED:
        warning = _(
            "Some of my messages in {channel} are out of date, because that thread is archived. "
            "Any new message there lets me update it again.",
            channel=channel_mention(channel_id),
        )
    elif isinstance(error, discord.Forbidden):
        warning = registered.warning(subject, channel_id) if registered.warning else _closed(channel_id)
    else:
        return
    await warn_once(bot, guild, (name, channel_id), warning)


def _closed(channel_id: int) -> Text:
    return _(
        "I cannot post or update my messages in {channel}. Give me View Channel and Send Messages there.",
        channel=channel_mention(channel_id),
    )
