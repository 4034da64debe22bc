"""`/league` and `/league-admin`."""

from functools import partial

from bot.chat.client import ChatClient
from cogs.leagues.admin import LeagueAdmin
from cogs.leagues.posts import keep_up
from cogs.leagues.public import Leagues


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Leagues())
    await bot.add_cog(LeagueAdmin())
    bot.jobs.add(partial(keep_up, bot), after_commit=2)
