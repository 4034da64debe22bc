"""Tells the rows of a file that earlier imports brought in from those that are new."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
from operator import itemgetter

from bot.features.imports.sheets import EventRow, MatchRow
from bot.text.names import name_key
from bot.text.score import Score
from storage.engine.database import Row

# The share of an earlier undated import that a file must repeat to count as a later version of it.
SAME_HISTORY = 0.8
FEWEST_SHARED = 3


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


def match_fingerprint(row: MatchRow) -> int:
    """The same whichever side comes first."""
    sides = [f"{place}\0" + "\0".join(sorted(player.key for player in players)) for players, place in row.sides]
    score = row.score and _written(row.score, flipped=sides[0] > sides[1])
    return digest("\n".join([str(row.played), score or "", *sorted(sides)]))


def event_fingerprint(row: EventRow) -> int:
    finishes = sorted(f"{finish.place}\0{finish.player.key}" for finish in row.finishes)
    return digest("\n".join([str(row.played), name_key(row.name or ""), *finishes]))


@lru_cache(maxsize=1024)
def _written(score: Score, *, flipped: bool) -> str:
    return str(score.flipped() if flipped else score)


def recognise(fingerprints: Sequence[int], earlier: Iterable[Row], *, dated: bool) -> dict[int, int]:
    """The stored id for each index that is known, given earlier rows as (import, id, fingerprint).

    Each stored row answers for one row of the file, so two identical games on one day both count.
    """
    stored = defaultdict(list)
    for _import_id, stored_id, fingerprint in earlier if dated else _same_history(fingerprints, earlier):
        stored[fingerprint].append(stored_id)
    return {index: ids.pop() for index, fingerprint in enumerate(fingerprints) if (ids := stored.get(fingerprint))}


def _same_history(fingerprints: Sequence[int], earlier: Iterable[Row]) -> Iterable[Row]:
    """With no dates, a repeated result proves nothing: next week's sheet will have some too."""
    unexplained, explained = Counter(fingerprints), 0
    for _import_id, group in groupby(earlier, itemgetter(0)):
        rows = list(group)
        theirs = [row[2] for row in rows]
        shared = unexplained & Counter(theirs)
        # Once the file's origin is found, rows added to it since may stand anywhere.
        if shared.total() >= SAME_HISTORY * len(theirs) if explained else _grew_from(fingerprints, theirs):
            unexplained -= shared
            explained += shared.total()
            yield from rows


def _grew_from(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    """Whether one starts with the other, or ours has nearly all of theirs at one end."""
    if all(own == other for own, other in zip(ours, theirs, strict=False)):
        return True
    reach = ceil(len(theirs) / SAME_HISTORY)
    shared = max((Counter(end) & Counter(theirs)).total() for end in (ours[:reach], ours[-reach:]))
    return shared >= max(FEWEST_SHARED, SAME_HISTORY * len(theirs))
