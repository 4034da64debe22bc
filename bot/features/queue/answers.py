"""What the players of a queue's game can say: whether they are ready, and that it should be called off."""

from bot.core import audit, games
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.queue import flow
from bot.features.queue.names import logged, logged_name
from bot.i18n import _
from storage.games import Answer, Phase
from storage.queue import queue_games

CALLED_OFF = audit.action(
    "queue.called_off", lambda details: _("{queue}: a game was called off", queue=logged_name(details))
)


async def answer_check(core: Core, actor: Actor, game_id: int, answer: Answer) -> None:
    async with core.db.write() as db:
        await flow.settle(db, actor.guild_id, core.now())
        game = await queue_games.get(db, actor.guild_id, game_id)
        has_begun = game is not None and game.phase in (Phase.DRAFTING, Phase.PLAYING)
        if game and has_begun and answer is Answer.READY and game.seat_of(actor.discord_id):
            return
        if game is None or game.phase is not Phase.CHECKING:
            raise UserError(_("That ready check is over."))
        await games.set_answer(db, game, games.seat_of(game, actor).player.id, answer)
        await flow.settle(db, actor.guild_id, core.now())


async def call_off(core: Core, actor: Actor, game_id: int) -> int:
    """A player's vote, or an impartial moderator's decision. Returns how many more votes it takes."""
    async with core.db.write() as db:
        game = await queue_games.get(db, actor.guild_id, game_id)
        if game is None or game.phase is not Phase.DRAFTING:
            game = await games.in_play(db, actor.guild_id, game_id, core.now())
        if games.can_referee(game, actor):
            await CALLED_OFF.record(db, actor, core.now(), **logged(await queue_games.queue_of(db, game)))
            await flow.end(db, game, Phase.CALLED_OFF, core.now())
            return 0
        player = games.seat_of(game, actor).player
        await games.set_answer(db, game, player.id, Answer.OUT)
        await flow.settle(db, actor.guild_id, core.now())
    return flow.votes_to_call_off(game) - len({player, *game.answered(Answer.OUT)})
