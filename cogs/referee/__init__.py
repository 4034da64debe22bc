"""`/referee`: settling disputes and correcting the record."""

from bot.chat.client import ChatClient
from bot.core.claims import MESSAGES
from bot.features.referee.claims import plan_messages
from cogs.referee import claims
from cogs.referee.commands import Referee


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Referee())
    await bot.add_cog(claims.Claims())
    bot.outbox.register(MESSAGES, claims.redraw)
    bot.outbox.on_arrival(plan_messages)
