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
        where = (post.channel_id, post.message_id) if post.message_id else await _post(bot, post, reply)
    except discord.HTTPException as error:
        # A message that is out of reach may be back by the next change. One that is deleted or refused is not.
        if isinstance(error, discord.NotFound) or not (post.message_id or will_pass(error)):
            await posts.forget(bot.core, post)
        raise
    await (posts.note(bot.core, post, *where, ending.podium) if where else posts.forget(bot.core, post))


async def _post(bot: ChatClient, post: PodiumPost, reply: Reply) -> tuple[int, int] | None:
    """In its own channel, or if that is gone or closed to the bot, in the log channel. Returns channel and message."""
    log_channel_id = (await guilds.settings(bot.core, post.guild_id)).log_channel_id
    channels = [*filter(None, dict.fromkeys([post.channel_id, log_channel_id]))]
    for channel_id in channels:
        try:
            return channel_id, await posting.post_once(
                bot, post.guild_id, channel_id, reply, answered_since=post.asked_at
            )
        except (discord.Forbidden, discord.NotFound):
            if channel_id == channels[-1]:
                raise
    return None
