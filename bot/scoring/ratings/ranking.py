"""The table that `rank_table` gives, worked out in columns: only the rows that are asked for become objects."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from math import isnan
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from bot.scoring.ratings.breaks import clock_of
from bot.scoring.ratings.decay import DAY, decay_at
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.table import SAME_RATING, Placing

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]

Figures = tuple[int, float, int | None, float]
"""A player, their earned rating, last match and carried decay."""


class Columns:
    """Players' summaries in the order of their ids, with NaN for no last match. Shared, so never changed."""

    def __init__(self, cells: Numbers) -> None:
        self.cells = cells
        self.player, self.earned, self.last_played, self.carried, self.matches = cells

    @classmethod
    def of(cls, summaries: Sequence[Sequence[Any]]) -> "Columns":
        """Each starts as a `Summary` does."""
        return cls._ordered(np.array([each[:5] for each in summaries], np.float64).reshape(-1, 5).T)

    @classmethod
    def _ordered(cls, cells: Numbers) -> "Columns":
        return cls(np.ascontiguousarray(cells.take(cells[0].argsort(kind="stable"), axis=1)))

    def replacing(self, players: Collection[int], fresh: "Columns") -> "Columns":
        """With `fresh` in place of these players. Those whom it lacks are gone."""
        old = self.find(sorted(players))
        if not np.array_equal(self.player[old], fresh.player):
            return self._ordered(np.hstack([np.delete(self.cells, old, axis=1), fresh.cells]))
        cells = self.cells.copy()
        cells[:, old] = fresh.cells
        return Columns(cells)

    def find(self, players: Iterable[int]) -> Indexes:
        """Where those of them are who are here at all."""
        wanted = np.fromiter(players, np.float64)
        first = self.player.searchsorted(wanted)
        found: Indexes = first[self.player.searchsorted(wanted, "right") > first]
        return found

    def without(self, players: Iterable[int]) -> Mask:
        mask = np.ones(len(self.player), np.bool_)
        mask[self.find(players)] = False
        return mask

    def figures(self, indexes: Indexes) -> list[Figures]:
        return [
            (int(player), earned, None if isnan(last_played) else int(last_played), carried)
            for player, earned, last_played, carried in zip(*self.cells[:4, indexes].tolist(), strict=True)
        ]


class Ranking:
    """A ladder at one moment. A player's *key* is minus their rating, so that the best sorts first."""

    def __init__(self, columns: Columns, kept_off: Iterable[int], rules: Rules, now: int) -> None:
        self.columns, self._rules, self._now = columns, rules, now
        days = _idle_days(columns.last_played, now, rules)
        self.has_rank = columns.without(kept_off) & (columns.matches >= rules.min_matches)
        if rules.max_idle_days:
            self.has_rank &= days <= rules.max_idle_days
        self.keys = _decay(days, columns.carried, rules)
        self.keys -= columns.earned
        self.places_taken = int(np.count_nonzero(self.has_rank))

    def everyone(self, but: Iterable[int] = ()) -> "Placings":
        return Placings(self, self.columns.without(but))

    def ranked(self, but: Iterable[int] = ()) -> "Placings":
        return Placings(self, self.columns.without(but) & self.has_rank)

    def unranked(self, but: Iterable[int] = ()) -> "Placings":
        return Placings(self, self.columns.without(but) & ~self.has_rank)

    def placings(self, indexes: Indexes) -> list[Placing]:
        rules, now, has_rank = self._rules, self._now, self.has_rank[indexes]
        ranks = np.zeros(len(indexes), np.intp)
        ranks[has_rank] = self._ranks(self.keys[indexes[has_rank]])
        return [
            Placing(player, rank or None, earned - (decay := decay_at(now, last_played, carried, rules)), earned, decay)
            for (player, earned, last_played, carried), rank in zip(
                self.columns.figures(indexes), ranks.tolist(), strict=True
            )
        ]

    def _ranks(self, keys: Numbers) -> Indexes:
        """It sorts only the stretch of the table that they lie in, from as far back as any run of near ties reaches."""
        if not len(keys):
            return np.zeros(0, np.intp)
        is_before = self.has_rank & (self.keys < keys.min() - 2 * SAME_RATING * self.places_taken)
        stretch = np.sort(self.keys.compress(self.has_rank & ~is_before & (self.keys <= keys.max())))
        ahead = stretch.searchsorted(keys)
        is_close = (ahead > 0) & (keys <= stretch[ahead - 1] + SAME_RATING)
        for key in set(keys[is_close].tolist()):
            ahead[keys == key] = _ahead_of_tie(stretch, key)
        return ahead + (int(np.count_nonzero(is_before)) + 1)


class Placings(Sequence[Placing]):
    """Some of a ranking's players, best first. A slice, a player or a length costs next to nothing, unlike a loop."""

    def __init__(self, ranking: Ranking, mask: Mask) -> None:
        self._ranking, self._mask = ranking, mask

    def __len__(self) -> int:
        return int(np.count_nonzero(self._mask))

    def __iter__(self) -> Iterator[Placing]:
        return iter(self._whole)

    @overload
    def __getitem__(self, where: int) -> Placing: ...

    @overload
    def __getitem__(self, where: slice) -> list[Placing]: ...

    def __getitem__(self, where: int | slice) -> Placing | list[Placing]:
        wanted = range(len(self))[where]
        if isinstance(wanted, int):
            return self[wanted : wanted + 1][0]
        if not wanted:
            return []
        keys, (first, last) = self._ranking.keys, sorted((wanted[0], wanted[-1]))
        # Only the slice's two ends need be found in their places. Ties can reach beyond both.
        own = keys[self._mask]
        own.partition(last)
        worst = own[last]
        own[: last + 1].partition(first)
        around = self._in_order(np.flatnonzero(self._mask & (keys >= own[first]) & (keys <= worst)))
        offsets = np.arange(wanted.start, wanted.stop, wanted.step) - np.count_nonzero(own < own[first])
        return self._ranking.placings(around[offsets])

    def among(self, players: Iterable[int]) -> list[Placing]:
        found = self._ranking.columns.find(sorted(players))
        return self._ranking.placings(self._in_order(found[self._mask[found]]))

    def count_ahead(self, player: int) -> int | None:
        """None for someone who is not one of them."""
        keys, found = self._ranking.keys, self._ranking.columns.find([player])
        if not self._mask[found].any():
            return None
        [own] = found
        level = self._mask[:own] & (keys[:own] == keys[own])
        return int(np.count_nonzero(self._mask & (keys < keys[own])) + np.count_nonzero(level))

    def earliest_last_match(self) -> int | None:
        earliest = np.fmin.reduce(self._ranking.columns.last_played[self._mask], initial=np.nan)
        return None if isnan(earliest) else int(earliest)

    @cached_property
    def _whole(self) -> list[Placing]:
        return self[:]

    def _in_order(self, indexes: Indexes) -> Indexes:
        """They come in the order of ids, which equal ratings keep."""
        return indexes[self._ranking.keys[indexes].argsort(kind="stable")]


def _ahead_of_tie(keys: Numbers, key: float) -> int:
    """A tie is measured from its best rating, so go back to a clear gap, and on from there a tie at a time."""
    first = keys.searchsorted(key)
    while first and keys[first] <= keys[first - 1] + SAME_RATING:
        first = keys.searchsorted(keys[first - 1])
    while key > keys[first] + SAME_RATING:
        first = keys.searchsorted(keys[first] + SAME_RATING, "right")
    return int(first)


def _idle_days(last_played: Numbers, now: int, rules: Rules) -> Numbers:
    """`decay.idle_days` for a column. Here and below it works in place: a new array costs more than a sum."""
    if rules.breaks:
        clock, oldest = clock_of(rules.breaks), int(np.fmin.reduce(last_played, initial=now - 1))
        bends = [oldest, *(edge for span in clock.spans for edge in span if oldest < edge < now), now]
        now, last_played = clock.reading(now), np.interp(last_played, bends, [*map(clock.reading, bends)])
    days: Numbers = now - last_played
    days /= DAY
    return np.fmax(np.floor(days, out=days), 0, out=days)


def _decay(days: Numbers, carried: Numbers, rules: Rules) -> Numbers:
    """`decay.decay_at` for a column, in place of the idle days."""
    days -= rules.decay_after_days
    days.clip(0, np.inf, out=days)
    days *= rules.decay_per_day
    days += carried
    return days.clip(0, rules.decay_cap if rules.decay else 0, out=days)
