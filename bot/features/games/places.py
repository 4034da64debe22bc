"""A lobby's places while it is in play. They are only a record: nothing counts until a report of them is confirmed."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core import games
from bot.core.context import Actor, Core
from bot.core.people import person_of
from bot.errors import UserError
from bot.features.games import views
from bot.features.games.views import Order
from bot.features.matches import result as results
from bot.features.matches.result import Result
from bot.i18n import _
from bot.scoring.knockout import Knockout
from storage.games import Game
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Exit:
    player: Player
    place: int
    had_it: bool
    """The press changed nothing."""
    is_complete: bool


async def go_out(core: Core, actor: Actor, game_id: int) -> Exit:
    """Take the worst free place."""
    async with core.db.write() as db:
        game = await games.in_play(db, actor.guild_id, game_id, core.now())
        player, before = games.seat_of(game, actor).player, games.knockout(game)
        after = before.out(player.id)
        await games.set_places(db, game, after, core.now())
    return Exit(player, after.places[player.id], after == before, after.is_complete)


async def move(core: Core, actor: Actor, game_id: int, player_id: int, place: int) -> None:
    """Any player can place any other, since someone who leaves often presses nothing."""

    def change(game: Game) -> Knockout:
        if player_id not in game.player_ids or not 1 <= place <= len(game.seats):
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
    return results.lobby([[person_of(player)] for _place, player in order])


async def _change(core: Core, actor: Actor, game_id: int, change: Callable[[Game], Knockout]) -> None:
    async with core.db.write() as db:
        game = await games.in_play(db, actor.guild_id, game_id, core.now())
        check_can_change(game, actor)
        await games.set_places(db, game, change(game), core.now())
