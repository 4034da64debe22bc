"""`/board`: live boards and the weekly recap."""

from bot.chat.client import ChatClient
from bot.chat.guild_events import on_guild_change
from bot.core import changes
from bot.features.boards import boards, recaps
from cogs.boards import live, weekly
from cogs.boards.commands import Boards


async def setup(bot: ChatClient) -> None:
    bot.outbox.register(changes.BOARD, live.refresh)
    bot.outbox.register(boards.RENEWAL, live.renew)
    bot.outbox.register(recaps.TIMER, weekly.keep_time)
    bot.outbox.register(recaps.POST, weekly.post)
    bot.outbox.on_arrival(recaps.plan)
    on_guild_change(bot, boards.review)
    on_guild_change(bot, recaps.review)
    await bot.add_cog(Boards())
