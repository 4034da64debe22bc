"""Giving a player's seat in a game to someone else, who is then the one who is rated."""

from dataclasses import replace

from bot.core import audit, games
from bot.core.context import Actor
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.queue import aftermath, flow
from bot.features.queue.names import logged, logged_name
from bot.i18n import Text, _
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.players import Player
from storage.queue import queue_games, queues, subs

SEATED = Topic[tuple[int, int]]("queue.seated", gather_seconds=0)
"""By the ids of a game and of a substitute, who is told that they are in."""


def _describe(details: audit.Details) -> Text:
    leaver, substitute = details["people"]
    return _(
        "{queue}: {substitute} came in for {leaver}", queue=logged_name(details), substitute=substitute, leaver=leaver
    )


SUBSTITUTED = audit.action("queue.substituted", _describe)


async def game_of(db: Reader, player: Player) -> Game:
    for game in await queue_games.holding(db, [player.id]):
        return game
    raise UserError(_("{name} is not in a game from a queue.", name=player.label))


def is_under_way(game: Game) -> bool:
    """Whether it is a lobby that someone is out of, whose seats can no longer change hands."""
    return any(seat.place for seat in game.seats) or any(game.strangers)


def check_can_change(game: Game) -> None:
    if is_under_way(game):
        raise UserError(_("Someone is already out of this lobby, so it takes no substitute. Use **Change places**."))


async def check_free(db: Reader, player: Player) -> None:
    if player.banned:
        raise UserError(_("{name} is barred from playing here.", name=player.label))
    if await queue_games.holding(db, [player.id]):
        raise UserError(_("{name} is already in a game.", name=player.label))


async def hand_over(db: Writer, actor: Actor, game: Game, leaver_id: int, substitute_id: int, now: int) -> None:
    queue = await queue_games.queue_of(db, game)
    await flow.take_out(db, await queues.entries_of(db, [substitute_id]))
    await subs.hand_over_seat(db, game.id, leaver_id, substitute_id)
    for request in await subs.of_game(db, game.id):
        if request.state is subs.State.OPEN and request.leaver_id == leaver_id:
            await subs.save(db, replace(request, state=subs.State.DONE))
            await aftermath.SUB_REVIEW.add(db, game.guild_id, request.id)
    await games.redraw(db, game)
    await SEATED.add(db, game.guild_id, (game.id, substitute_id))
    await SUBSTITUTED.record(db, actor, now, player_id=leaver_id, people=[leaver_id, substitute_id], **logged(queue))
    await flow.settle(db, game.guild_id, now)
