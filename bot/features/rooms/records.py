"""The record of what the bot has made. Only a channel that is in it is ever deleted."""

from bot.core import changes, games
from bot.core.cards import CARD
from bot.core.context import Core
from bot.core.outbox import Topic
from bot.core.rooms import ARCHIVE, ARCHIVE_SECONDS, ROOMS
from bot.features.rooms.plans import Plan
from storage import games as stored_games
from storage import rooms
from storage.engine.database import Writer
from storage.games import Game
from storage.rooms import Room

VOICE = Topic[int]("game.voice", gather_seconds=0)
"""By the game's id: who is in its voice channels, and their deletion. Moves are slow, so they take their own turn."""
SIGNPOST = Topic[tuple[int, int, int]]("game.signpost", gather_seconds=0)
"""By the ids of a channel, of the card that a game had there, and of the thread that it has gone to."""


async def intend(core: Core, plan: Plan, side: int | None, name: str, after_id: int) -> Room:
    """Before the request, so that a kill cannot leave a channel that nobody knows of."""
    async with core.db.write() as db:
        return await rooms.add(db, plan.guild_id, plan.game_id, side, name, core.now(), after_id)


async def note_made(core: Core, room: Room, channel_id: int) -> None:
    async with core.db.write() as db:
        await rooms.set_channel(db, room.id, channel_id)


async def forget(core: Core, room: Room) -> None:
    async with core.db.write() as db:
        await rooms.remove(db, room.id)


async def note_voiced(core: Core, game: Game, *, is_voiced: bool = True) -> None:
    async with core.db.write() as db:
        await rooms.set_voiced(db, game.id, is_voiced)
        # A card that is about to move shows them from the start.
        if is_voiced and (booking := await rooms.booking(db, game.id)) and booking.is_housed:
            await _redraw(db, game)


async def note_voice_lost(core: Core, plan: Plan, room: Room) -> None:
    async with core.db.write() as db:
        await rooms.remove(db, room.id)
        if plan.game:
            await _redraw(db, plan.game)


async def note_housed(core: Core, was: Game, thread_id: int, card_id: int) -> None:
    async with core.db.write() as db:
        if (game := await stored_games.get(db, was.guild_id, was.id)) is None:
            return
        if game.card_id:
            await SIGNPOST.add(db, game.guild_id, (game.channel_id, game.card_id, thread_id))
        await rooms.set_housed(db, game.id)
        await _move(db, game, thread_id, card_id)


async def note_in_place(core: Core, game: Game) -> None:
    async with core.db.write() as db:
        await rooms.set_housed(db, game.id)
        await _redraw(db, game)
        await games.PING.add(db, game.guild_id, game.id)


async def go_home(core: Core, plan: Plan, thread_id: int, home_id: int) -> None:
    """From a thread that is gone or closed to the bot. Its game and its open reports get new cards."""
    async with core.db.write() as db:
        game = await stored_games.get(db, plan.guild_id, plan.game_id)
        if game and game.channel_id == thread_id:
            if game.card_id:
                await changes.TAKE_DOWN.add(db, game.guild_id, (thread_id, game.card_id))
            await _move(db, game, home_id, None)
            await _redraw(db, game)
        numbers = await rooms.waiting_matches(db, plan.guild_id, thread_id)
        await rooms.move_matches(db, plan.guild_id, numbers, home_id)
        await CARD.add_all(db, plan.guild_id, numbers)


async def release_thread(core: Core, guild_id: int, room: Room, thread_ids: list[int]) -> None:
    async with core.db.write() as db:
        await rooms.remove(db, room.id)
        await ARCHIVE.add_all(db, guild_id, thread_ids, core.now() + ARCHIVE_SECONDS)


async def call_voice(core: Core, plan: Plan) -> None:
    async with core.db.write() as db:
        await VOICE.add(db, plan.guild_id, plan.game_id)


async def review(core: Core, guild_id: int, channel_id: int | None = None) -> None:
    """After news of a channel, or with None of the whole server."""
    if found := await rooms.games_in(core.db.quick, guild_id, channel_id):
        async with core.db.write() as db:
            await ROOMS.add_all(db, guild_id, found)


async def plan_arrival(db: Writer, guild_id: int, _now: int) -> None:
    await ROOMS.add_all(db, guild_id, await rooms.games_in(db, guild_id, None))


async def _move(db: Writer, game: Game, channel_id: int, card_id: int | None) -> None:
    if game.ping_id:
        await changes.TAKE_DOWN.add(db, game.guild_id, (game.channel_id, game.ping_id))
    await rooms.move_game(db, game.id, channel_id, card_id)
    await games.PING.add(db, game.guild_id, game.id)


async def _redraw(db: Writer, game: Game) -> None:
    """Not `games.redraw`, which would add the row that is being handled."""
    await games.card_topic(game.owner).add(db, game.guild_id, game.id)
