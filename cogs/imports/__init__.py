"""`/data`: bringing a history in, and taking an import back."""

from bot.chat.client import ChatClient
from cogs.imports.commands import Data


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Data())
