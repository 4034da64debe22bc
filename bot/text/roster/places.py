"""The place of each entry: from its number if it has one, and otherwise from where it stands."""

from collections import Counter
from collections.abc import Sequence

from bot.text.roster.doubts import Doubts, unplaced
from bot.text.roster.model import Item, Link, Purpose

Group = list[Item]
"""Neighbours who share a place."""


def places_of(items: Sequence[Item], purpose: Purpose, doubts: Doubts, *, leavers_last: bool) -> list[int]:
    if purpose is Purpose.GROUP:
        return list(range(1, len(items) + 1))
    groups = _tied(items, doubts)
    numbers = [_number(group) for group in groups]
    if len(groups) > 1 and len(set(numbers)) == 1 and numbers[0] and all(item.shared_by == 1 for item in items):
        # Markdown numbers a list whose every line starts with "1.".
        numbers = numbers if doubts.did_all_tie() else [None] * len(groups)
    last = _at_the_bottom(groups, numbers, doubts, leavers_last)
    places = _filled(groups, numbers, last)
    each = [place for group, place in zip(groups, places, strict=True) for _item in group]
    if purpose is Purpose.CORRECTION or _is_complete(each):
        return each if purpose is not Purpose.LOBBY else _ranked(each)
    if purpose is Purpose.EVENT and min(each) == 1 and not (each != sorted(each) and any(i.is_bare for i in items)):
        return each
    match doubts.meaning_of_gaps(each, purpose):
        case "keep":
            return each
        case "typed":
            return _ranked([index for index, group in enumerate(groups) for _item in group])
    return _ranked(each)


def _tied(items: Sequence[Item], doubts: Doubts) -> list[Group]:
    by_lines = any(item.link is Link.LINE for item in items[1:])
    by_commas = any(item.link is Link.COMMA for item in items)
    groups = [[items[0]]]
    line_is_numbered = items[0].number is not None
    for index, item in enumerate(items[1:], 1):
        group = groups[-1]
        if item.link is Link.LINE:
            line_is_numbered = item.number is not None
        if item.link is Link.TIE:
            is_tied = True
        elif item.number is not None or item.is_last or item.link is Link.THEN:
            is_tied = False
        elif group[0].is_range and len(group) < group[0].shared_by:
            is_tied = True
        elif item.link in (Link.AND, Link.PAIR):
            ends_a_sentence = item.link is Link.AND and not by_lines and (item is items[-1] or not by_commas)
            is_plain = ends_a_sentence and group[0].number is None
            is_shared = group[0].number is not None and not (ends_a_sentence or group[0].is_trailing)
            is_tied = is_shared or (not is_plain and doubts.is_a_tie(index, group[-1], item))
        else:
            shares_a_line = item.link is Link.COMMA and by_lines and line_is_numbered and not item.left
            is_tied = shares_a_line and doubts.is_a_tie(index, group[-1], item)
        if is_tied:
            group.append(item)
        else:
            groups.append([item])
    return groups


def _number(group: Group) -> int | None:
    numbered = [item for item in group if item.number is not None]
    if other := next((item for item in numbered if item.number != numbered[0].number), None):
        raise unplaced(other)
    return numbered[0].number if numbered else None


def _at_the_bottom(
    groups: Sequence[Group], numbers: Sequence[int | None], doubts: Doubts, leavers_last: bool
) -> list[int]:
    """The groups that go below all others: those called last, and leavers whose position says nothing."""
    leavers = [index for index, group in enumerate(groups) if not numbers[index] and all(i.left for i in group)]
    called_last = [index for index, group in enumerate(groups) if group[0].is_last]
    if not (any(numbers) or leavers_last):
        leading = [index for position, index in enumerate(leavers) if index == position]
        stay = not leading or len(leading) == len(groups) or doubts.did_leaver_win(groups[0][0])
        leavers = [] if stay else leading
    return list(dict.fromkeys([*leavers, *called_last]))


def _filled(groups: Sequence[Group], numbers: Sequence[int | None], last: Sequence[int]) -> list[int]:
    """A group with no number follows the one before it, where that can mean only one thing."""
    given = [number for number in numbers if number]
    size = sum(map(len, groups))
    counts_down = given != sorted(given) or (len(given) == 1 and numbers[0] == size)
    places: dict[int, int] = {}
    free, bottom = 1, set(last)
    for index, (group, number) in enumerate(zip(groups, numbers, strict=True)):
        if index in bottom:
            continue
        if number is None and (counts_down or any(later and later <= free for later in numbers[index:])):
            raise unplaced(group[0])
        places[index] = number or free
        free = max(free, places[index]) + len(group)
    taken: Counter[int] = Counter()
    for index, place in places.items():
        taken[place] += len(groups[index])
    covered = {place + step for place, count in taken.items() for step in range(count)}
    # The worst free places: a gap that the numbers leave for them, or else below everyone.
    below = max(covered, default=0) + 1
    gaps = sorted(set(range(2, below)) - covered) if below <= size + 1 else []
    for index in last:
        fits = len(groups[index]) == 1 and gaps and not groups[index][0].is_last
        places[index] = gaps.pop(0) if fits else below
        below += 0 if fits else len(groups[index])
    return [places[index] for index in range(len(groups))]


def _is_complete(places: Sequence[int]) -> bool:
    """After a tie for second, the next may be called third or fourth."""
    above = 0
    for place, count in sorted(Counter(places).items()):
        if place > above + 1:
            return False
        above += count
    return True


def _ranked(places: Sequence[int]) -> list[int]:
    ordered = sorted(places)
    return [ordered.index(place) + 1 for place in places]
