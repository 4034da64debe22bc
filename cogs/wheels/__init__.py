"""`/wheel` and `/wheel-admin`."""

from bot.client import Ladderkeep
from cogs.wheels.admin import WheelAdmin
from cogs.wheels.public import Wheels


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Wheels())
    await bot.add_cog(WheelAdmin())
