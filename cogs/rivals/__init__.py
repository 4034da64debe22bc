"""`/versus`, `/opponents`, and the context menus on a member."""

from bot.client import Ladderkeep
from cogs.rivals.commands import Rivals
from cogs.rivals.member_menus import member_menus


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Rivals())
    for menu in member_menus():
        bot.tree.add_command(menu)
