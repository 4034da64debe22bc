"""Plays a spin from the command or from a button: in public, unless its player is hidden."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import Access, Button, Call, Menu, Option, Reply, Style, posting, route
from bot.chat.audience import Audience
from bot.chat.call import CANCEL
from bot.chat.client import ChatClient
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.core.context import Person
from bot.features.wheels import choices, spins
from bot.features.wheels.choices import Asked, Result
from bot.features.wheels.pictures import LandingPicture
from bot.features.wheels.spins import Ticket
from bot.i18n import Translator, _, lines, raw
from bot.scoring.league.points import shown
from cogs.wheels import cards


async def play(call: Call, ticket: Ticket) -> None:
    audience = Audience.for_figures_of(call, ticket.player)
    await audience.defer()
    result = await spins.play(call.core, call.actor, ticket, Translator(call.server_language))
    reply = _reply(result, call.server_language, is_own=result.player.discord_id == call.actor.discord_id)
    if audience.private or not isinstance(result.reached, Asked):
        await audience.answer(reply)
    else:
        message_id = await call.reply(replace(reply, is_live=True))
        await choices.note_message(call.core, ticket.id, call.actor.channel_id, message_id)


def _reply(result: Result, language: str, *, is_own: bool) -> Reply:
    played, player = result.played, result.player
    if isinstance(asked := result.reached, Asked):
        buttons = [
            Button(raw("{name}", name=option.name), pick_button.to(played.id, asked.step, index), Style.primary)
            for index, option in enumerate(asked.options)
        ]
        return Reply(card=cards.choice(result, asked), controls=buttons)
    text = _(
        "Spin #{number}: **{points}** for {player} in {league}.",
        number=played.number,
        points=shown(played.points, "+"),
        player=player.label,
        league=result.league.name,
    )
    controls = []
    if result.left and is_own:
        action = spin_button.to(played.wheel_id, result.left[0], result.left[0])
        controls.append(Button(_("Spin again ({count} left)", count=len(result.left)), action, Style.success))
    unpaid = _("The spin was reversed in the meantime, so it does not count.") if played.reversed else None
    picture = LandingPicture.of(result.wheel, asked, result.bet, player.label, language)
    return Reply(lines(text, unpaid), picture=picture, controls=controls)


@route("wheel-pick", Access.PLAYER)
async def pick_button(call: Call, spin_id: int, step: int, index: int) -> None:
    await call.defer_update()
    async with call.bot.outbox.holding(choices.CARD, call.guild.id, spin_id) as held:
        result = await choices.pick(call.core, call.actor, spin_id, step, index, Translator(call.server_language))
        reply = _reply(result, call.server_language, is_own=result.player.discord_id == call.actor.discord_id)
        await Audience.for_figures_of(call, result.player).update(reply)
        # If the player has hidden since the spin, its public message is still to be cleared.
        if not result.player.hidden:
            await choices.forget_if_paid(call.core, spin_id)
            held.done()


async def take_best(bot: ChatClient, guild_id: int, spin_id: int) -> int | None:
    return await choices.take_best(
        bot.core, guild_id, spin_id, Translator(await posting.server_language(bot, guild_id))
    )


async def redraw(bot: ChatClient, guild_id: int, spin_id: int) -> None:
    if found := await choices.present(bot.core, guild_id, spin_id):
        channel_id, message_id, result = found
        if result.player.hidden:
            await posting.delete(bot, guild_id, channel_id, message_id)
        else:
            reply = _reply(result, await posting.server_language(bot, guild_id), is_own=not result.player.is_guest)
            with suppress(discord.NotFound):
                await posting.edit(bot, guild_id, channel_id, message_id, reply)
    await choices.forget_if_paid(bot.core, spin_id)


@route("wheel-spin", Access.PLAYER)
async def spin_button(call: Call, wheel_id: int, first_id: int, last_id: int) -> None:
    await play(call, await spins.ticket_among(call.core, call.guild.id, call.person, wheel_id, first_id, last_id))


@route("wheel-guest", Access.MODERATOR)
async def guest_button(call: Call, wheel_id: int, first_id: int, last_id: int) -> None:
    async def spin_for(call: Call, guest: Person) -> None:
        await play(call, await spins.ticket_among(call.core, call.guild.id, guest, wheel_id, first_id, last_id))

    guests = await spins.guests_among(call.core, call.guild.id, wheel_id, first_id, last_id)
    if len(guests) == 1:
        await spin_for(call, guests[0])
        return
    options = [
        Option(raw("{name}", name=guest.name), str(index)) for index, guest in enumerate(guests[:MAX_MENU_OPTIONS])
    ]
    menu = Menu(_("Choose a guest"), lambda call: spin_for(call, guests[int(call.chosen[0])]), options)
    await call.whisper(Reply(_("Whose spin is it?"), controls=[menu, CANCEL]))
