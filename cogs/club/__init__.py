"""The club panel, what its buttons open, and `/rules`."""

from bot.chat.client import ChatClient
from bot.chat.guild_events import on_guild_change
from bot.core import changes
from bot.features.club import panels
from cogs.club import panel
from cogs.club.rules import RulesCommand


async def setup(bot: ChatClient) -> None:
    bot.outbox.register(changes.CLUB_PANEL, panel.redraw)
    on_guild_change(bot, panels.review)
    await bot.add_cog(RulesCommand())
