"""Seasons in Discord: `/season`, their scheduled ends and their podiums."""

from bot.chat.client import ChatClient
from bot.core.changes import PODIUMS
from bot.features.seasons import posts, repeats, schedule
from bot.features.seasons.model import END
from cogs.seasons import podiums, repeating
from cogs.seasons.commands import Seasons


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Seasons())
    bot.outbox.register(END, lambda bot, guild_id, _subject: schedule.end_due(bot.core, guild_id))
    bot.outbox.register(PODIUMS, lambda bot, guild_id, _subject: posts.review(bot.core, guild_id))
    bot.outbox.register(posts.PODIUM, podiums.draw, resumes=True)
    bot.outbox.register(repeats.NOTICE, repeating.give_notice)
    bot.outbox.on_arrival(repeats.plan)
    bot.outbox.on_arrival(schedule.set_timer)
    bot.outbox.on_arrival(posts.doubt_all)
