"""`/wheel` and `/wheel-admin`."""

from bot.chat.client import ChatClient
from bot.core.changes import WHEEL_NAMES
from bot.features.wheels import choices, directory
from cogs.wheels import playing
from cogs.wheels.admin import WheelAdmin
from cogs.wheels.public import Wheels


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Wheels())
    await bot.add_cog(WheelAdmin())
    bot.outbox.register(WHEEL_NAMES, lambda bot, guild_id, _subject: directory.follow_language(bot.core, guild_id))
    bot.outbox.register(choices.DUE, playing.take_best)
    bot.outbox.register(choices.CARD, playing.redraw)
    bot.outbox.on_arrival(choices.plan)
