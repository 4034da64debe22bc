"""`/referee`: settling disputes and correcting the record."""

from bot.client import Ladderkeep
from cogs.referee.commands import Referee


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Referee())
