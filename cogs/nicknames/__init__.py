"""Ratings in nicknames. The command for them is `/privacy nickname`."""

from bot.chat.client import ChatClient
from bot.chat.guild_events import on_guild_change
from bot.core import changes
from bot.features.nicknames import wearers
from cogs.nicknames import keeper


async def setup(bot: ChatClient) -> None:
    bot.outbox.register(changes.NICKNAMES, keeper.keep)
    bot.outbox.register(changes.NICKNAME_REMOVAL, keeper.give_back_to_deleted)
    on_guild_change(bot, wearers.review)
