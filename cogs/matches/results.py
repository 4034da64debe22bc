"""A match's copy in a results channel. It is posted once the match counts, and then follows every change to it."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import Reply, posting
from bot.chat.client import ChatClient
from bot.core.cards import RESULT
from bot.core.records import Status
from bot.features.matches import posted
from bot.features.matches.views import MatchView
from cogs.matches.card import match_card


async def draw(bot: ChatClient, guild_id: int, number: int) -> None:
    """One that was deleted by hand stays deleted."""
    view = await posted.find(bot.core, guild_id, number)
    post = await posted.result_post(bot.core, view.match) if view else None
    if view is None or post is None:
        return
    if message_id := post.message_id:
        with suppress(discord.NotFound):
            await posting.edit(bot, guild_id, post.channel_id, message_id, _copy(view))
    elif view.match.status is Status.CONFIRMED:
        message_id = await posting.post_once(bot, guild_id, post.channel_id, _copy(view))
    if message_id:
        await posted.note_result(bot.core, view, message_id)


async def draw_later(bot: ChatClient, guild_id: int, number: int) -> None:
    async with bot.outbox.holding(RESULT, guild_id, number):
        await draw(bot, guild_id, number)


def _copy(view: MatchView) -> Reply:
    """Its last field, where the match stands, is left out for one that simply counts."""
    card = match_card(view)
    is_plain = view.match.status is Status.CONFIRMED and not view.match.is_contested
    return Reply(card=replace(card, fields=card.fields[:-1]) if is_plain else card)
