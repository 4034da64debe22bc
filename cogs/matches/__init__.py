"""Matches in Discord: `/match`, the cards and their buttons."""

from functools import partial

from bot.chat.client import ChatClient
from cogs.matches.commands import Matches
from cogs.matches.upkeep import keep_up


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Matches())
    bot.jobs.add(partial(keep_up, bot), after_commit=2)
