"""What the players of a game can do: answer its ready check, call it off, and get as far as reporting it."""

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.queue import flow
from bot.i18n import _
from storage.engine.database import Reader
from storage.queue import queue_games
from storage.queue.queue_games import Answer, Game, Phase, Seat


async def answer_check(core: Core, actor: Actor, game_id: int, answer: Answer) -> None:
    async with core.db.write() as db:
        await flow.settle(db, actor.guild_id, core.now())
        game = await queue_games.get(db, actor.guild_id, game_id)
        if game and game.phase is Phase.PLAYING and answer is Answer.READY and game.seat_of(actor.discord_id):
            return
        if game is None or game.phase is not Phase.CHECKING:
            raise UserError(_("That ready check is over."))
        await queue_games.set_answer(db, game.id, _seat(game, actor).player.id, answer)
        await flow.settle(db, actor.guild_id, core.now())


async def call_off(core: Core, actor: Actor, game_id: int) -> int:
    """A player's vote, or an impartial moderator's decision. Returns how many more votes it takes."""
    async with core.db.write() as db:
        game = await _playing(db, actor, game_id, core.now())
        if actor.is_moderator and (actor.manages_server or not game.seat_of(actor.discord_id)):
            await queue_games.set_phase(db, game, Phase.CALLED_OFF)
            return 0
        player = _seat(game, actor).player
        await queue_games.set_answer(db, game.id, player.id, Answer.OUT)
        await flow.settle(db, actor.guild_id, core.now())
    return flow.votes_to_call_off(game) - len({player, *game.answered(Answer.OUT)})


async def in_play(core: Core, actor: Actor, game_id: int) -> Game:
    return await _playing(core.db.quick, actor, game_id, core.now())


async def to_report(core: Core, actor: Actor, game_id: int) -> Game:
    """The game, if the actor is in it and it has no report yet."""
    game = await in_play(core, actor, game_id)
    _seat(game, actor)
    return game


async def _playing(db: Reader, actor: Actor, game_id: int, now: int) -> Game:
    game = await queue_games.get(db, actor.guild_id, game_id)
    if game and game.match_number:
        raise UserError(_("This game is already reported, as match #{number}.", number=game.match_number))
    if game is None or game.phase is not Phase.PLAYING or flow.next_phase(game, now) is not Phase.PLAYING:
        raise UserError(_("That game is over. If it was played, report it with `/match`."))
    return game


def _seat(game: Game, actor: Actor) -> Seat:
    if seat := game.seat_of(actor.discord_id):
        return seat
    raise UserError(_("You are not in this game. Use `/queue join` to play in the next one."))
