"""Folds a ledger as a change would leave it, in memory and from a snapshot."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.core import ledger
from bot.core.context import off_loop
from bot.core.ledger import Rulebook, position_of
from bot.progress import Progress
from bot.scoring.ratings.entries import Adjustment, Entry, Match, SeasonStart, Side
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.timeline import rule_timeline
from storage import matches, ratings, stamps
from storage.engine.database import Reader
from storage.engine.recording import unrecorded
from storage.ladders import Ladder
from storage.ledger import END, Position

# Above every stored sequence number, as a new entry's will be.
NEXT_SEQ = 2**61


@dataclass(frozen=True, slots=True)
class LedgerChange:
    ladder: Ladder
    """Its id is 0 if it is still to be made."""
    since: Position
    """The earliest position that changes."""
    added: Sequence[Entry] = ()
    """In ledger order."""
    removed: frozenset[int] = frozenset()
    """The `seq` of each match or adjustment that goes."""
    rules: Sequence[tuple[Position, Mapping[str, Any]]] | None = None
    """All of the ladder's rule changes as it leaves them, in the order they were decided."""
    heirs: Mapping[int, int] = field(default_factory=dict)
    """For a player who is merged away, the one who takes their entries."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a season ends, or how the running one stands."""

    rules: Rules
    standings: Mapping[int, Standing]

    def __len__(self) -> int:
        return len(self.standings)


async def foresee(db: Reader, change: LedgerChange, progress: Progress | None = None) -> dict[Position, Ending]:
    """Each season that the change reaches, by its `end`."""
    ladder, since = change.ladder, change.since
    book = await ledger.rulebook(db, ladder)
    if change.rules is not None:
        book = Rulebook(book.defaults, rule_timeline(book.defaults, change.rules))
    # Every change of the ledger ends in a replay, which draws a new stamp.
    await stamps.of_ladder(db, ladder.id)
    db = unrecorded(db)
    rated = await ratings.rated_players(db, ladder.id)
    reached = Ending(book.before(since), await ledger.standings_before(db, ladder, since, rated))
    endings: dict[Position, Ending] = {}
    done, total = 0, await matches.count_confirmed(db, ladder.id, since) if progress else 0

    def fold_batch(so_far: Ending, entries: Sequence[Entry]) -> Ending:
        first = 0
        for index, entry in enumerate(entries):
            if isinstance(entry, SeasonStart):
                so_far, first = Ending(*fold(so_far.rules, so_far.standings, entries[first:index])), index
                endings[position_of(entry)] = Ending(book.before(position_of(entry)), so_far.standings)
        return Ending(*fold(so_far.rules, so_far.standings, entries[first:]))

    async for entries in changed_batches(db, change, book):
        reached = await off_loop(len(entries) + len(reached), partial(fold_batch, reached, entries))
        if progress:
            done = min(total, done + ledger.BATCH_SIZE)
            progress(done, total)
    return {**endings, END: reached}


async def changed_batches(db: Reader, change: LedgerChange, book: Rulebook) -> AsyncIterator[list[Entry]]:
    """The ledger as the change leaves it, from where it starts."""
    taken = 0
    if change.ladder.id:
        async for stored in ledger.batches(db, change.ladder, book, change.since):
            upto = bisect_right(change.added, position_of(stored[-1]), key=position_of) if stored else taken
            added = change.added[taken:upto]
            yield await off_loop(
                len(added) + len(stored) * bool(change.heirs), partial(_changed, stored, added, change)
            )
            taken = upto
    yield sorted(change.added[taken:], key=position_of)


def _changed(stored: Sequence[Entry], added: Sequence[Entry], change: LedgerChange) -> list[Entry]:
    kept = [entry for entry in stored if entry.seq not in change.removed]
    if change.heirs:
        kept = [inherited(entry, change.heirs) for entry in kept]
    return sorted([*kept, *added], key=position_of) if added else kept


def inherited(entry: Entry, heirs: Mapping[int, int]) -> Entry:
    if isinstance(entry, Adjustment):
        return entry._replace(player=heirs.get(entry.player, entry.player))
    if isinstance(entry, Match):
        sides = (Side(tuple(heirs.get(each, each) for each in side.players), side.place) for side in entry.sides)
        return entry._replace(sides=tuple(sides))
    return entry
