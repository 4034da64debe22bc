"""A season's table, from points that are already worked out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from math import fsum, inf
from typing import NamedTuple

from bot.errors import UserError
from bot.i18n import Text, _, _n, join
from bot.scoring.league.event import MAX_FINISHERS
from bot.scoring.league.points import Ties, rounded
from bot.scoring.settings import Number, Switch, setting, settings_of

MAX_EVENTS = 1000


class Counting(StrEnum):
    ALL = "all"
    BEST = "best"
    AVERAGE = "average"
    DROP = "drop"


class TieBreak(StrEnum):
    """Whose places split equal totals: most wins, then most second places, and so on."""

    COUNTED = "counted"
    ALL = "all"
    NONE = "none"

    @property
    def summary(self) -> Text:
        return {
            TieBreak.COUNTED: _("Equal totals: best places among the counted results"),
            TieBreak.ALL: _("Equal totals: best places among all results"),
            TieBreak.NONE: _("Equal totals share a rank"),
        }[self]


@dataclass(frozen=True, slots=True)
class Rules:
    counting: Counting = Counting.ALL
    count: int = 0
    """How many results are kept or dropped."""
    min_events: int = 0
    ties: Ties = Ties.MEAN
    tie_break: TieBreak = TieBreak.COUNTED
    qualifiers: int = setting(
        0,
        Number(0, MAX_FINISHERS, zero=_("everyone")),
        _("The season's final"),
        _("Players who qualify"),
        _("The table has a line under them until the final. 0 for no line"),
    )
    final_decides: bool = setting(
        False,
        Switch(),
        _("The season's final"),
        _("The final decides the champion"),
        _("Its winner comes first, and everyone else goes by points"),
    )

    def __post_init__(self) -> None:
        if self.counting is not Counting.ALL and not 1 <= self.count <= MAX_EVENTS:
            raise UserError(_("That rule needs a number of results, from 1 to {limit:,}.", limit=MAX_EVENTS))
        if not 0 <= self.min_events <= MAX_EVENTS:
            raise UserError(_("The minimum attendance is from 0 to {limit:,} events.", limit=MAX_EVENTS))

    @property
    def summary(self) -> Text:
        counting = {
            Counting.ALL: _("Every event counts"),
            Counting.BEST: _n("Best {n} result counts", "Best {n} results count", self.count),
            Counting.AVERAGE: _n("Average of the best {n} result", "Average of the best {n} results", self.count),
            Counting.DROP: _n("Worst {n} result is dropped", "Worst {n} results are dropped", self.count),
        }[self.counting]
        attendance = _n("{n} event to be ranked", "{n} events to be ranked", self.min_events)
        return join(" · ", [counting, attendance if self.min_events else None])

    @property
    def final_summary(self) -> Text | None:
        top = _("The top {count:,} qualify for the final", count=self.qualifiers) if self.qualifiers else None
        decides = _("The final decides the champion") if self.final_decides else None
        return join(" · ", [top, decides]) if top or decides else None


FINAL_SETTINGS = settings_of(Rules())


@dataclass(frozen=True, slots=True)
class Result:
    place: int
    points: float
    failed: bool = False
    """The formula has no points for it."""


@dataclass(frozen=True, slots=True)
class Bonus:
    player: int
    points: float
    after_events: int
    """How many of the season's events had been held when it was given."""


class Opening(NamedTuple):
    """What a player had before the first event that is recorded. It counts in full, whatever the rules."""

    points: float
    events: int = 0
    wins: int = 0


NO_OPENING = Opening(0)


@dataclass(frozen=True, slots=True)
class SeasonTotal:
    player: int
    rank: int | None
    """None for a player who is short of the minimum attendance."""
    points: float
    bonus: float
    results: tuple[Result | None, ...]
    """One for each event of the season, None where the player missed it."""
    dropped: frozenset[int]
    """The indexes of the results that do not count."""
    previous_rank: int | None = None
    """The rank before the latest event."""
    opening: Opening | None = None

    @property
    def places(self) -> list[int]:
        return [1] * (self.opening or NO_OPENING).wins + sorted(result.place for result in self.results if result)

    @property
    def events(self) -> int:
        return sum(map(bool, self.results)) + (self.opening or NO_OPENING).events

    @property
    def wins(self) -> int:
        return [result.place for result in self.results if result].count(1) + (self.opening or NO_OPENING).wins


Event = Mapping[int, Result]
"""An event's results, by player."""


def standings(
    events: Sequence[Event],
    bonuses: Sequence[Bonus],
    rules: Rules,
    openings: Mapping[int, Opening] | None = None,
    finals: Set[int] = frozenset(),
) -> list[SeasonTotal]:
    """Best first, with the unranked last. `events` are in the order of play, and `finals` are indexes of them."""
    earlier = [bonus for bonus in bonuses if bonus.after_events < len(events)]
    openings = openings or {}
    was = _table(events[:-1], earlier, rules, openings, finals) if len(events) + bool(openings) > 1 else []
    before = {row.player: row.rank for row in was}
    now = _table(events, bonuses, rules, openings, finals)
    return [replace(row, previous_rank=before.get(row.player)) for row in now]


def race(row: SeasonTotal, bonuses: Sequence[Bonus], rules: Rules, finals: Set[int] = frozenset()) -> list[float]:
    """A player's total as it stood after each event."""
    own = [bonus for bonus in bonuses if bonus.player == row.player]
    return [
        (row.opening or NO_OPENING).points
        + _counted(row.results[:held], rules, finals)[0]
        + fsum(bonus.points for bonus in own if bonus.after_events <= held)
        for held in range(1, len(row.results) + 1)
    ]


def to_beat(row: SeasonTotal, rules: Rules) -> float:
    """The points above which the next event raises a total, and by more than staying away would. There is no final."""
    points = {index: result.points for index, result in enumerate(row.results) if result}
    kept = [each for index, each in points.items() if index not in row.dropped]
    held = len(row.results)
    if rules.counting is Counting.DROP:
        # Another event lets one more result count, which is the best dropped one unless the new one is better.
        return max([0, *(kept if held <= rules.count else (points.get(index, 0) for index in row.dropped))])
    if rules.counting is Counting.AVERAGE and 0 < held < rules.count:
        return max(0, fsum(kept) / held)
    return min(kept) if rules.counting is not Counting.ALL and len(kept) == rules.count else 0


def _counted(results: Sequence[Result | None], rules: Rules, finals: Set[int]) -> tuple[float, frozenset[int]]:
    """The total, and the results left out of it. A final counts on top of those that the rules keep."""
    regular = [index for index in range(len(results)) if index not in finals] if finals else range(len(results))
    points = {index: result.points for index in regular if (result := results[index])}
    keep = len(points) if rules.counting is Counting.ALL else rules.count
    if rules.counting is Counting.DROP:
        points = dict.fromkeys(regular, 0.0) | points
        keep = max(1, len(regular) - rules.count)

    def worth(index: int) -> tuple[float, float]:
        # Of equal results, a missed event is dropped first, then one that is worse for the tie-break, then the later.
        if (result := results[index]) is None:
            return 0, inf
        return -result.points, result.place if rules.tie_break is TieBreak.COUNTED else 0

    best_first = sorted(points, key=worth)
    sure = [result.points for index in finals if index < len(results) and (result := results[index])]
    total = fsum([*(points[index] for index in best_first[:keep]), *sure])
    if rules.counting is Counting.AVERAGE and results:
        total /= min(rules.count, len(regular)) + len(results) - len(regular)
    return total, frozenset(best_first[keep:])


def _deciding_places(row: SeasonTotal, tie_break: TieBreak) -> list[int]:
    if tie_break is TieBreak.COUNTED:
        counted = (result.place for index, result in enumerate(row.results) if result and index not in row.dropped)
        return [1] * (row.opening or NO_OPENING).wins + sorted(counted)
    return row.places if tie_break is TieBreak.ALL else []


def _champions(events: Sequence[Event], finals: Set[int]) -> set[int]:
    """Who did best in the latest final. That is second place if its winner is off the table."""
    final = next((events[index] for index in sorted(finals, reverse=True) if index < len(events)), {})
    best = min((result.place for result in final.values()), default=None)
    return {player for player, result in final.items() if result.place == best}


def _table(
    events: Sequence[Event], bonuses: Sequence[Bonus], rules: Rules, openings: Mapping[int, Opening], finals: Set[int]
) -> list[SeasonTotal]:
    extra: dict[int, list[float]] = defaultdict(list)
    for bonus in bonuses:
        extra[bonus.player].append(bonus.points)
    rows, champions = [], _champions(events, finals) if rules.final_decides else set()
    for player in sorted(set(extra).union(openings, *events)):
        results = tuple(event.get(player) for event in events)
        total, dropped = _counted(results, rules, finals)
        added = fsum(extra[player])
        total += added + openings.get(player, NO_OPENING).points
        rows.append(SeasonTotal(player, None, total, added, results, dropped, opening=openings.get(player)))

    def merit(row: SeasonTotal) -> tuple[bool, bool, float, list[float]]:
        unranked = row.events < rules.min_events and row.player not in champions
        # Sorted places compare as a countback: most wins, then most seconds, and so on.
        places = [*_deciding_places(row, rules.tie_break), inf]
        return unranked, row.player not in champions, -rounded(row.points), places

    table: list[SeasonTotal] = []
    for (unranked, *_merit), level in groupby(sorted(rows, key=merit), merit):
        rank = None if unranked else len(table) + 1
        table += [replace(row, rank=rank) for row in level]
    return table
