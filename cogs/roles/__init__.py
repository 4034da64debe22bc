"""`/roles`: Discord roles that follow a ladder or a league."""

from bot.chat.client import ChatClient
from bot.chat.guild_events import on_guild_change
from bot.core import changes
from bot.features.roles import roles
from cogs.roles import keeper
from cogs.roles.commands import Roles


async def setup(bot: ChatClient) -> None:
    bot.outbox.register(changes.ROLES, keeper.keep)
    bot.outbox.register(changes.ROLE_REMOVAL, keeper.take_from_deleted)
    bot.outbox.register(roles.ABSENTEES, lambda bot, guild_id, _subject: roles.try_absentees(bot.core, guild_id))
    bot.outbox.on_arrival(roles.plan)
    on_guild_change(bot, roles.review)
    await bot.add_cog(Roles())
