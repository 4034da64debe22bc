"""`/league` and `/league-admin`."""

from bot.client import Ladderkeep
from cogs.leagues.admin import LeagueAdmin
from cogs.leagues.public import Leagues


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Leagues())
    await bot.add_cog(LeagueAdmin())
