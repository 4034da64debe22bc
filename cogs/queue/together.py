"""A queue panel's menu of positions, and what joining needs to know of the rest of a party."""

from contextlib import suppress

import discord

from bot.chat import Access, Call, Menu, Option, route
from bot.features.queue import together
from bot.features.queue.views import QueueView
from bot.i18n import _, join, raw
from bot.scoring.teams.positions import names_of

# No position can have this name, since a comma separates them.
_ANY = ",any"


def position_menus(view: QueueView) -> list[Menu]:
    if not (names := names_of(view.settings.positions)):
        return []
    options = [*(Option(raw("{name}", name=each), each) for each in names), Option(_("Any position"), _ANY)]
    return [Menu(_("Choose your positions"), choose_positions.to(view.queue.id), options, len(options))]


@route("queue.positions", Access.PLAYER)
async def choose_positions(call: Call, queue_id: int) -> None:
    await call.defer_update()
    wanted = [] if _ANY in call.chosen else call.chosen
    chosen, is_waiting = await together.wish(call.core, call.actor, call.person, queue_id, wanted)
    news = _("You play: {positions}.", positions=join(", ", chosen)) if chosen else _("You play any position.")
    await call.aside(
        join(" ", [news, _("I will remember that."), None if is_waiting else _("Press **Join** to play.")])
    )


async def party_roles(call: Call, queue_id: int) -> together.Roles:
    """Asked of Discord only where the queue needs a role. Someone who has left the server has none."""
    roles = {}
    for member_id in await together.mates_to_vet(call.core, call.actor, queue_id):
        with suppress(discord.NotFound):
            member = await call.bot.http.get_member(call.guild.id, member_id)
            roles[member_id] = [call.guild.id, *map(int, member["roles"])]
    return roles
