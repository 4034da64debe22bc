"""What a game needs now, beside what has been made for it."""

from dataclasses import dataclass

from bot.core.context import Core
from bot.core.games import is_for_lobbies
from storage import games, matches, rooms
from storage.games import LIVE, Game, Phase, Seat
from storage.matches import OPEN
from storage.rooms import Booking, Room

# One player's report is not yet the end of a game, so it does not empty its voice channels at once.
REPORTED_SECONDS = 10 * 60


@dataclass(frozen=True, slots=True)
class Plan:
    guild_id: int
    game_id: int
    game: Game | None
    """None once it is cleared away. Its rooms may still be there."""
    booking: Booking | None
    rooms: list[Room]
    voice_ends_at: int | None
    """While its report waits for an answer."""

    @property
    def is_on(self) -> bool:
        return self.game is not None and _is_on(self.game)

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.phase is Phase.PLAYING

    @property
    def awaits_thread(self) -> bool:
        return self.is_on and self.booking is not None and not self.booking.is_housed

    @property
    def awaits_voice(self) -> bool:
        return self.is_playing and self.booking is not None and self.booking.venue.voice and not self.booking.is_voiced

    @property
    def thread(self) -> Room | None:
        return next((room for room in self.rooms if not room.is_voice and room.channel_id), None)

    @property
    def voice(self) -> list[Room]:
        return [room for room in self.rooms if room.is_voice and room.channel_id]

    def keeps_voice(self, now: int) -> bool:
        return self.is_playing or now < (self.voice_ends_at or 0)


def _is_on(game: Game) -> bool:
    return game.phase in LIVE and game.phase is not Phase.CHECKING


def has_teams(game: Game) -> bool:
    """If not, its players share one voice channel: in a 1v1 each would be alone."""
    return len(game.seats) > 2 and not is_for_lobbies(game.ladder)


def voice_sides(game: Game) -> list[int]:
    return [0, 1] if has_teams(game) else [0]


def voice_side(game: Game, seat: Seat) -> int | None:
    return seat.side if has_teams(game) else 0


async def read(core: Core, guild_id: int, game_id: int) -> Plan:
    async with core.db.read() as db:
        game, made = await games.get(db, guild_id, game_id), await rooms.of_game(db, guild_id, game_id)
        is_open = game and game.phase is Phase.REPORTED and game.match and game.match.status in OPEN
        report = await matches.by_number(db, guild_id, game.match.number) if game and game.match and is_open else None
        booking = await rooms.booking(db, game_id) if game else None
    return Plan(guild_id, game_id, game, booking, made, report.reported_at + REPORTED_SECONDS if report else None)


async def booking_of(core: Core, game: Game) -> Booking | None:
    return await rooms.booking(core.db.quick, game.id)


async def awaits_thread(core: Core, game: Game) -> bool:
    """Whether its messages are about to move, so that a new one should wait."""
    booking = await booking_of(core, game) if _is_on(game) else None
    return booking is not None and not booking.is_housed


async def voice_of(core: Core, game: Game) -> list[Room]:
    made = await rooms.of_game(core.db.quick, game.guild_id, game.id)
    return [room for room in made if room.is_voice and room.channel_id]


async def all_rooms(core: Core, guild_id: int) -> list[Room]:
    return await rooms.of_guild(core.db.quick, guild_id)


async def is_in_use(core: Core, guild_id: int, thread_id: int) -> bool:
    """Whether a game or a report in a thread is waiting for its players."""
    async with core.db.read() as db:
        return await rooms.has_live_game(db, thread_id) or bool(await rooms.waiting_matches(db, guild_id, thread_id))
