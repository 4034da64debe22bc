"""Matches in Discord: `/match`, the cards and their buttons."""

from functools import partial

from bot.client import Ladderkeep
from cogs.match.commands import Matches
from cogs.match.upkeep import keep_up


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Matches())
    bot.jobs.add(partial(keep_up, bot), after_commit=2)
