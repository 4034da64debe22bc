"""What a ladder's table is ranked from, kept in memory so that a look reads only the players who have changed.

It holds nothing that depends on the time, the rules or who is hidden.
"""

from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.core.context import off_loop
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.ranking import Columns
from storage import ratings, stamps
from storage.engine.database import Reader
from storage.ledger import Position

CACHE_BYTES = 16 << 20


class _Known(NamedTuple):
    replays: stamps.Replays
    before: Position
    columns: Columns

    def size(self) -> int:
        return 1500 + self.columns.cells.nbytes + sum(150 + len(players or "") for players in self.replays.values())


# By ladder and day, since the table of a week ago is asked for at an ever later position.
_known = LRUCache[tuple[int, int], _Known](CACHE_BYTES, _Known.size)


async def before(db: Reader, ladder_id: int, position: Position) -> Columns:
    key = ladder_id, position[0] // DAY
    replays, known = await stamps.replays(db, ladder_id), _known.get(key)
    if known and (changed := stamps.touched_between(known.replays, replays)) is not None:
        columns = known.columns
        if position != known.before:
            changed.update(await ratings.players_between(db, ladder_id, *sorted((position, known.before))))
        if changed:
            columns = columns.replacing(
                changed, Columns.of(await ratings.summaries_of(db, ladder_id, position, changed))
            )
    else:
        rows = await ratings.summaries_before(db, ladder_id, position)
        columns = await off_loop(len(rows), lambda: Columns.of(rows))
    # It refuses what is larger than all of its room.
    with suppress(ValueError):
        _known[key] = _Known(replays, position, columns)
    return columns
