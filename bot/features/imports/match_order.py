"""Where in the ledger a file's matches go, so that they count in the file's order."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from bot.core.foresight import NEXT_SEQ
from bot.features.imports.earlier import Stored, position
from storage.ledger import Position


def positions(
    moments: Mapping[int, int],
    paired: Mapping[int, Stored],
    fingerprints: Sequence[int],
    follows_file: Callable[[], bool],
    *,
    dated: bool,
) -> dict[int, Position]:
    """By row, for each new match and each stored one that moves. Each `seq` is `NEXT_SEQ` plus the row's index.

    `moments` has the rows that are new or have a new date. `follows_file` is asked only if stored matches change order.
    """
    appended = {index: (at, NEXT_SEQ + index) for index, at in moments.items()}
    staying = {index: stored for index, stored in paired.items() if index not in moments and stored.import_id}
    if not staying:
        return appended
    groups: dict[int | None, list[int]] = defaultdict(list)
    for index in sorted([*staying, *moments]):
        groups[(moments[index] if index in moments else staying[index].at) if dated else None].append(index)
    unsettled = [group for group in groups.values() if not _is_in_order(group, staying)]
    if any(_reorders(group, staying, fingerprints, dated) for group in unsettled) and not follows_file():
        return appended
    for group in unsettled:
        appended |= _rearranged(group, staying, moments)
    return appended


def _is_in_order(group: Sequence[int], staying: Mapping[int, Stored]) -> bool:
    return all(
        after not in staying or (before in staying and position(staying[before]) < position(staying[after]))
        for before, after in pairwise(group)
    )


def _reorders(group: Sequence[int], staying: Mapping[int, Stored], fingerprints: Sequence[int], dated: bool) -> bool:
    """A row put in between changes no order. With no dates, one put on top may as well be the newest."""
    stored = sorted((index for index in group if index in staying), key=lambda index: position(staying[index]))
    in_file = iter([fingerprints[index] for index in group])
    return not all(fingerprints[index] in in_file for index in stored) or not (dated or group[0] in staying)


def _rearranged(group: Sequence[int], staying: Mapping[int, Stored], moments: Mapping[int, int]) -> dict[int, Position]:
    """The stored moments are dealt out again in the file's order, and a new row shares that of the next stored one."""
    slots = sorted(position(staying[index]) for index in group if index in staying)
    found, used, last_moved = {}, 0, None
    for index in group:
        at = slots[used][0] if used < len(slots) else moments[index]
        if index not in staying or at == last_moved or position(staying[index]) != slots[used]:
            found[index], last_moved = (at, NEXT_SEQ + index), at
        used += index in staying
    return found
