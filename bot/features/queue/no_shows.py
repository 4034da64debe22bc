"""Missing a ready check costs a timeout from every queue, which doubles with each miss that is still remembered."""

from bot.core import audit
from bot.core.context import Actor, Core
from bot.features.queue import settings
from bot.features.queue.names import logged, logged_name
from bot.i18n import Text, _
from bot.scoring.ratings.decay import DAY
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.queue import timeouts
from storage.queue.queues import Queue


def _describe(details: audit.Details) -> Text:
    return _(
        "{queue}: missed a ready check (no-show {n}), timeout of {minutes} min",
        queue=logged_name(details),
        n=details["count"],
        minutes=details["minutes"],
    )


MISSED = audit.action("queue.no_show", _describe)


async def are_counted(db: Reader, game: Game) -> bool:
    """Nobody is blamed for a check that the bot was not there to take."""
    return (await settings.of_game(db, game)).no_show_minutes > 0 and not await timeouts.is_excused(db, game.id)


async def count(db: Writer, game: Game, queue: Queue, now: int) -> None:
    """When its ready check has run out. One that was never posted was not missed."""
    if game.card_id is None or not await are_counted(db, game):
        return
    terms = await settings.of_game(db, game)
    for player in game.answered(None):
        misses = await timeouts.add_no_show(db, player.id, now, now + terms.no_show_days * DAY)
        minutes = min(terms.no_show_minutes * 2 ** (misses - 1), settings.LONGEST_NO_SHOW_MINUTES)
        await timeouts.put(db, player.id, now + minutes * 60)
        await MISSED.record(
            db, Actor(game.guild_id), now, player_id=player.id, count=misses, minutes=minutes, **logged(queue)
        )


async def excuse_open_checks(core: Core) -> None:
    """After a time in which nobody could reach the bot."""
    if await timeouts.any_to_excuse(core.db.quick):
        async with core.db.write() as db:
            await timeouts.excuse_open_checks(db)
