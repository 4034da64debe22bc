"""Seasons in Discord: `/season`, and the job that ends them on schedule."""

from functools import partial

from bot.client import Ladderkeep
from cogs.season.commands import Seasons
from cogs.season.upkeep import keep_up


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Seasons())
    bot.jobs.add(partial(keep_up, bot), after_commit=5)
