"""Leavers in a lobby in play. Any player marks one, since a leaver presses nothing."""

from bot.chat import Access, Button, Call, Option, Reply, route
from bot.chat.call import CANCEL
from bot.features.games import places, views
from bot.i18n import _
from cogs.games.card import bold_name, plain_name
from cogs.games.orders import menus
from cogs.games.posts import cards_of


@route("game.left", Access.PLAYER)
async def ask_who(call: Call, game_id: int) -> None:
    game = await views.in_play(call.core, call.actor, game_id)
    places.check_can_change(game, call.actor)
    placed = {each.player: each.place for each in views.recorded_order(game)}
    options = [
        Option(plain_name(seat.player), str(seat.player.id), _("Keeps place {place}", place=place) if place else None)
        for seat in sorted(game.seats, key=lambda seat: placed.get(seat.player, 0))
        if not seat.is_leaver and (place := placed.get(seat.player)) != 1
    ]
    how = _("A leaver takes the worst free place, and is marked on the match and counted on their profile.")
    await call.whisper(Reply(how, controls=[*menus(_("Who left?"), lambda n: mark.to(game_id, n), options), CANCEL]))


@route("game.leaver", Access.PLAYER)
async def mark(call: Call, game_id: int, _menu: int) -> None:
    await call.defer_update()
    async with cards_of(await views.in_play(call.core, call.actor, game_id)).changing(call, game_id):
        left = await places.mark_leaver(call.core, call.actor, game_id, int(call.chosen[0]))
    news = _("{name} is marked as a leaver, in place {place}.", name=bold_name(left.player), place=left.place)
    await call.whisper(Reply(news, controls=[Button(_("Did not leave"), unmark.to(game_id, left.player.id))]))


@route("game.stayed", Access.PLAYER)
async def unmark(call: Call, game_id: int, player_id: int) -> None:
    await call.defer_update()
    async with cards_of(await views.in_play(call.core, call.actor, game_id)).changing(call, game_id):
        player = await places.unmark_leaver(call.core, call.actor, game_id, player_id)
    await call.whisper(
        _("{name} is no longer marked. If their place is wrong too, use **Change places**.", name=bold_name(player))
    )
