"""Pick-up queues in Discord: `/queue`, its panels, and the cards of its games."""

from bot.chat.client import ChatClient
from bot.core import changes
from bot.features.queue import flow
from cogs.queue import posts
from cogs.queue.admin import QueueAdmin
from cogs.queue.buttons import GAME_CARDS
from cogs.queue.commands import Queues
from cogs.queue.parties import Parties


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Queues())
    await bot.add_cog(QueueAdmin())
    await bot.add_cog(Parties())
    GAME_CARDS.register(bot)
    bot.outbox.register(flow.PANEL, posts.redraw_panel)
    bot.outbox.register(flow.LATE_PING, posts.ping_late)
    bot.outbox.register(flow.TIMED_OUT, posts.tell_timed_out)
    bot.outbox.register(flow.TIMER, lambda bot, guild_id, _subject: flow.catch_up(bot.core, guild_id))
    bot.outbox.register(changes.QUEUES, lambda bot, guild_id, player_id: flow.review(bot.core, guild_id, player_id))
