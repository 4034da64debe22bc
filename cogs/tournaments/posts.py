"""Keeps a tournament's live message and its podium true."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import Call, Reply, mention, posting
from bot.chat.client import ChatClient
from bot.chat.wording import short
from bot.core import changes
from bot.features.tournaments import LIVE, Status, endings, pictures, views
from bot.features.tournaments.state import State
from bot.i18n import _, join, lines
from bot.scoring.ratings.decay import DAY
from cogs.tournaments.message import tournament_reply


async def redraw(bot: ChatClient, guild_id: int, tournament_id: int) -> None:
    state = await views.state_of(bot.core, guild_id, tournament_id)
    if state and state.tournament.channel_id:
        language = await posting.server_language(bot, guild_id)
        await _draw_message(bot, state, language)
        await _draw_podium(bot, state, language)


async def _draw_message(bot: ChatClient, state: State, language: str) -> None:
    tournament, reply = state.tournament, tournament_reply(state, language)
    if tournament.card_id:
        with suppress(discord.NotFound):
            await posting.edit(bot, tournament.guild_id, tournament.channel_id, tournament.card_id, reply)
            return
    if tournament.status in LIVE:
        card_id = await posting.post_once(bot, tournament.guild_id, tournament.channel_id, reply)
        await endings.note_messages(bot.core, tournament.id, card_id=card_id)


async def _draw_podium(bot: ChatClient, state: State, language: str) -> None:
    """It comes down if a correction opens the tournament again."""
    tournament = state.tournament
    where = bot, tournament.guild_id, tournament.channel_id
    if tournament.status is not Status.FINISHED:
        if tournament.podium_card_id:
            await posting.delete(*where, tournament.podium_card_id)
            await endings.note_messages(bot.core, tournament.id, podium_card_id=None)
    elif tournament.podium_card_id:
        with suppress(discord.NotFound):
            await posting.edit(*where, tournament.podium_card_id, _podium(state, language))
    elif bot.core.now() < (tournament.ended_at or 0) + DAY:
        podium_card_id = await posting.post_once(*where, _podium(state, language), "podium")
        await endings.note_messages(bot.core, tournament.id, podium_card_id=podium_card_id)


def _podium(state: State, language: str) -> Reply:
    champion = state.by_seed[state.draw.places[0].entrant]
    members = [player.discord_id for player in champion.players if player.discord_id]
    names = {"name": short(champion.name), "tournament": state.tournament.name}
    text = lines(
        _("🏆 **{name}** win **{tournament}**!", **names)
        if state.options.team_size > 1
        else _("🏆 **{name}** wins **{tournament}**!", **names),
        join(" ", map(mention, members)) if members else None,
    )
    return Reply(text, picture=pictures.podium_picture(language, views.view_of(state)), notify=members)


async def answer_with_message(call: Call, tournament_id: int) -> None:
    """Answer the command that made a tournament with its live message, in place of one that the outbox has posted."""
    async with call.bot.outbox.holding(changes.TOURNAMENT, call.guild.id, tournament_id) as held:
        if (state := await views.state_of(call.core, call.guild.id, tournament_id)) is None:
            return
        card_id = await call.reply(replace(tournament_reply(state, call.server_language), is_live=True))
        await endings.note_messages(call.core, tournament_id, card_id=card_id)
        held.done()
    if earlier := state.tournament.card_id:
        await posting.delete(call.bot, call.guild.id, state.tournament.channel_id, earlier)
