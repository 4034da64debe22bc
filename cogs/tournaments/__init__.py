"""Tournaments in Discord: their commands, their live message and the cards of their games."""

from bot.chat.client import ChatClient
from bot.core import changes
from bot.features.tournaments import mending, pairing, topics
from cogs.tournaments import looking, notices, posts, signup
from cogs.tournaments.admin import TournamentAdmin
from cogs.tournaments.game_cards import GAME_CARDS
from cogs.tournaments.public import Tournaments

# Importing a module is what declares its routes.
__all__ = ["looking", "setup", "signup"]


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Tournaments())
    await bot.add_cog(TournamentAdmin())
    GAME_CARDS.register(bot)
    bot.outbox.register(changes.TOURNAMENT, posts.redraw, resumes=True)
    bot.outbox.register(topics.NEWS, notices.tell)
    bot.outbox.register(topics.DEADLINE, notices.alert)
    bot.outbox.register(topics.EVENT, notices.record_event)
    bot.outbox.register(topics.PAIR, lambda bot, guild_id, subject: pairing.pair(bot.core, guild_id, subject))
    bot.outbox.register(topics.REVIEW, lambda bot, guild_id, subject: mending.review(bot.core, guild_id, subject))
    bot.outbox.on_arrival(mending.plan)
