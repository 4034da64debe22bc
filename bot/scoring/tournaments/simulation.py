"""Plays out the rest of a tournament's tables many times at once. Here an entrant is their position among the seeds.

It takes short cuts that `derive` does not: Swiss rounds are paired by points, with rematches mended only among nearby
boards; scores are not played for; and group-mates are not kept apart after the cut.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.scoring.tournaments.draw import Draw, Game
from bot.scoring.tournaments.history import History
from bot.scoring.tournaments.lobbies import points_by_place, seat
from bot.scoring.tournaments.plan import Format

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_SEED = 1
_SUREST = 1e-9
# How many boards apart two games can be and still swap players, to avoid a rematch.
_BOARDS_APART = 3
_LAST = 1e9


class Simulation:
    """Its arrays have a row for each run."""

    def __init__(self, history: History, draw: Draw, odds: Floats, runs: int) -> None:
        self.history, self.draw, self.runs = history, draw, runs
        self.random = np.random.default_rng(_SEED)
        self._odds, self._plan, self._count = odds, history.plan, len(odds)
        self._at = {entrant: at for at, entrant in enumerate(history.entrants)}
        self._rows = sorted((row for table in draw.tables for row in table.rows), key=lambda row: self._at[row.entrant])
        self._left = np.array([entrant in history.withdrawn for entrant in history.entrants])
        self._staying = int((~self._left).sum())
        self._open = [game for game in draw.games if not game.places]
        self._to_come = self._plan.round_count(self._count) - len(history.pairings) if self._staying > 1 else 0
        self._each_run = np.arange(runs)[:, None]
        bounded = odds.clip(_SUREST, 1 - _SUREST)
        self._strengths: Floats = np.log(bounded / (1 - bounded)).mean(axis=1)
        played = [game.places for game in draw.games if game.places and not game.forfeited]
        self._draw_rate = played.count((1, 1)) / (len(played) + 1)

    def qualifiers(self) -> Ints:
        """The seeds of the bracket or final lobby. Where there is none, the winner alone."""
        if self._plan.format.is_knockout:
            return self._tiled(range(self._count))
        if self.draw.qualified:
            return self._tiled([self._at[entrant] for entrant in self._open[0].entrants])
        order = self._lobby_order() if self._plan.format is Format.LOBBIES else self._table_order()
        return order[:, : max(1, min(self._staying, self._plan.cut(self._count)))]

    def lobby_winners(self, seats: Ints) -> Ints:
        return self._finishing_order(seats)[:, 0]

    def _tiled(self, positions: Sequence[int]) -> Ints:
        return np.tile(np.array(positions, np.intp), (self.runs, 1))

    def _points_now(self) -> Floats:
        return np.tile(np.array([row.points for row in self._rows], float), (self.runs, 1))

    def _ordered(self, *keys: Floats) -> Ints:
        """The greatest first, those who left last, and the seed breaking ties."""
        columns = [np.broadcast_to(-key.round(6), (self.runs, self._count)) for key in reversed(keys)]
        return np.lexsort([*columns, np.broadcast_to(self._left, columns[0].shape)])

    def _sum(self, owners: Ints, values: Floats) -> Floats:
        cells = (owners + self._each_run * self._count).ravel()
        return np.bincount(cells, values.ravel(), self.runs * self._count).reshape(self.runs, -1).astype(float)

    def _both_ways(self, games: Sequence[Game]) -> tuple[Ints, Ints]:
        first, second = ([self._at[game.entrants[side]] for game in games] for side in (0, 1))
        return self._tiled(first + second), self._tiled(second + first)

    def _play(self, own: Ints, other: Ints) -> Floats:
        """Each side's share. The arrays' second halves are the same games from the other side."""
        half = own.shape[1] // 2
        chance = self._odds[own[:, :half], other[:, :half]]
        # Draws are as common as they have been so far, and leave the expected score alone.
        margin, roll = self._draw_rate * np.minimum(chance, 1 - chance), self.random.random(chance.shape)
        share = 0.5 * (roll < chance - margin) + 0.5 * (roll < chance + margin)
        return np.hstack([share, 1 - share])

    def _earned(self, shares: Floats) -> Floats:
        earned: Floats = (shares == 1) * float(self._plan.win_points) + (shares == 0.5) * self._plan.draw_points
        return earned

    def _table_order(self) -> Ints:
        done = [game for game in self.draw.games if game.places]
        known = [0.5 if game.places == (1, 1) else game.winner == game.sides[side] for side in (0, 1) for game in done]
        parts = [(*self._both_ways(done), np.tile(np.array(known, float), (self.runs, 1)))]
        points, swiss = self._points_now(), self._plan.format is Format.SWISS
        had_byes = self._tiled([self._at[entrant] for alone in self.draw.byes.values() for entrant in alone])
        if swiss:
            # In tie-breaks, a round that was not played is against oneself.
            own, other, shares = parts.pop()
            parts.append((own, np.where([game.forfeited for game in done * 2], own, other), shares))
            parts.append((had_byes, had_byes, np.ones(had_byes.shape)))

        def play(own: Ints, other: Ints) -> None:
            parts.append((own, other, shares := self._play(own, other)))
            points[:] += self._sum(own, self._earned(shares))

        play(*self._both_ways(self._open))
        for first, second, bye in self._swiss_rounds(points, had_byes) if swiss and self._to_come > 0 else ():
            play(np.hstack([first, second]), np.hstack([second, first]))
            parts.append((bye, bye, np.ones(bye.shape)))
            points[self._each_run, bye] += self._plan.win_points

        own, other, shares = (np.hstack(column) for column in zip(*parts, strict=True))
        if swiss:
            # Someone who has left draws every round that they miss.
            rounds = self._sum(own, np.ones(own.shape))
            points += self._left * (rounds.max() - rounds) * self._plan.draw_points
        theirs = points[self._each_run, other]
        sonneborn_berger = self._sum(own, shares * theirs)
        if swiss:
            buchholz, lowest = self._sum(own, theirs), np.full(points.size, points.max())
            np.minimum.at(lowest, (own + self._each_run * self._count).ravel(), theirs.ravel())
            return self._ordered(points, buchholz - lowest.reshape(points.shape), buchholz, sonneborn_berger)
        head_to_head = self._sum(own, self._earned(shares) * np.isclose(theirs, points[self._each_run, own]))
        margins = np.array([row.tie_breaks["score_difference"] for row in self._rows], float)
        return self._across_groups(self._ordered(points, head_to_head, sonneborn_berger, margins), points)

    def _swiss_rounds(self, points: Floats, had_byes: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Each round's two sides and its bye, by `points` as they then stand."""
        runs, is_odd = self._each_run, self._staying % 2
        # A bye is a game against one more entrant, who sits last.
        nobody = np.full((self.runs, is_odd), self._count)
        met = np.zeros((self.runs, self._count + 1, self._count + 1), bool)
        met[(runs, *self._both_ways(self.draw.games))] = True
        met[runs, had_byes, -1] = met[runs, -1, had_byes] = True
        for _round in range(self._to_come):
            behind = self.random.random(points.shape) / 1000 - points
            if is_odd:
                behind[runs, np.where(self._left | met[:, -1, :-1], -np.inf, behind).argmax(axis=1)[:, None]] = _LAST
            order = np.hstack([np.argsort(np.where(self._left, np.inf, behind))[:, : self._staying], nobody])
            first, second = order[:, ::2], order[:, 1::2]
            _avoid_rematches(met, first, second)
            met[runs, first, second] = met[runs, second, first] = True
            is_bye = np.maximum(first, second) == self._count
            bye = np.minimum(first, second)[is_bye].reshape(self.runs, is_odd)
            yield first[~is_bye].reshape(self.runs, -1), second[~is_bye].reshape(self.runs, -1), bye

    def _across_groups(self, order: Ints, points: Floats) -> Ints:
        positions = order.argsort()
        ranks, games = np.zeros(points.shape), np.ones(self._count)
        for table in self.draw.tables:
            members = [self._at[row.entrant] for row in table.rows]
            ranks[:, members] = positions[:, members].argsort().argsort()
            games[members] = len(members) - 1
        return self._ordered(-ranks, points / games)

    def _finishing_order(self, seats: Ints) -> Ints:
        """Gumbel noise on these strengths gives any two the odds that they have in a duel."""
        form = self._strengths[seats] + self.random.gumbel(size=seats.shape)
        return np.take_along_axis(seats, np.argsort(-form), axis=1)

    def _lobby_order(self) -> Ints:
        points, firsts = self._points_now(), np.tile([float(row.wins) for row in self._rows], (self.runs, 1))
        halves = np.tile([float(row.tie_breaks["top_halves"]) for row in self._rows], (self.runs, 1))
        latest = np.tile([float(row.tie_breaks["latest"]) for row in self._rows], (self.runs, 1))

        def play(seats: Ints, largest: int) -> None:
            order = self._finishing_order(seats)
            earned = points_by_place(self._plan.formula, largest)[: seats.shape[1]]
            points[self._each_run, order] += earned
            latest[self._each_run, order] = earned
            firsts[self._each_run, order[:, :1]] += 1
            halves[self._each_run, order[:, : largest // 2]] += 1

        for game in self._open:
            largest = max(map(len, self.history.pairings[game.round.number - 1]))
            play(self._tiled([self._at[entrant] for entrant in game.entrants]), largest)
        for ahead in range(self._to_come):
            order = self._ordered(points, firsts, halves, latest)
            first_round = not (ahead or self.history.pairings)
            lobbies = seat(range(self._staying), self._plan.lobby_size, first_round=first_round)
            for lobby in lobbies:
                play(order[:, lobby], max(map(len, lobbies)))
        return self._ordered(points, firsts, halves, latest)


def _avoid_rematches(met: NDArray[np.bool_], first: Ints, second: Ints) -> None:
    """Two boards swap players wherever that leaves them fewer rematches, the nearest boards first."""
    boards = first.shape[1]
    for apart in range(1, _BOARDS_APART + 1):
        # Each half's pairs of boards have no board in common.
        for half in (0, 1):
            again = met[np.arange(len(met))[:, None], first, second]
            upper = np.array([board for board in range(boards - apart) if board // apart % 2 == half], np.intp)
            run, which = np.nonzero(again[:, upper] | again[:, upper + apart])
            high, low = upper[which], upper[which] + apart
            for swapped, staying in ((first, second), (second, first)):
                one, two, three, four = first[run, high], second[run, high], swapped[run, low], staying[run, low]
                now = met[run, one, two].astype(int) + met[run, three, four]
                better = met[run, one, three].astype(int) + met[run, two, four] < now
                second[run, high], swapped[run, low] = np.where(better, three, two), np.where(better, two, three)
