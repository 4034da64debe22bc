"""Pairs a file's rows with the stored matches or events that they equal, or nearly equal.

Each pass looks rows up by a key, from the strictest to the loosest, so the work grows in step with the rows.
The loose passes only reach imports of which the file is evidently a later version.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, timedelta
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from bot.features.imports.earlier import Earlier, Stored, position
from bot.features.imports.fingerprints import FEWEST_SHARED, SAME_HISTORY

# Sheets often drop the seconds.
SAME_TIME = 60
# How many stored rows under one key are tried for one row of the file.
MAX_TRIED = 50
# Up to this many rows outside the file's period may have had a wrong date. More were cut off the sheet.
STRAYS = 3
SHORT_SHEET = 50

Sides = tuple[tuple[int, ...], ...]


class Facts(NamedTuple):
    """What a row, a match or an event says."""

    day: date | None
    time: int | None
    sides: Sides
    """Sorted, each as its place and then its players."""
    detail: Hashable
    """A score, if there is one, or an event's figures."""
    name: str | None = None
    """An event's, which may be empty."""

    @property
    def players(self) -> frozenset[int]:
        return frozenset(player for side in self.sides for player in side[1:])

    def redates(self, stored: "Facts") -> bool:
        """Whether this row gives another date or time than the stored one. It may give less."""
        other_time = self.time is not None and abs(self.time - (stored.time or 0)) >= SAME_TIME
        return self.day is not None and (self.day != stored.day or other_time)


@dataclass(slots=True)
class Pairing:
    """Stored rows, by the index of the file's row."""

    equal: dict[int, Stored]
    doubtful: dict[int, Stored] = field(default_factory=dict)
    """Equal, but the same players may as well have played again."""
    changed: dict[int, Stored] = field(default_factory=dict)
    left_behind: list[Stored] = field(default_factory=list)
    """An earlier version of the sheet had them, and this one has nothing like them."""

    def stored_ids(self) -> list[int]:
        return [stored.id for stored in (*self.equal.values(), *self.changed.values())]

    def trust_doubtful(self) -> None:
        self.equal |= self.doubtful
        self.doubtful.clear()


@dataclass(frozen=True, slots=True)
class Comparison:
    known: dict[int, Stored]
    """The rows that were recognised by their fingerprint."""
    rows: Mapping[int, Facts]
    """The file's other rows."""
    stored: Mapping[int, Facts]
    """By id, for each stored row that is not known."""
    earlier: Sequence[Earlier]
    reported: Sequence[Stored]
    respelt: Mapping[int, int]
    """For a newcomer, the absent player whose name theirs resembles."""
    strangers: Set[int]
    """Newcomers, and stored players whom the file does not name."""
    played: Sequence[date | None]
    """What each row of the file gives as its date."""
    day_of: Callable[[int], date]
    may_repeat: bool
    """Whether the same result can come about twice in a day."""


Keys = Callable[[Facts], Iterable[Hashable]]
Fits = Callable[[int, Stored], bool]


def pair(comparison: Comparison) -> Pairing:
    return _Pairer(comparison).run()


class _Pairer:
    def __init__(self, given: Comparison) -> None:
        self.given, self.facts = given, given.stored
        self.found = Pairing(dict(given.known))
        self.rows = dict(given.rows)
        self.taken = {stored.id for stored in given.known.values()}
        first, last = (given.played[0], given.played[-1]) if given.played else (None, None)
        self.span = first and last and (_day(first), _day(last))

    def run(self) -> Pairing:
        found, imported = self.found, [row for group in self.given.earlier for row in group.rows]
        counting = [row for row in (*imported, *self.given.reported) if not row.void and row.id not in self.taken]
        if self.span:
            self._pass(found.equal, counting, lambda f: [f], self._agree)
            self._pass(found.equal, counting, lambda f: [(f.day, f.sides)], self._agree)
        self._pair_versions(*self._versions())
        self._pair_others(counting)
        if found.changed and self.rows:
            self._pair_versions([row for group in self.given.earlier for row in self._rest_of(group)], [])
        # Where a name was respelt throughout, only the corrections show that it is the same sheet.
        corrected = {row.id for row in found.changed.values()}
        for group in self.given.earlier if corrected else ():
            rest = [row for row in group.rows if row.id not in self.taken]
            if 2 * len(rest) <= len(group.rows) and any(row.id in corrected for row in group.rows):
                found.left_behind += rest if len(rest) <= STRAYS else self._rest_of(group)
        found.left_behind = [row for row in dict.fromkeys(found.left_behind) if not (row.id in self.taken or row.void)]
        return found

    def _rest_of(self, group: Earlier) -> list[Stored]:
        """An import half of whose rows have turned up in the end is an earlier version too."""
        rest = [row for row in group.rows if row.id not in self.taken]
        is_version = 2 * len(rest) <= len(group.rows)
        return [row for row in rest if is_version and self._is_in_span(self.facts[row.id].day)]

    def _pass(
        self,
        into: dict[int, Stored],
        candidates: Iterable[Stored],
        keys: Keys,
        fits: Fits | None = None,
        within: tuple[Mapping[int, Hashable], Mapping[int, Hashable]] | None = None,
    ) -> None:
        """`within` gives a further part of the key, for each row's index and for each stored id."""
        waiting: dict[Hashable, deque[Stored]] = defaultdict(deque)
        for stored in candidates if self.rows else ():
            if stored.id not in self.taken:
                for key in keys(self.facts[stored.id]):
                    waiting[within and within[1][stored.id], key].append(stored)
        for index, facts in list(self.rows.items()) if waiting else ():
            for key in keys(facts):
                queue = waiting.get((within and within[0][index], key))
                if queue and (taken := self._take(queue, index, fits)):
                    into[index] = taken
                    del self.rows[index]
                    break

    def _take(self, queue: deque[Stored], index: int, fits: Fits | None) -> Stored | None:
        tried = 0
        while tried < min(len(queue), MAX_TRIED):
            stored = queue[tried]
            if stored.id in self.taken:
                del queue[tried]
            elif fits is None or fits(index, stored):
                self.taken.add(stored.id)
                return stored
            else:
                tried += 1
        return None

    def _agree(self, index: int, stored: Stored) -> bool:
        """A row may say less than is stored. If it says more than its earlier version, that is a correction."""
        ours, theirs, typed = self.rows[index], self.facts[stored.id], stored.import_id is None
        return (
            (ours.time is None or (typed if theirs.time is None else abs(ours.time - theirs.time) < SAME_TIME))
            and (ours.detail in (None, theirs.detail) or (typed and theirs.detail is None))
            and (not ours.name or ours.name in (theirs.name, f"{theirs.name} #{stored.number}") or typed)
        )

    def _versions(self) -> tuple[list[Stored], list[Stored]]:
        """Unpaired rows of the sheet's earlier versions: those that the file may have corrected, and those cut off."""
        indices = {stored.id: index for index, stored in self.found.equal.items()}
        likeness, near, cut_off, has_origin = _Likeness(self.rows.values(), self._blurred), [], [], False
        for group in self.given.earlier:
            shared = [indices[row.id] for row in group.rows if row.id in indices]
            lacking = [row for row in group.rows if row.id not in indices]
            if is_doubtful := bool(shared) and self._may_be_rematches(group, shared):
                self.found.doubtful |= {index: self.found.equal.pop(index) for index in shared}
            if not (lacking and (shared or self.rows)):
                has_origin |= bool(shared)
                continue
            theirs = [self.facts[row.id] for row in lacking]
            inside = [row for row, facts in zip(lacking, theirs, strict=True) if self._is_in_span(facts.day)]
            outside = [row for row, facts in zip(lacking, theirs, strict=True) if not self._is_in_span(facts.day)]
            if shared or (has_origin and not group.knows_repeats):
                has_origin = True
                self.found.left_behind += [] if is_doubtful else inside
                # A sheet that was filtered lacks many rows, and none of them because it was corrected.
                if len(inside) <= max(len(shared), STRAYS) or likeness.has_most([self.facts[row.id] for row in inside]):
                    near += inside
                strays = len(outside) <= min(STRAYS, len(shared) or STRAYS)
                # More than a few were cut off the sheet, not taken out of it.
                self.found.left_behind += outside if strays and shared and not is_doubtful else []
                if strays or likeness.has_nearly_all([self.facts[row.id] for row in outside]):
                    near += outside
                else:
                    cut_off += outside
            elif likeness.resembles(theirs):
                self.found.left_behind += inside
                near += lacking
        return near, cut_off

    def _may_be_rematches(self, group: Earlier, shared: Sequence[int]) -> bool:
        """A second sheet of one day repeats a few of the first one's results by chance, and lacks the rest."""
        played, any_stored = self.given.played, self.found.equal[shared[0]]
        day = played[shared[0]]
        if not self.given.may_repeat or type(day) is not date or any(played[index] != day for index in shared):
            return False
        if len(group.rows) == 1:
            return shared[0] > 0 and played[0] == day == played[-1]
        that_day = self.given.day_of(any_stored.at)
        return 2 * len(shared) <= sum(self.given.day_of(row.at) == that_day and not row.void for row in group.rows)

    def _is_in_span(self, day: date | None) -> bool:
        return not (day and self.span) or self.span[0] <= day <= self.span[1]

    def _pair_versions(self, near: list[Stored], cut_off: list[Stored]) -> None:
        changed, counting = self.found.changed, [row for row in near if not row.void]
        if not self.span:
            self._pass(self.found.doubtful, near, lambda f: [(f.sides, f.detail, f.name)])
            if len(near) + len(self.given.known) >= FEWEST_SHARED and all(row.id in self.taken for row in near):
                self.found.trust_doubtful()
        self._pass(changed, near, lambda f: [(f.day, self._respelt(f), f.detail)])
        self._pass(changed, counting, lambda f: [(f.day, f.name)] if f.name else [])
        self._pass(changed, near, lambda f: [(self._respelt(f), f.detail)])
        self._pass(changed, counting, lambda f: [(f.day, self._people(f))])
        self._pass(changed, counting, lambda f: [(f.day, self._blurred(f))])
        self._pass(changed, counting, lambda f: [(f.day, f.detail, rest) for rest in _all_but_one(f.sides)])
        if self.rows and (counting or cut_off):
            gaps, all_counting = self._gaps(), [row for row in (*near, *cut_off) if not row.void]
            self._pass(changed, all_counting, lambda f: [self._people(f)], within=gaps)
            self._pass(changed, counting, lambda f: [*f.players, *([f.day] if f.day else [])], within=gaps)
        self._pass(changed, counting, lambda f: [f.name] if f.name else [])
        self._pass(changed, counting, lambda f: [self._people(f)])
        self._pass(changed, counting, lambda f: [(f.day, player) for player in f.players])
        self._pass(
            changed, counting, lambda f: [(f.detail, rest) for rest in _all_but_one(f.sides) if len(f.players) > 2]
        )
        # New games go at the end. Where one row has gone and another stands among old ones, it is likely the same.
        last_old = max((*self.found.equal, *changed), default=0)
        self._pass(changed, counting, lambda _f: [None], lambda index, _stored: index < last_old)

    def _pair_others(self, counting: list[Stored]) -> None:
        """With no sign that it is the same sheet, only what is much alike, and of the same day."""
        changed, reported = self.found.changed, [row for row in self.given.reported if not row.void]
        self._pass(changed, counting, lambda f: [(f.day, f.name)] if f.name else [])
        if not self.span:
            self._pass(self.found.doubtful, reported, lambda f: [f.sides], self._agree)
            return
        self._pass(changed, counting, lambda f: [(f.day, self._respelt(f))], self._may_be_one)
        self._pass(changed, counting, lambda f: [(f.day, self._people(f))], self._may_be_one)
        self._pass(changed, counting, lambda f: [] if f.name is None else [f.day], self._have_one_field)
        # A late game is often reported after midnight.
        self._pass(changed, reported, lambda f: [(day, f.sides) for day in _two_days(f.day)], self._agree_on_detail)

    def _may_be_one(self, index: int, stored: Stored) -> bool:
        """A report's time is when it was typed. A sheet's time, or its name for an event, tells two apart."""
        ours, theirs = self.rows[index], self.facts[stored.id]
        if ours.name and theirs.name and ours.name != theirs.name:
            return ours.sides == theirs.sides
        return not (stored.import_id and ours.time and theirs.time) or abs(ours.time - theirs.time) < SAME_TIME

    def _have_one_field(self, index: int, stored: Stored) -> bool:
        ours, theirs = self.rows[index].players, self.facts[stored.id].players
        return self._may_be_one(index, stored) and 2 * len(ours & theirs) >= len(ours | theirs)

    def _agree_on_detail(self, index: int, stored: Stored) -> bool:
        ours, theirs = self.rows[index].detail, self.facts[stored.id].detail
        return ours == theirs or None in (ours, theirs)

    def _gaps(self) -> tuple[dict[int, Hashable], dict[int, Hashable]]:
        """For each row and each stored id, the unchanged row that it comes after."""
        ours: dict[int, Hashable] = {}
        theirs: dict[int, Hashable] = {}
        last, anchors = 0, {stored.id for stored in self.found.equal.values()}
        for index in range(len(self.given.played)):
            if (stored := self.found.equal.get(index)) and stored.import_id:
                last = stored.id
            ours[index] = last
        last = 0
        for stored in sorted((row for group in self.given.earlier for row in group.rows), key=position):
            theirs[stored.id] = last = stored.id if stored.id in anchors else last
        return ours, theirs

    def _respelt(self, facts: Facts) -> Sides:
        respelt = self.given.respelt
        return _renamed(facts.sides, lambda player: respelt.get(player, player)) if respelt else facts.sides

    def _people(self, facts: Facts) -> frozenset[int]:
        return frozenset(player for side in self._respelt(facts) for player in side[1:])

    def _blurred(self, facts: Facts) -> Hashable:
        """The result without its date. Where a score vouches for it, any name may have been written another way."""
        strangers = self.given.strangers
        if facts.detail is None or not strangers:
            return self._respelt(facts), facts.detail
        return _renamed(facts.sides, lambda player: 0 if player in strangers else player), facts.detail


class _Likeness:
    """How much of an earlier import a file's unrecognised rows repeat, though dates or names have changed."""

    def __init__(self, rows: Iterable[Facts], blurred: Callable[[Facts], Hashable]) -> None:
        self._rows, self._blurred = list(rows), blurred
        self._keys: list[Hashable] = []

    def _prepare(self) -> None:
        if not self._keys:
            self._keys = [self._blurred(row) for row in self._rows]
            self._counts, self._steps = Counter(self._keys), set(pairwise(self._keys))
            self._by_day = Counter(zip((row.day for row in self._rows), self._keys, strict=True))

    def has_most(self, theirs: Sequence[Facts]) -> bool:
        return 2 * self._shared(theirs) >= len(theirs)

    def has_nearly_all(self, theirs: Sequence[Facts]) -> bool:
        return self._shared(theirs) >= max(FEWEST_SHARED, SAME_HISTORY * len(theirs))

    def resembles(self, theirs: Sequence[Facts]) -> bool:
        self._prepare()
        keys, half = [self._blurred(row) for row in theirs], len(theirs) / 2
        in_step = sum(own == other for own, other in zip(self._keys, keys, strict=False))
        in_order = max(in_step, sum(step in self._steps for step in pairwise(keys)))
        has_details = theirs[0].detail is not None and theirs[0].name is None
        if theirs[0].day and self._rows[0].day:
            by_day = Counter(zip((row.day for row in theirs), keys, strict=True))
            if sum(min(count, self._by_day[key]) for key, count in by_day.items()) >= max(2, half):
                return True
            is_redated = theirs[0].day != self._rows[0].day and (len(theirs) > 1 or has_details)
            # Day and month the other way round put the rows in another order too.
            is_shuffled = (
                has_details and len(theirs) <= len(self._rows) <= 2 * len(theirs) and self.has_nearly_all(theirs)
            )
            return is_shuffled or (is_redated and in_order >= SAME_HISTORY * len(theirs))
        if in_order >= half:
            return True
        fits = len(self._rows) <= 3 * len(theirs) + STRAYS
        if not (fits and self.has_most(theirs)):
            return False
        return has_details or self.has_nearly_all(theirs) or self._lines_up(keys)

    def _lines_up(self, keys: Sequence[Hashable]) -> bool:
        """In a short sheet, a few edits break most runs of rows, and still leave the rest in their order."""
        if len(keys) > SHORT_SHEET:
            return False
        blocks = SequenceMatcher(None, keys, self._keys, autojunk=False).get_matching_blocks()
        return sum(block.size for block in blocks) >= max(FEWEST_SHARED, len(keys) / 2)

    def _shared(self, theirs: Sequence[Facts]) -> int:
        self._prepare()
        return sum(min(count, self._counts[key]) for key, count in Counter(map(self._blurred, theirs)).items())


def _day(played: date) -> date:
    return date(played.year, played.month, played.day)


def _two_days(day: date | None) -> list[date]:
    return [day, day + timedelta(days=1)] if day else []


def _renamed(sides: Sides, rename: Callable[[int], int]) -> Sides:
    return tuple(sorted((side[0], *sorted(map(rename, side[1:]))) for side in sides))


def _all_but_one(sides: Sides) -> list[tuple[int, int]]:
    """A key for each seat, which two results share if they differ only in who had that seat."""
    seats = [(side[0], hash((side[0], player, "seat"))) for side in sides for player in side[1:]]
    total = sum(code for _place, code in seats)
    return [(place, total - code) for place, code in seats]
