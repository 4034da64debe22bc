"""`/setup`, and keeping track of which servers the bot is in."""

from bot.chat import refused, warnings
from bot.chat.client import ChatClient
from bot.chat.guild_events import on_guild_change
from bot.core import changes
from bot.features.servers.retention import ROLL_CALL, plan_roll_call
from cogs.servers import visibility
from cogs.servers.retention import Retention
from cogs.servers.settings import Settings


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Settings())
    await bot.add_cog(retention := Retention(bot))
    bot.outbox.register(ROLL_CALL, lambda *_row: retention.count_down(), at_start=True)
    bot.outbox.on_arrival(plan_roll_call)
    bot.outbox.register(changes.ARRIVED, _plan_server)
    bot.outbox.register(visibility.NOTICE, visibility.tell_of_hiding)
    bot.outbox.register(warnings.WARNED, _forget)
    bot.outbox.register(refused.SET_ASIDE, _forget)
    on_guild_change(bot, lambda _core, guild_id: refused.review(bot, guild_id))


async def _plan_server(bot: ChatClient, guild_id: int, _subject: int) -> None:
    await changes.plan(bot.core, guild_id, bot.outbox.planners)


async def _forget(_bot: ChatClient, _guild_id: int, _subject: object) -> None:
    """The row's end is all that is needed."""
