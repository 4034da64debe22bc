"""Challenges in Discord: `/challenge`, its form, its card and its pings."""

from bot.chat.client import ChatClient
from bot.core import changes
from bot.features.challenges import flow
from cogs.challenges import notices
from cogs.challenges.buttons import GAME_CARDS
from cogs.challenges.commands import Challenges


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Challenges())
    GAME_CARDS.register(bot)
    bot.outbox.register(flow.NOTICE, notices.tell)
    bot.outbox.register(changes.CHALLENGES, lambda bot, guild_id, _subject: flow.review(bot.core, guild_id))
    bot.outbox.on_arrival(flow.plan)
