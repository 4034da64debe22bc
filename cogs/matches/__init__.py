"""Matches in Discord: `/match`, the cards and their buttons."""

from bot.chat.client import ChatClient
from bot.core import cards, changes, pings
from bot.features.matches import confirmation, deadlines, posted, promotions
from cogs.matches import alerts, announcements, posts, results
from cogs.matches.commands import Matches
from cogs.matches.release import release


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Matches())
    outbox, core = bot.outbox, bot.core
    outbox.register(cards.CARD, posts.redraw, warning=posts.out_of_reach, resumes=True)
    outbox.register(cards.OLD_CARD, posts.redraw_if_untrue, resumes=True)
    outbox.register(cards.RESULT, results.draw, resumes=True)
    outbox.register(cards.OLD_RESULT, results.draw_later, resumes=True)
    outbox.register(cards.ALERT, alerts.redraw)
    outbox.register(promotions.PROMOTION, announcements.announce)
    outbox.register(pings.RELEASE, release)
    outbox.register(deadlines.REMINDER, posts.remind)
    outbox.register(confirmation.WITHDRAWAL, posts.tell_of_withdrawal)
    outbox.register(cards.TIMER, lambda _bot, guild_id, _subject: deadlines.settle_due(core, guild_id))
    outbox.register(changes.LATER_CARDS, lambda _bot, guild_id, since: posted.recheck_later(core, guild_id, *since))
    outbox.register(changes.PLAYER_CARDS, lambda _bot, guild_id, player: posted.recheck_player(core, guild_id, player))
    outbox.on_arrival(deadlines.plan)
