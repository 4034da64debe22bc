"""`/web`: publishing a server, and the keys of its API."""

from bot.chat.client import ChatClient
from cogs.web.commands import Web


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Web())
