"""Pick-up queues in Discord: `/queue`, its panels, and the cards of its games."""

from functools import partial

from bot.chat.client import ChatClient
from cogs.queue import game_buttons
from cogs.queue.commands import Queues
from cogs.queue.upkeep import keep_up

# Importing a module is what declares its routes.
__all__ = ["game_buttons", "setup"]


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Queues())
    bot.jobs.add(partial(keep_up, bot, retry_at={}), after_commit=2)
