"""Announces promotions under a match's card, and takes them back if the match changes or a player hides."""

from contextlib import suppress

import discord

from bot.chat import Reply, posting
from bot.chat.client import ChatClient
from bot.features.matches import posted, promotions
from bot.i18n import _, lines
from cogs.matches.wording import card_link


async def announce(bot: ChatClient, guild_id: int, number: int) -> None:
    view = await posted.find(bot.core, guild_id, number)
    if view is None or (post := await promotions.post_of(bot.core, view.match)) is None:
        return
    match, where = view.match, (guild_id, view.match.channel_id or 0)
    news = [
        _(
            "🎉 **{name}** is promoted to **{rank}** on {ladder}!",
            name=player.label,
            rank=rank.label,
            ladder=view.ladder.name,
        )
        for player, rank in promotions.promoted(view)
    ]
    reply = Reply(lines(*news, card_link(match)))
    if not news:
        if post.message_id:
            await posting.take_down(bot, guild_id, (where[1], post.message_id))
        await promotions.note(bot.core, match, None)
    elif post.message_id:
        with suppress(discord.NotFound):
            await posting.edit(bot, *where, post.message_id, reply)
    else:
        message_id = await posting.post_once(bot, *where, reply) if posting.can_post(bot, *where) else None
        await promotions.note(bot.core, match, message_id)
