"""Plays a spin from the command or from a button: in public, unless its player is hidden."""

from bot.chat import Access, Button, Call, Menu, Option, Reply, Style, route
from bot.chat.audience import Audience
from bot.chat.call import CANCEL
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.core.context import Person
from bot.features.wheels import spins
from bot.features.wheels.pictures import LandingPicture
from bot.features.wheels.spins import Ticket
from bot.i18n import Translator, _, raw
from bot.scoring.league.points import shown


async def play(call: Call, ticket: Ticket) -> None:
    saved, player = ticket.saved, ticket.player
    audience = Audience.for_figures_of(call, player)
    await audience.defer()
    result = await spins.play(call.core, call.actor, ticket, Translator(call.server_language))
    text = _(
        "Spin #{number}: **{points}** for {player} in {league}.",
        number=result.number,
        points=shown(result.points, "+"),
        player=player.label,
        league=saved.league.name,
    )
    controls = []
    if result.left and player.discord_id == call.actor.discord_id:
        action = spin_button.to(saved.record.id, result.left[0], result.left[0])
        controls.append(Button(_("Spin again ({count} left)", count=len(result.left)), action, Style.success))
    picture = LandingPicture.of(result.wheel, result.spin, saved.record.bet, player.label, call.server_language)
    await audience.answer(Reply(text, picture=picture, controls=controls))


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
