"""What a ladder or a league already has, grouped by the import that last had each row."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from storage import reimports
from storage.engine.database import Reader, Row
from storage.reimports import Kind


class Stored(NamedTuple):
    """A match or an event."""

    id: int
    at: int
    seq: int
    number: int
    void: bool = False
    import_id: int | None = None
    """None if it was entered in Discord."""
    fingerprint: int | None = None


@dataclass(slots=True, eq=False)
class Earlier:
    """An import, with the rows that no later one also had."""

    dated: bool
    knows_repeats: bool
    """Imports by the first release did not note which stored rows they also had."""
    rows: list[Stored] = field(default_factory=list)
    """In ledger order."""


position = itemgetter(1, 2)


def holders(ids: Sequence[int], runs: Iterable[Row]) -> list[int | None]:
    """For each of these sorted ids, the import of the last run that covers it."""
    found: list[int | None] = [None] * len(ids)
    for import_id, first, last in runs:
        start, end = bisect_left(ids, first), bisect_right(ids, last)
        found[start:end] = [import_id] * (end - start)
    return found


@dataclass(frozen=True, slots=True)
class History:
    """The standing imports into one ladder or league, and the stored rows that each also had."""

    imports: Sequence[Row] = ()
    runs: Sequence[Row] = ()

    @classmethod
    async def load(cls, db: Reader, target_id: int, kind: Kind) -> "History":
        ladder_id, league_id = (None, target_id) if kind is Kind.EVENT else (target_id, None)
        return cls(
            await reimports.into(db, ladder_id, league_id), await reimports.repeats(db, ladder_id, league_id, kind)
        )

    def grouped(self, stored: Sequence[Stored]) -> list[Earlier]:
        """Oldest first. `stored` is sorted by id."""
        groups = {each: Earlier(bool(dated), digest is not None) for each, dated, digest, _revised in self.imports}
        for row, holder in zip(stored, holders([row.id for row in stored], self.runs), strict=True):
            groups[holder or row.import_id].rows.append(row)
        for group in groups.values():
            group.rows.sort(key=position)
        return [group for group in groups.values() if group.rows]

    def had(self, digest: int) -> bool:
        """Whether an import had exactly these rows, and none since has changed anything."""
        for _import_id, _dated, theirs, revised in reversed(self.imports):
            if theirs == digest or revised:
                return bool(theirs == digest)
        return False
