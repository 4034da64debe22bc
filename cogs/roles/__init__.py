"""`/roles`: Discord roles that follow a ladder or a league."""

from bot.client import Ladderkeep
from cogs.roles.commands import Roles
from cogs.roles.keeper import RoleKeeper


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Roles(RoleKeeper(bot)))
