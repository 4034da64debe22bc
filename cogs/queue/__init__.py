"""Pick-up queues in Discord: `/queue`, its panels, and the cards of its games."""

from bot.chat.client import ChatClient
from bot.core import changes
from bot.features.queue import aftermath, calling, flow, reminders, seats, substitutes
from cogs.queue import drafts, posts, subs
from cogs.queue.admin import QueueAdmin
from cogs.queue.buttons import GAME_CARDS
from cogs.queue.commands import Queues
from cogs.queue.parties import Parties


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Queues())
    await bot.add_cog(QueueAdmin())
    await bot.add_cog(Parties())
    GAME_CARDS.register(bot)
    bot.outbox.register(flow.PANEL, posts.redraw_panel, resumes=True)
    bot.outbox.register(aftermath.FOOT, posts.repost_panel)
    bot.outbox.register(calling.CALL, posts.call_role)
    bot.outbox.register(reminders.REMINDER, drafts.remind_captain)
    bot.outbox.register(reminders.POSTED, drafts.take_reminder_down)
    bot.outbox.register(substitutes.CARD, subs.draw)
    bot.outbox.register(seats.SEATED, subs.tell_substitute)
    bot.outbox.register(aftermath.SUB_REVIEW, lambda bot, guild_id, each: substitutes.review(bot.core, guild_id, each))
    bot.outbox.on_arrival(substitutes.plan)
    bot.outbox.register(flow.LATE_PING, posts.ping_late)
    bot.outbox.register(flow.TIMED_OUT, posts.tell_timed_out)
    bot.outbox.register(flow.TIMER, lambda bot, guild_id, _subject: flow.catch_up(bot.core, guild_id))
    bot.outbox.register(changes.QUEUES, lambda bot, guild_id, player_id: flow.review(bot.core, guild_id, player_id))
