"""`/roles`: Discord roles that follow a ladder or a league."""

from bot.chat.client import ChatClient
from cogs.roles.commands import Roles
from cogs.roles.keeper import RoleKeeper


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Roles(RoleKeeper(bot)))
