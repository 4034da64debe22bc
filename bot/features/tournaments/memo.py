"""What the last look at a large tournament worked out, so that the next does only what has changed.

Every row is still read each time. A part is used again only if all that it was made from is equal, so no other
process, rollback or preview can leave it stale. It holds no names. Threads share it, and replace each part whole.
"""

from collections.abc import Callable, Mapping, Sequence

from cachetools import LRUCache

from bot.core.context import INLINE_ITEMS
from bot.scoring.tournaments import Result
from bot.scoring.tournaments.derive import PlayedGroup
from storage.engine.database import Row
from storage.tournament_games import Booking, booking_from

# Two of the largest.
GAMES_KEPT = 33_000

Lineup = Mapping[int, Sequence[int]]
"""Players' ids by seed."""


class Memo:
    def __init__(self) -> None:
        self.groups: dict[int, PlayedGroup] = {}
        self._bookings: dict[Row, Booking] = {}
        self._results: tuple[Lineup, dict[int, tuple[Booking, Result | None]]] = {}, {}

    def bookings(self, rows: Sequence[Row]) -> list[Booking]:
        known = self._bookings
        self._bookings = found = {row: known.get(row) or booking_from(row) for row in rows}
        return [*found.values()]

    def results(
        self, lineup: Lineup, bookings: Sequence[Booking], result_of: Callable[[Booking], Result | None]
    ) -> list[Result]:
        was, known = self._results
        known, found = known if was == lineup else {}, {}
        for each in bookings:
            if each.report:
                pair = known.get(each.game_id)
                found[each.game_id] = pair if pair and pair[0] is each else (each, result_of(each))
        self._results = lineup, found
        return [result for _booking, result in found.values() if result]


_memos = LRUCache[int, tuple[Memo, int]](GAMES_KEPT, lambda kept: kept[1])


def memo_of(tournament_id: int, games: int) -> Memo:
    if not INLINE_ITEMS <= games <= GAMES_KEPT:
        return Memo()
    memo = _memos[tournament_id][0] if tournament_id in _memos else Memo()
    _memos[tournament_id] = memo, games
    return memo
