"""The shape of an elimination bracket, whoever is in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.scoring.tournaments.draw import Feed, Round, Stage

GRAND_FINAL = "GF1.1"
RESET = "GF2.1"
_LETTERS = {
    Stage.KNOCKOUT: "K",
    Stage.THIRD_PLACE: "T",
    Stage.WINNERS: "W",
    Stage.LOSERS: "L",
    Stage.GRAND_FINAL: "GF",
}
_LEVELS_A_ROUND = 4

Source = Feed | int
"""Another game, or a seed counted from 0."""


@dataclass(frozen=True)
class Node:
    round: Round
    index: int
    sources: tuple[Source, Source]
    level: int
    """Whoever goes out at a higher level is placed better. Winning a last game is worth one more."""

    @cached_property
    def key(self) -> str:
        return f"{_LETTERS[self.round.stage]}{self.round.number}.{self.index + 1}"


def depth(entrants: int) -> int:
    return max(1, (entrants - 1).bit_length())


def seed_order(rounds: int) -> list[int]:
    """The seeds from 0, down a bracket in which the best meet last."""
    order = [0]
    for _round in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


@lru_cache(maxsize=64)
def single(rounds: int, third_place: bool, after: int = 0) -> tuple[Node, ...]:
    """Each game follows those that feed it. `after` is the number of rounds that came before the bracket."""
    sources: list[Source] = [*seed_order(rounds)]
    nodes: list[Node] = []
    for number in range(1, rounds + 1):
        level = _LEVELS_A_ROUND * number
        if third_place and number == rounds > 1:
            losers = [Feed(node.key, winner=False) for node in nodes[-2:]]
            nodes += _round(Round(Stage.THIRD_PLACE, 1, 1, after + number), [*losers], level - 2)
        games = _round(Round(Stage.KNOCKOUT, number, rounds, after + number), sources, level)
        nodes += games
        sources = _winners(games)
    return tuple(nodes)


@lru_cache(maxsize=16)
def double(rounds: int) -> tuple[Node, ...]:
    last = 2 * rounds - 2

    def losers_round(number: int, sources: list[Source]) -> list[Source]:
        games = _round(Round(Stage.LOSERS, number, last, number + 1), sources, _LEVELS_A_ROUND * number)
        nodes.extend(games)
        return _winners(games)

    nodes: list[Node] = []
    upper: list[Source] = [*seed_order(rounds)]
    lower: list[Source] = []
    for number in range(1, rounds + 1):
        drops_to = max(1, 2 * number - 2)
        games = _round(Round(Stage.WINNERS, number, rounds, 2 * number - 2 or 1), upper, _LEVELS_A_ROUND * drops_to)
        nodes += games
        upper = _winners(games)
        dropped: list[Source] = [Feed(game.key, winner=False) for game in games]
        if number > 1:
            lower = losers_round(drops_to - 1, lower)
            pairs = zip(_crossed(dropped, number), lower, strict=True)
            dropped = losers_round(drops_to, [source for pair in pairs for source in pair])
        lower = dropped
    top = _LEVELS_A_ROUND * (last + 2)
    nodes += _round(Round(Stage.GRAND_FINAL, 1, 2, last + 2), upper + lower, top)
    again: list[Source] = [Feed(GRAND_FINAL, winner=False), Feed(GRAND_FINAL)]
    return (*nodes, *_round(Round(Stage.GRAND_FINAL, 2, 2, last + 3), again, top + _LEVELS_A_ROUND))


def _crossed(dropped: list[Source], number: int) -> list[Source]:
    """Reversed, reversed within halves, with halves swapped, then straight: each lands far from those they beat."""
    size, half = len(dropped), len(dropped) // 2
    mask = (size - 1, max(0, half - 1), half, 0)[(number - 2) % 4]
    return [dropped[index ^ mask] for index in range(size)]


def _round(round_: Round, sources: list[Source], level: int) -> list[Node]:
    pairs = zip(sources[::2], sources[1::2], strict=True)
    return [Node(round_, index, pair, level) for index, pair in enumerate(pairs)]


def _winners(nodes: list[Node]) -> list[Source]:
    return [Feed(node.key) for node in nodes]
