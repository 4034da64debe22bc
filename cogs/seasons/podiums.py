"""Posts podiums, and keeps them true."""

import discord

from bot.chat import Call, Reply, posting
from bot.chat.client import ChatClient
from bot.chat.faults import will_pass
from bot.core import guilds
from bot.features.seasons import posts
from bot.features.seasons.posts import PODIUM, PodiumPost
from cogs.seasons.wording import podium_reply


async def answer_with(call: Call, post: PodiumPost) -> None:
    async with call.bot.outbox.holding(PODIUM, post.guild_id, post.id) as held:
        ending = await posts.ending_of(call.core, post)
        message_id = await call.reply(podium_reply(post, ending), keep_prompt=not post.announces_end)
        await posts.note(call.core, post, post.channel_id, message_id, ending.podium)
        held.done()


async def draw(bot: ChatClient, guild_id: int, post_id: int) -> None:
    if (post := await posts.start_drawing(bot.core, guild_id, post_id)) is None:
        return
    ending = await posts.ending_of(bot.core, post)
    reply = podium_reply(post, ending)
    try:
        if post.message_id:
            await posting.edit(bot, guild_id, post.channel_id, post.message_id, reply)
            where: tuple[int, int] | None = post.channel_id, post.message_id
        else:
            where = await announce(bot, guild_id, post.channel_id, reply, post.asked_at)
    except discord.HTTPException as error:
        # A message that is out of reach may be back by the next change. One that is deleted or refused is not.
        if isinstance(error, discord.NotFound) or not (post.message_id or will_pass(error)):
            await posts.forget(bot.core, post)
        raise
    await (posts.note(bot.core, post, *where, ending.podium) if where else posts.forget(bot.core, post))


async def announce(
    bot: ChatClient, guild_id: int, own_channel_id: int | None, reply: Reply, asked_at: int | None = None
) -> tuple[int, int] | None:
    """In its own channel, or if that is gone or closed to the bot, in the log channel. Returns channel and message."""
    log_channel_id = (await guilds.settings(bot.core, guild_id)).log_channel_id
    channels = [*filter(None, dict.fromkeys([own_channel_id, log_channel_id]))]
    for channel_id in channels:
        try:
            return channel_id, await posting.post_once(bot, guild_id, channel_id, reply, answered_since=asked_at)
        except (discord.Forbidden, discord.NotFound):
            if channel_id == channels[-1]:
                raise
    return None
