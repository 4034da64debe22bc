"""A thread and voice channels for a game, whoever owns it.

An owner calls `provide` after `games.schedule`. The rest follows the game through the outbox: see `cogs/rooms`.
"""

from bot.core.outbox import Topic
from storage import rooms
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.rooms import Venue

__all__ = ["ARCHIVE", "ARCHIVE_SECONDS", "ROOMS", "Venue", "follow", "home_of", "provide"]

ROOMS = Topic[int]("game.rooms", gather_seconds=0)
"""By the game's id: which thread and voice channels it has, and where its card is."""
ARCHIVE = Topic[int]("thread.archive")
"""By the id of a thread that the bot made. It is archived once nothing in it waits for an answer."""
# Time for the last edits of its cards, and for a "good game".
ARCHIVE_SECONDS = 2 * 60


async def provide(db: Writer, game: Game, venue: Venue) -> None:
    """Once its players have answered, the game's card moves to a thread, which is then its `channel_id`."""
    await rooms.book(db, game.id, game.channel_id, venue)
    await ROOMS.add(db, game.guild_id, game.id)


async def home_of(db: Reader, game: Game) -> int:
    """The channel that it was scheduled in."""
    booking = await rooms.booking(db, game.id)
    return booking.home_id if booking else game.channel_id


async def follow(db: Writer, game: Game) -> None:
    """After any change to a game or its report."""
    if await rooms.booking(db, game.id):
        await ROOMS.add(db, game.guild_id, game.id)
