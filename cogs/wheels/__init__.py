"""`/wheel` and `/wheel-admin`."""

from bot.chat.client import ChatClient
from cogs.wheels.admin import WheelAdmin
from cogs.wheels.public import Wheels


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Wheels())
    await bot.add_cog(WheelAdmin())
