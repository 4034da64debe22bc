"""`/ladder`: a moderator's control of the server's ladders."""

from bot.client import Ladderkeep
from cogs.ladder.commands import Ladders


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Ladders())
