"""A game's lobby code, which one of its players enters and only its players see."""

from bot.core import games
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import _
from storage import games as stored_games
from storage import rooms
from storage.engine.database import Reader
from storage.games import LIVE, Game

MAX_LENGTH = 200


async def is_entered(core: Core, game_id: int) -> bool:
    return await rooms.code(core.db.quick, game_id) is not None


async def read(core: Core, actor: Actor, game_id: int) -> str | None:
    await _own_game(core.db.quick, actor, game_id)
    return await rooms.code(core.db.quick, game_id)


async def enter(core: Core, actor: Actor, game_id: int, typed: str) -> str:
    code = " ".join(typed.split())
    if not 0 < len(code) <= MAX_LENGTH or "`" in code:
        raise UserError(_("A lobby code has 1 to {n} characters, and no backtick.", n=MAX_LENGTH))
    async with core.db.write() as db:
        game = await _own_game(db, actor, game_id)
        if await rooms.code(db, game_id) is None:
            await games.redraw(db, game)
        await rooms.set_code(db, game_id, code)
    return code


async def erase(core: Core, game_id: int) -> None:
    if await is_entered(core, game_id):
        async with core.db.write() as db:
            await rooms.set_code(db, game_id, None)


async def _own_game(db: Reader, actor: Actor, game_id: int) -> Game:
    game = await stored_games.get(db, actor.guild_id, game_id)
    if game is None or game.phase not in LIVE:
        raise UserError(_("That game is over, and so has no lobby code."))
    games.seat_of(game, actor)
    return game
