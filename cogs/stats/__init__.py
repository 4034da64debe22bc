"""`/profile`, `/stats`, `/versus`, `/opponents`, and the context menus on a member."""

from bot.chat.client import ChatClient
from cogs.stats.breakdown import Breakdowns
from cogs.stats.member_menus import member_menus
from cogs.stats.profile import Profiles
from cogs.stats.rivals import Rivals


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Profiles())
    await bot.add_cog(Breakdowns())
    await bot.add_cog(Rivals())
    for menu in member_menus():
        bot.tree.add_command(menu)
