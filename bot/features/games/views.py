"""A game as its card shows it, and where its messages are."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.core import games, ledger
from bot.core.context import Actor, Core
from bot.features.games import figures
from bot.features.games.figures import Lineup
from bot.features.matches import seating
from bot.features.matches import views as match_views
from bot.features.matches.views import MatchView
from bot.scoring.ratings.rules import Rules
from bot.text.roster import Seating
from storage import games as stored
from storage.games import Game, Phase
from storage.players import Player


class Finisher(NamedTuple):
    place: int
    player: Player | None
    """None for a stranger."""
    is_leaver: bool = False


Order = Sequence[Finisher]
"""Best first."""


class GameView(NamedTuple):
    game: Game
    lineups: list[Lineup]
    order: Order = ()
    """Of a lobby: the places so far, or once it is reported those of its match."""
    report: MatchView | None = None
    """That match."""
    rules: Rules | None = None
    """Its ladder's, unless it is a reported lobby."""

    @property
    def takes_answers(self) -> bool:
        return self.report is not None and self.report.takes_answers

    @property
    def awaits_confirmation(self) -> bool:
        """Its card shows a lobby's whole order, which does not count yet."""
        size = len(self.game.seats) + len(self.game.strangers)
        return self.takes_answers or (self.game.phase is Phase.PLAYING and len(self.order) == size)


def recorded_order(game: Game) -> Order:
    seated = {seat.player.id: (seat.player, seat.is_leaver) for seat in game.seats}
    return [Finisher(place, *seated.get(seat, (None, False))) for seat, place in games.knockout(game).places.items()]


def still_in(game: Game) -> list[Player]:
    placed = games.knockout(game).places
    return [seat.player for seat in game.seats if seat.player.id not in placed]


def digest(order: Order) -> int:
    """For a button's id, so that a press says which order it is about."""
    stated = sorted((place, player.id if player else 0, *[1] * is_leaver) for place, player, is_leaver in order)
    return int.from_bytes(hashlib.sha256(ascii(stated).encode()).digest()[:6])


async def find(core: Core, guild_id: int, game_id: int) -> Game | None:
    return await stored.get(core.db.quick, guild_id, game_id)


async def show(core: Core, guild_id: int, game_id: int) -> GameView | None:
    async with core.db.read() as db:
        game = await stored.get(db, guild_id, game_id)
        if game is None:
            return None
        if not (game.phase is Phase.REPORTED and game.match and games.is_for_lobbies(game.ladder)):
            rules = (await ledger.rulebook(db, game.ladder)).current
            return GameView(game, await figures.lineups(db, game, core.now()), recorded_order(game), rules=rules)
        report = await match_views.load(db, guild_id, game.match.number, core.now())
    order = [Finisher(seat.place, seat.player, seat.is_leaver) for seat in report.match.participants]
    order += [Finisher(place, None) for place in report.match.strangers]
    return GameView(game, [], sorted(order, key=lambda each: each.place), report)


async def seating_of(core: Core, game: Game) -> Seating:
    return seating.under((await ledger.rulebook(core.db.quick, game.ladder)).current)


async def in_play(core: Core, actor: Actor, game_id: int) -> Game:
    return await games.in_play(core.db.quick, actor.guild_id, game_id, core.now())


async def to_report(core: Core, actor: Actor, game_id: int) -> Game:
    """The game, if the actor is in it and it has no report yet."""
    game = await in_play(core, actor, game_id)
    games.seat_of(game, actor)
    return game


async def note_card(core: Core, game: Game, channel_id: int, card_id: int) -> None:
    async with core.db.write() as db:
        await stored.set_card(db, game.id, channel_id, card_id)
        if game.phase is Phase.PLAYING:
            await games.PING.add(db, game.guild_id, game.id)


async def note_ping(core: Core, game: Game, ping_id: int | None) -> None:
    async with core.db.write() as db:
        await stored.set_ping(db, game.id, ping_id)
