"""`/league` and `/league-admin`."""

from bot.chat.client import ChatClient
from bot.core.changes import NIGHT, PLAYER_POSTS
from bot.features.leagues import posts
from cogs.leagues import night_posts, pages
from cogs.leagues.admin import LeagueAdmin
from cogs.leagues.public import Leagues


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Leagues())
    await bot.add_cog(LeagueAdmin())
    bot.outbox.register(posts.POST, pages.redraw_event, resumes=True)
    bot.outbox.register(
        PLAYER_POSTS, lambda bot, guild_id, player: posts.redraw_with_player(bot.core, guild_id, player)
    )
    bot.outbox.register(NIGHT, night_posts.redraw, resumes=True)
    bot.outbox.on_arrival(posts.redraw_recent)
