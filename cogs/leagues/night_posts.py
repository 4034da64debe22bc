"""Posts a night's card, and keeps it true."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat import Call, Reply, posting
from bot.chat.client import ChatClient
from bot.core.changes import NIGHT
from bot.features.nights import board, running
from bot.features.nights.board import Board
from cogs.leagues import night_card, night_controls


def _reply(shown: Board) -> Reply:
    return Reply(card=night_card.card(shown), controls=night_controls.of_card(shown), is_live=True)


async def answer_with_card(call: Call, night_id: int) -> None:
    """Right after the write that calls for a new card. An answer needs no permission in the channel."""
    async with call.bot.outbox.holding(NIGHT, call.guild.id, night_id) as held:
        if shown := await board.show(call.core, call.guild.id, night_id):
            card_id = await call.reply(_reply(shown))
            await running.note_card(call.core, call.guild.id, night_id, call.actor.channel_id or 0, card_id)
            held.done()


@asynccontextmanager
async def changing(call: Call, night_id: int) -> AsyncIterator[None]:
    """Acknowledges a control, and draws the card after the block. A failure to draw is left to the outbox."""
    await call.defer_update()
    pressed = None if call.on_private_message else call.interaction.message
    async with call.bot.outbox.holding(NIGHT, call.guild.id, night_id) as held:
        yield
        if shown := await board.show(call.core, call.guild.id, night_id):
            with suppress(discord.HTTPException):
                if pressed and pressed.id == shown.night.card_id:
                    await call.update(_reply(shown))
                    held.done()
                elif await _edited(call.bot, shown):
                    held.done()


async def redraw(bot: ChatClient, guild_id: int, night_id: int) -> None:
    """The card of an open night is posted again if it was deleted."""
    shown = await board.show(bot.core, guild_id, night_id)
    if shown is None or await _edited(bot, shown):
        return
    night = shown.night
    if night.channel_id and night.ended_at is None:
        # The bot may have been stopped between answering with the card and noting it.
        since = None if night.card_id else night.opened_at
        card_id = await posting.post_once(bot, guild_id, night.channel_id, _reply(shown), answered_since=since)
        await running.note_card(bot.core, guild_id, night_id, night.channel_id, card_id)


async def _edited(bot: ChatClient, shown: Board) -> bool:
    night = shown.night
    if night.channel_id and night.card_id:
        with suppress(discord.NotFound):
            await posting.edit(bot, shown.league.guild_id, night.channel_id, night.card_id, _reply(shown))
            return True
    return False
