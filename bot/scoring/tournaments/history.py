"""What is stored of a tournament. An entrant is any whole number that stands for a player or a team."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.scoring.tournaments.draw import Game, Phase, Status
from bot.scoring.tournaments.plan import Plan

Pairing = Sequence[Sequence[int]]
"""The sides of each game of a Swiss or lobby round. An entrant alone has a bye."""


@dataclass(frozen=True, slots=True)
class Result:
    """It counts only while the game with this key is between these sides, in any order."""

    key: str
    sides: Sequence[int]
    places: Sequence[int]
    """Of each side. The lowest wins, and equal places are a draw."""
    scores: Sequence[float] | None = None


@dataclass(frozen=True, slots=True)
class Forfeit:
    """If both sides are absent, both lose, and in a knockout both are out. A lobby goes on without the absent."""

    key: str
    sides: Sequence[int]
    absent: Sequence[int]


@dataclass(frozen=True, slots=True)
class History:
    plan: Plan
    entrants: Sequence[int]
    """The top seed first."""
    pairings: Sequence[Pairing] = ()
    results: Sequence[Result] = ()
    """Of several that fit a game, the last counts. A result outranks a forfeit."""
    forfeits: Sequence[Forfeit] = ()
    withdrawn: Mapping[int, Phase] = field(default_factory=dict)
    """In the order in which they left, each with the draw's `phase` just before."""

    def left_before_cut(self) -> set[int]:
        return {entrant for entrant, phase in self.withdrawn.items() if phase == Phase.OPENING}

    def split(self, groups: Sequence[Sequence[int]]) -> list["History"]:
        """What bears on each group's games."""
        group_of = {entrant: group for group, members in enumerate(groups) for entrant in members}
        results: dict[int | None, list[Result]] = defaultdict(list)
        forfeits: dict[int | None, list[Forfeit]] = defaultdict(list)
        withdrawn: dict[int | None, dict[int, Phase]] = defaultdict(dict)
        for result in self.results:
            results[group_of.get(result.sides[0])].append(result)
        for forfeit in self.forfeits:
            forfeits[group_of.get(forfeit.sides[0])].append(forfeit)
        for entrant, phase in self.withdrawn.items():
            withdrawn[group_of.get(entrant)][entrant] = phase
        return [History(self.plan, each, (), results[n], forfeits[n], withdrawn[n]) for n, each in enumerate(groups)]


class Referee:
    """Settles games by the results, forfeits and withdrawals of a history."""

    def __init__(self, history: History) -> None:
        self._left = {entrant: order for order, entrant in enumerate(history.withdrawn)}
        self._results: dict[str, list[Result]] = defaultdict(list)
        self._forfeits: dict[str, list[Forfeit]] = defaultdict(list)
        for result in history.results:
            self._results[result.key].append(result)
        for forfeit in history.forfeits:
            self._forfeits[forfeit.key].append(forfeit)

    def duel(self, game: Game) -> Game:
        sides = game.entrants
        if len(sides) < 2:
            return game
        for result in reversed(self._results.get(game.key, ())):
            if {*result.sides} == {*sides} and (game.allows_draw or len({*result.places}) > 1):
                return _played(game, sides, result)
        forfeits = [each for each in self._forfeits.get(game.key, ()) if {*each.sides} == {*sides}]
        absent = {side for each in forfeits for side in each.absent}
        # Of two who withdrew, the later had already been given the game.
        absent = absent or {*self._in_leaving_order(sides)[:1]}
        if not absent:
            return replace(game, status=Status.READY)
        places = tuple(2 if side in absent else 1 for side in sides)
        return replace(game, status=Status.DONE, places=places, forfeited=True)

    def lobby(self, game: Game) -> Game:
        """Those who are absent or have withdrawn are left out of its sides."""
        seats = game.entrants
        forfeits = [each for each in self._forfeits.get(game.key, ()) if {*each.sides} <= {*seats}]
        absent = {side for each in forfeits for side in each.absent}
        present = tuple(side for side in seats if side not in absent and side not in self._left)
        for result in reversed(self._results.get(game.key, ())):
            if {*present} <= {*result.sides} <= {*seats}:
                return _played(game, tuple(side for side in seats if side in result.sides), result)
        if len(present) > 1:
            return replace(game, sides=present, status=Status.READY)
        last = present or self._in_leaving_order([side for side in seats if side not in absent])[-1:]
        places = tuple(1 if side in last else len(seats) for side in seats)
        return replace(game, status=Status.DONE, places=places, forfeited=True)

    def _in_leaving_order(self, sides: Sequence[int]) -> list[int]:
        return sorted((side for side in sides if side in self._left), key=self._left.__getitem__)


def _played(game: Game, sides: tuple[int, ...], result: Result) -> Game:
    order = [result.sides.index(side) for side in sides]
    places = tuple(1 + sum(place < result.places[at] for place in result.places) for at in order)
    scores = tuple(result.scores[at] for at in order) if result.scores else None
    return replace(game, sides=sides, status=Status.DONE, places=places, scores=scores)
