"""A game as its card shows it, and where its messages are."""

from typing import NamedTuple

from bot.core import games
from bot.core.context import Actor, Core
from bot.features.games import figures
from bot.features.games.figures import Lineup
from storage import games as stored
from storage.games import Game, Phase


class GameView(NamedTuple):
    game: Game
    lineups: list[Lineup]


async def find(core: Core, guild_id: int, game_id: int) -> Game | None:
    return await stored.get(core.db.quick, guild_id, game_id)


async def show(core: Core, guild_id: int, game_id: int) -> GameView | None:
    async with core.db.read() as db:
        game = await stored.get(db, guild_id, game_id)
        return GameView(game, await figures.lineups(db, game, core.now())) if game else None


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


async def note_ping(core: Core, game: Game, ping_id: int) -> None:
    async with core.db.write() as db:
        await stored.set_ping(db, game.id, ping_id)
