"""`/setup`, and keeping track of which servers the bot is in."""

from bot.chat.client import ChatClient
from cogs.servers.retention import Retention
from cogs.servers.settings import Settings


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Settings())
    await bot.add_cog(retention := Retention(bot))
    bot.jobs.add(retention.keep_up, after_commit=60)
