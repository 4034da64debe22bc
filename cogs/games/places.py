"""Recording a lobby's places: **I'm out** and **Change places**. Every control is a route, and outlives a restart."""

from bot.chat import Access, Button, Call, Card, Menu, Option, Reply, Style, route
from bot.chat.controls import Control
from bot.core.context import Actor
from bot.core.games import knockout
from bot.core.records import Player
from bot.features.games import Game, places, views
from bot.features.games.places import Exit
from bot.features.games.views import Order
from bot.features.matches import fixes
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, join, lines
from bot.scoring.knockout import Knockout
from bot.text.roster import Seating
from cogs.games import leavers
from cogs.games.card import bold_name, placed_name, plain_name, seat_name
from cogs.games.orders import enter_order, menus
from cogs.games.posts import cards_of
from cogs.matches import buttons as match_buttons
from cogs.matches.wording import card_link

MAX_OFFERED = 15
"""Of a player's better places. **Change places** has the rest."""


@route("game.out", Access.PLAYER)
async def go_out(call: Call, game_id: int, place: int | None = None) -> None:
    await call.defer_update()
    cards = cards_of(game := await views.in_play(call.core, call.actor, game_id))
    async with cards.changing(call, game_id):
        left = await places.go_out(call.core, call.actor, game_id, place)
    # The card now shows the whole order, and a message under it would only push that away.
    if left.is_complete and not (left.had_it or left.better_places or place):
        return
    controls = [Button(_("Change places"), change.to(game_id))]
    if left.place > 1:
        controls.insert(0, Button(_("I'm still in"), take_back.to(game_id, left.player.id)))
    if cards.next_game and not left.is_complete:
        controls.insert(0, await cards.next_game(call.core, game))
    better = [Button(_("Place {place}", place=n), go_out.to(game_id, n)) for n in left.better_places[:MAX_OFFERED]]
    question = _("Did strangers go out before you? Then press your real place.") if better else None
    reply = Reply(lines(_exit_words(left), question), controls=[*better, *controls])
    await (call.whisper(reply) if place else call.aside(reply))


@route("game.change", Access.PLAYER)
async def change(call: Call, game_id: int) -> None:
    view = await views.show(call.core, call.guild.id, game_id)
    if view and view.report and view.takes_answers and view.game.seat_of(call.actor.discord_id):
        await call.whisper(_already_reported(view.report, call.actor))
    else:
        await _show(call, game_id)


@route("game.pick", Access.PLAYER)
async def pick(call: Call, game_id: int, _menu: int) -> None:
    await _show(call, game_id, int(call.chosen[0]))


@route("game.move", Access.PLAYER)
async def move(call: Call, game_id: int, player_id: int, _menu: int) -> None:
    await call.defer_update()
    async with cards_of(await views.in_play(call.core, call.actor, game_id)).changing(call, game_id):
        await places.move(call.core, call.actor, game_id, player_id, int(call.chosen[0]))
    await _show(call, game_id, player_id, _("Saved."))


@route("game.back", Access.PLAYER)
async def take_back(call: Call, game_id: int, player_id: int) -> None:
    await call.defer_update()
    game = await views.in_play(call.core, call.actor, game_id)
    async with cards_of(game).changing(call, game_id):
        await places.take_back(call.core, call.actor, game_id, player_id)
    news = _("{name} is still in the lobby.", name=bold_name(_seated(game, player_id) or game.seats[0].player))
    await call.whisper(join(" ", [news, card_link(game)]))


@route("game.strangers", Access.PLAYER)
async def set_strangers(call: Call, game_id: int, count: int, seat: int = 0) -> None:
    await call.defer_update()
    async with cards_of(await views.in_play(call.core, call.actor, game_id)).changing(call, game_id):
        await places.set_strangers(call.core, call.actor, game_id, count, seat)
    await _show(call, game_id, None, _("Saved."))


def _exit_words(left: Exit) -> Text:
    if left.place == 1 and left.is_complete:
        return _("You are the last one left, so you won. Check the order on the card, and confirm it.")
    if left.had_it:
        return _("You already have place {place}.", place=left.place)
    return _(
        "You finished in place {place}, and are free to queue. You will be asked to confirm the order at the end.",
        place=left.place,
    )


def _already_reported(report: MatchView, actor: Actor) -> Reply:
    """A report is changed as any other is, so that a loser cannot quietly undo one."""
    match = report.match
    if not fixes.can_fix(actor, report):
        news = _("These places are now match #{number}. Answer it on its card.", number=match.number)
        return Reply(join(" ", [news, card_link(match)]))
    controls = [Button(_("Fix the result"), match_buttons.fix.to(match.number), Style.primary)]
    if report.seat_of(actor.discord_id) == report.reporter and not match.is_corrected:
        controls.append(Button(_("Withdraw"), match_buttons.withdraw.to(match.number)))
    news = _(
        "These places are now match #{number}. If they change, its confirmations start again.", number=match.number
    )
    return Reply(news, controls=controls)


async def _show(call: Call, game_id: int, player_id: int | None = None, news: Text | None = None) -> None:
    """With nobody picked, it is about the player who asks."""
    game = await views.in_play(call.core, call.actor, game_id)
    places.check_can_change(game, call.actor)
    own, order = game.seat_of(call.actor.discord_id), views.recorded_order(game)
    seats, allowed = knockout(game), await views.seating_of(call.core, game)
    picked = player_id if player_id in seats.players else own.player.id if own else None
    left = [seat for seat in seats.players if seat not in seats.places]
    whose = [
        Option(plain_name(_seated(game, seat)), str(seat), _place_of_stranger(seats, seat), selected=seat == picked)
        for seat in [*left, *seats.places]
    ]
    controls: list[Control] = [*menus(_("Whose place?"), lambda index: pick.to(game_id, index), whose)]
    if picked:
        controls += _place_menus(game, picked, order)
        controls += _seat_buttons(game, call.actor, picked, allowed)
    if len(game.strangers) < allowed.strangers:
        controls.append(Button(_("Add a stranger"), set_strangers.to(game_id, len(game.strangers) + 1)))
    controls.append(Button(_("Enter the whole order"), enter_order.to(game_id)))
    text = lines(
        join(" ", [news, _("Pick a player, then their place. The others shift to make room.")]),
        *(join(" ", ["⏳", seat_name(_seated(game, seat))]) for seat in left),
        *(placed_name(*each) for each in order),
    )
    await call.whisper(Reply(card=Card(None, text), controls=controls))


def _place_of_stranger(seats: Knockout, seat: int) -> Text | None:
    """Which is all that tells one from another."""
    return _("Place {place}", place=seats.places[seat]) if seat in seats.strangers and seat in seats.places else None


def _seat_buttons(game: Game, actor: Actor, picked: int, allowed: Seating) -> list[Button]:
    seat = next((seat for seat in game.seats if seat.player.id == picked), None)
    if seat is None:
        return [Button(_("Remove this seat"), set_strangers.to(game.id, len(game.strangers) - 1, picked))]
    buttons = []
    if seat.place and places.can_take_back(game, actor, picked):
        label = _("I'm still in") if seat == game.seat_of(actor.discord_id) else _("Still in")
        buttons.append(Button(label, take_back.to(game.id, picked)))
    if seat.is_leaver:
        buttons.append(Button(_("Did not leave"), leavers.unmark.to(game.id, picked)))
    elif allowed.leavers:
        buttons.append(Button(_("Someone left"), leavers.ask_who.to(game.id)))
    return buttons


def _place_menus(game: Game, seat: int, order: Order) -> list[Menu]:
    holders = {each.place: plain_name(each.player) for each in order}
    options = [
        Option(_("Place {place}", place=place), str(place), holders.get(place))
        for place in range(1, len(game.seats) + len(game.strangers) + 1)
    ]
    question = _("Which place did {name} take?", name=plain_name(_seated(game, seat)))
    return menus(question, lambda index: move.to(game.id, seat, index), options)


def _seated(game: Game, player_id: int | None) -> Player | None:
    return next((seat.player for seat in game.seats if seat.player.id == player_id), None)
