"""Seasons in Discord: `/season`, and the job that ends them on schedule."""

from functools import partial

from bot.chat.client import ChatClient
from cogs.seasons.commands import Seasons
from cogs.seasons.upkeep import keep_up


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Seasons())
    bot.jobs.add(partial(keep_up, bot), after_commit=5)
