"""A game as its card shows it, and where its messages are."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.core import games, ledger
from bot.core.context import Actor, Core
from bot.features.games import figures
from bot.features.games.figures import Lineup
from bot.features.matches import views as match_views
from bot.features.matches.views import MatchView
from bot.scoring.ratings.rules import Rules
from storage import games as stored
from storage.games import Game, Phase
from storage.players import Player

Order = Sequence[tuple[int, Player]]
"""Places and who took them, best first."""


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
        return self.takes_answers or (self.game.phase is Phase.PLAYING and len(self.order) == len(self.game.seats))


def recorded_order(game: Game) -> Order:
    seated = {seat.player.id: seat.player for seat in game.seats}
    return [(place, seated[player_id]) for player_id, place in games.knockout(game).places.items()]


def still_in(game: Game) -> list[Player]:
    placed = games.knockout(game).places
    return [seat.player for seat in game.seats if seat.player.id not in placed]


def digest(order: Order) -> int:
    """For a button's id, so that a press says which order it is about."""
    stated = sorted((place, player.id) for place, player in order)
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
    order = [(seat.place, seat.player) for seat in sorted(report.match.participants, key=lambda seat: seat.place)]
    return GameView(game, [], order, report)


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
