"""The games that the moderators should hear about: past their deadline, or with a report that nobody confirmed."""

from collections.abc import Sequence

from bot.core.context import Core
from bot.features.tournaments.state import State, has_lapsed
from bot.scoring.tournaments import Game
from storage import tournament_games
from storage.tournament_games import Booking


def _untold(state: State) -> list[tuple[Game, Booking]]:
    return [(game, each) for game in state.ready if (each := state.booked.get(game.key)) and not each.alerted]


def overdue(state: State, now: int) -> list[tuple[Game, Booking]]:
    return [(game, each) for game, each in _untold(state) if has_lapsed(each) or (each.due_at or now + 1) <= now]


def next_due(state: State, now: int) -> int | None:
    return min((each.due_at for _game, each in _untold(state) if each.due_at and each.due_at > now), default=None)


async def note_told(core: Core, told: Sequence[Booking]) -> None:
    async with core.db.write() as db:
        await tournament_games.update_bookings(db, [each.game_id for each in told], alerted=True)
