"""Keeps the posted picture of an event true to its record."""

import logging

import discord

from bot.chat import Call, posting
from bot.images.renderer import RendererBusyError
from bot.services.leagues import League, LeagueSeason, posts, results
from bot.services.leagues.results import Report
from cogs.leagues import pages

log = logging.getLogger(__name__)


async def remember(call: Call, report: Report, message_id: int) -> None:
    await posts.note(call.core, report.held.event, call.actor.channel_id or 0, message_id)


async def redraw(call: Call, league: League, season: LeagueSeason, only: Report | None = None) -> None:
    """The season's latest posts, or `only` one event's. The change stands even where Discord refuses the edit."""
    for post in await posts.to_redraw(call.core, season, only.held.event if only else None):
        reply = pages.event_reply(call, await results.report(call.core, league, post.event_number))
        try:
            await posting.edit(call.bot, call.guild.id, post.channel_id, post.message_id, reply)
        except (discord.HTTPException, RendererBusyError) as error:
            log.info("Could not redraw event %d in server %d: %s", post.event_number, call.guild.id, error)
