"""Tells the rows of a file that earlier imports brought in from those that are new."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from bot.features.imports.earlier import Earlier, Stored
from bot.features.imports.sheets import EventRow, MatchRow
from bot.text.digests import digest
from bot.text.names import name_key
from bot.text.score import Score

# The share of an earlier undated import that a file must repeat to count as a later version of it.
SAME_HISTORY = 0.8
FEWEST_SHARED = 3


def match_fingerprint(row: MatchRow) -> int:
    """The same whichever side comes first."""
    sides = [
        f"{place}\0{players[0].key}" if len(players) == 1 else "\0".join([str(place), *sorted(p.key for p in players)])
        for players, place in row.sides
    ]
    score = row.score and _written(row.score, flipped=sides[0] > sides[1])
    if row.strangers or row.leavers:
        sides += [*map(str, row.strangers), *(f"left\0{each.key}" for each in row.leavers if not each.is_stranger)]
    return digest("\n".join([str(row.played), score or "", *sorted(sides)]))


def event_fingerprint(row: EventRow) -> int:
    finishes = sorted(f"{finish.place}\0{finish.player.key}" for finish in row.finishes)
    return digest("\n".join([str(row.played), name_key(row.name or ""), *finishes]))


@lru_cache(maxsize=1024)
def _written(score: Score, *, flipped: bool) -> str:
    return str(score.flipped() if flipped else score)


def file_digest(fingerprints: Sequence[int]) -> int:
    return digest(",".join(map(str, fingerprints)))


def recognise(fingerprints: Sequence[int], earlier: Sequence[Earlier], *, distinct: bool) -> dict[int, Stored]:
    """The stored row for each index that is known. Rows are `distinct` if a date or a name tells them apart.

    Each stored row answers for one row of the file, so two identical games on one day both count.
    """
    stored: dict[int | None, list[Stored]] = defaultdict(list)
    for group in reversed(_likeliest(fingerprints, earlier) if distinct else _same_history(fingerprints, earlier)):
        for row in reversed(group.rows):
            stored[row.fingerprint].append(row)
    return {index: rows.pop() for index, fingerprint in enumerate(fingerprints) if (rows := stored.get(fingerprint))}


def _likeliest(fingerprints: Sequence[int], earlier: Sequence[Earlier]) -> list[Earlier]:
    """A row that two sheets had is taken for that of the sheet which the file repeats more fully."""
    ours = set(fingerprints) if len(earlier) > 1 else set()
    return sorted(earlier, key=lambda group: -sum(row.fingerprint in ours for row in group.rows) / len(group.rows))


def _same_history(fingerprints: Sequence[int], earlier: Sequence[Earlier]) -> list[Earlier]:
    """With no dates, a repeated result proves nothing: next week's sheet will have some too."""
    unexplained, found = Counter(fingerprints), list[Earlier]()
    for group in earlier:
        theirs = [row.fingerprint or 0 for row in group.rows]
        shared = Counter(theirs) & unexplained
        # Once the file's origin is found, rows added to it since may stand anywhere.
        if shared.total() >= SAME_HISTORY * len(theirs) if found else _grew_from(fingerprints, theirs):
            unexplained.subtract(shared)
            found.append(group)
    return found


def _grew_from(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    """Whether one starts with the other, or ours has nearly all of theirs at one end."""
    if all(own == other for own, other in zip(ours, theirs, strict=False)):
        return True
    reach = ceil(len(theirs) / SAME_HISTORY)
    shared = max((Counter(end) & Counter(theirs)).total() for end in (ours[:reach], ours[-reach:]))
    return shared >= max(FEWEST_SHARED, SAME_HISTORY * len(theirs))
