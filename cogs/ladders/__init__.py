"""`/leaderboard`, and `/ladder`: a moderator's control of the server's ladders."""

from bot.chat.client import ChatClient
from cogs.ladders.commands import Ladders
from cogs.ladders.leaderboard import Leaderboard


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Ladders())
    await bot.add_cog(Leaderboard())
