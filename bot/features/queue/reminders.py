"""A captain who has not acted a little way into their turn is pinged. The ping is deleted once the turn is over."""

from bot.core.context import Core
from bot.core.outbox import Topic
from storage.engine.database import Writer
from storage.games import Game, Phase
from storage.queue import drafts, queue_games

# A captain who is watching has picked by then, and the card is not pushed up the screen.
QUIET_SECONDS = 20

REMINDER = Topic[tuple[int, int]]("draft.reminder")
"""By the game's id and its turn's revision."""
POSTED = Topic[tuple[int, int, int, int]]("draft.reminded")
"""By those two, and the ids of a reminder's channel and message."""


async def plan(db: Writer, game: Game, revision: int, now: int, turn_seconds: int) -> None:
    await REMINDER.add(db, game.guild_id, (game.id, revision), now + min(QUIET_SECONDS, turn_seconds // 3))


async def game_at_turn(core: Core, guild_id: int, game_id: int, revision: int) -> Game | None:
    """None once that turn is over."""
    async with core.db.read() as db:
        game = await queue_games.get(db, guild_id, game_id)
        if game is None or game.phase is not Phase.DRAFTING or game.is_overdue(core.now()):
            return None
        return game if (await drafts.of_game(db, game)).revision == revision else None


async def note_posted(core: Core, game: Game, revision: int, message_id: int) -> None:
    async with core.db.write() as db:
        await POSTED.add(db, game.guild_id, (game.id, revision, game.channel_id, message_id), core.now() + 1)
