"""Keeps the posted picture of an event true to its record."""

import logging

import discord

from bot.chat import Call, posting
from bot.chat.client import ChatClient
from bot.chat.failures import will_pass
from bot.core import guilds
from bot.drawing.renderer import RendererBusyError
from bot.features.leagues import League, LeagueSeason, posts, results
from bot.features.leagues.posts import Post
from bot.features.leagues.results import ScoredEvent
from cogs.leagues import pages

RETRY_SECONDS = 300

log = logging.getLogger(__name__)


async def remember(call: Call, report: ScoredEvent, message_id: int) -> None:
    await posts.note(call.core, report.held.event, call.actor.channel_id or 0, message_id)


async def redraw(call: Call, league: League, season: LeagueSeason, only: ScoredEvent | None = None) -> None:
    """The season's latest posts, or `only` one event's. The change stands even where Discord refuses the edit."""
    for post in await posts.to_redraw(call.core, season, only.held.event if only else None):
        await _edit(call.bot, post, await results.report(call.core, league, post.event_number))


async def keep_up(bot: ChatClient) -> int | None:
    """The background job that takes a player who has hidden out of the posts that show them."""
    retry = None
    for post, report in await posts.stale(bot.core):
        if await _edit(bot, post, report):
            await posts.mark_redrawn(bot.core, post, report)
        else:
            retry = bot.core.now() + RETRY_SECONDS
    return retry


async def _edit(bot: ChatClient, post: Post, report: ScoredEvent) -> bool:
    """Returns False if another try may succeed."""
    guild_id = report.league.guild_id
    reply = pages.event_reply(report, (await guilds.settings(bot.core, guild_id)).zone)
    try:
        await posting.edit(bot, guild_id, post.channel_id, post.message_id, reply)
    except (discord.HTTPException, RendererBusyError) as error:
        log.info("Could not redraw event %d in server %d: %s", post.event_number, guild_id, error)
        return isinstance(error, discord.HTTPException) and not will_pass(error)
    return True
