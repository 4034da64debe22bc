"""Scheduled games in Discord: one card and one set of result buttons, whoever owns the game.

An owner's cog words the card with `card.game_card` and `buttons.result_buttons`, and hands that to `posts.GameCards`.
"""

from bot.chat.client import ChatClient
from bot.core import changes, games
from cogs.games import buttons, leavers, orders, places, posts, venue

# Importing a module is what declares its routes.
__all__ = ["buttons", "leavers", "orders", "places", "setup", "venue"]


async def setup(bot: ChatClient) -> None:
    bot.outbox.register(games.PING, posts.announce)
    bot.outbox.register(games.NUDGE, posts.nudge)
    bot.outbox.register(changes.GAME_FIGURES, posts.refresh)
    bot.outbox.on_arrival(games.plan)
