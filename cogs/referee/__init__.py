"""`/referee`: settling disputes and correcting the record."""

from bot.chat.client import ChatClient
from cogs.referee.commands import Referee


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Referee())
