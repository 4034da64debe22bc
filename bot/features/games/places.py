"""A lobby's places while it is in play. They are only a record: nothing counts until a report of them is confirmed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core import games, ledger
from bot.core.context import STRANGER, Actor, Core
from bot.core.people import person_of
from bot.errors import UserError
from bot.features.games import views
from bot.features.games.views import Order
from bot.features.matches import result as results
from bot.features.matches import seating
from bot.features.matches.result import Result
from bot.i18n import _
from bot.scoring.knockout import Knockout
from storage.engine.database import Reader
from storage.games import Game
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Exit:
    player: Player
    place: int
    had_it: bool
    """The press changed nothing."""
    is_complete: bool
    better_places: Sequence[int] = ()
    """Those that they took instead, if strangers had gone out before them."""


async def go_out(core: Core, actor: Actor, game_id: int, place: int | None = None) -> Exit:
    """Take the worst free place or, having done so, one of the `better_places`."""
    async with core.db.write() as db:
        game = await games.in_play(db, actor.guild_id, game_id, core.now())
        player, before = games.seat_of(game, actor).player, games.knockout(game)
        after = before.out(player.id)
        if place not in (None, after.places[player.id]):
            if place is None or place not in before.better_places(player.id):
                raise UserError(_("The places have changed since you went out. Use **Change places**."))
            after = before.outlasting(player.id, place)
        await games.set_places(db, game, after, core.now())
    return Exit(player, after.places[player.id], after == before, after.is_complete, after.better_places(player.id))


async def mark_leaver(core: Core, actor: Actor, game_id: int, player_id: int) -> Exit:
    """They take the worst free place, unless they have one."""
    async with core.db.write() as db:
        game = await _to_change(db, actor, game_id, core.now())
        if not (await ledger.rulebook(db, game.ladder)).current.leavers:
            raise seating.no_leavers(game.ladder)
        player, before = _player(game, player_id), games.knockout(game)
        after = before.out(player_id)
        if after.places[player_id] == 1:
            raise UserError(_("{name} left, and so cannot have won.", name=player.label))
        await games.set_places(db, game, after, core.now(), {player_id: True})
    return Exit(player, after.places[player_id], after == before, after.is_complete)


async def unmark_leaver(core: Core, actor: Actor, game_id: int, player_id: int) -> Player:
    async with core.db.write() as db:
        game = await _to_change(db, actor, game_id, core.now())
        await games.set_places(db, game, games.knockout(game), core.now(), {player_id: False})
        return _player(game, player_id)


async def set_strangers(core: Core, actor: Actor, game_id: int, count: int, seat: int = 0) -> None:
    """Add one, or take this seat away, to make `count`. A second press finds it done."""
    async with core.db.write() as db:
        game = await _to_change(db, actor, game_id, core.now())
        places = games.knockout(game)
        if seat in places.strangers and count == len(game.strangers) - 1:
            await games.set_places(db, game, places.without_stranger(seat), core.now())
        elif not seat and count == len(game.strangers) + 1:
            rules = (await ledger.rulebook(db, game.ladder)).current
            seating.check_strangers(game.ladder, seating.under(rules), count)
            results.check_lobby_size(len(game.seats) + count)
            await games.set_places(db, game, places.with_stranger(), core.now())


async def move(core: Core, actor: Actor, game_id: int, player_id: int, place: int) -> None:
    """Any player can place any other, since someone who leaves often presses nothing."""

    def change(game: Game) -> Knockout:
        seats = games.knockout(game).players
        if player_id not in seats or not 1 <= place <= len(seats):
            raise UserError(_("This lobby has no such player or place."))
        return games.knockout(game).moved(player_id, place)

    await _change(core, actor, game_id, change)


async def take_back(core: Core, actor: Actor, game_id: int, player_id: int) -> None:
    def change(game: Game) -> Knockout:
        if not can_take_back(game, actor, player_id):
            raise UserError(_("Only that player or a moderator can put them back in the lobby."))
        return games.knockout(game).back_in(player_id)

    await _change(core, actor, game_id, change)


def can_take_back(game: Game, actor: Actor, player_id: int) -> bool:
    """Not just anyone, because it takes the player out of the queues."""
    seat = game.seat_of(actor.discord_id)
    return games.can_referee(game, actor) or (seat is not None and seat.player.id == player_id)


def check_can_change(game: Game, actor: Actor) -> None:
    if not games.can_referee(game, actor) and games.seat_of(game, actor).player.banned:
        raise UserError(_("A moderator has barred you from reporting matches here."))


def check_seen(order: Order, digest: int) -> None:
    """Nobody confirms an order that was not on the card when they pressed."""
    if views.digest(order) != digest:
        raise UserError(_("The places have changed since you looked. Check the card, and press again if it is right."))


def result_of(order: Order) -> Result:
    leavers = [person_of(each.player) for each in order if each.player and each.is_leaver]
    return results.lobby([[person_of(each.player) if each.player else STRANGER] for each in order], leavers)


def _player(game: Game, player_id: int) -> Player:
    if player_id not in game.player_ids:
        raise UserError(_("This lobby has no such player or place."))
    return next(seat.player for seat in game.seats if seat.player.id == player_id)


async def _to_change(db: Reader, actor: Actor, game_id: int, now: int) -> Game:
    game = await games.in_play(db, actor.guild_id, game_id, now)
    check_can_change(game, actor)
    return game


async def _change(core: Core, actor: Actor, game_id: int, change: Callable[[Game], Knockout]) -> None:
    async with core.db.write() as db:
        game = await _to_change(db, actor, game_id, core.now())
        await games.set_places(db, game, change(game), core.now())
