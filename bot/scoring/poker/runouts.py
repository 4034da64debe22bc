"""Counts every board to come by how it ranks the hands, without dealing the boards one by one.

Suits matter only to flushes, so the 1.7 million preflop boards are first scored as 6,188 multisets of ranks,
each weighted by the boards it stands for. Boards that give someone a flush are then taken out and scored again,
suit by suit; no board has two such suits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from bot.scoring.poker.cards import Cards
from bot.scoring.poker.strength import FLUSH_SCORES, Ints, Tally, by_suit, card_set, plain_scores, tally

Ranking = tuple[int, ...]
"""For each hand, how many others beat it: 0 wins or ties."""

_RANKS = np.arange(13)
_MAX_PLAYERS_COUNTED_DIRECTLY = 6


@dataclass(frozen=True, slots=True)
class _Draws:
    """Multisets of ranks, one in each column."""

    ranks: Ints
    earlier_copies: Ints
    orderings: Ints
    tally: Tally

    def ways(self, left: Ints) -> Ints:
        """How many sets of cards give each multiset, with `left[rank]` cards of each rank in the deck."""
        ways: Ints = (left.take(self.ranks) - self.earlier_copies).prod(axis=0) // self.orderings
        return ways


@cache
def _draws(size: int) -> _Draws:
    ranks = np.array(list(combinations_with_replacement(range(13), size)), np.int64).T.copy()
    earlier = np.zeros_like(ranks)
    for card in range(1, size):
        earlier[card] = (earlier[card - 1] + 1) * (ranks[card] == ranks[card - 1])
    return _Draws(ranks, earlier, (earlier + 1).prod(axis=0), tally((1 << ranks).astype(np.int32)))


@cache
def _suited_draws(size: int, suited: int) -> tuple[Ints, Ints]:
    """Each set of `suited` ranks as a mask, and which of `_draws(size)` it makes with each off-suit multiset."""
    chosen = np.array(list(combinations(range(13), suited)), np.int64).T
    whole, in_suit, off_suit = (
        (6**ranks).sum(axis=0) for ranks in (_draws(size).ranks, chosen, _draws(size - suited).ranks)
    )
    order = whole.argsort()
    return (1 << chosen).sum(axis=0), order[whole[order].searchsorted(in_suit[:, None] + off_suit)]


def rankings(hands: Sequence[Cards], board: Cards) -> dict[Ranking, int]:
    """How many of the possible boards give each ranking of the hands."""
    players = len(hands)
    digits = players ** np.arange(players)
    codes, boards = [], []
    for scores, ways in _scored_boards(hands, board):
        beaten_by = (scores[:, None] > scores).sum(axis=0, dtype=np.int8)
        codes.append((beaten_by * digits[:, None]).sum(axis=0))
        boards.append(ways)
    seen = np.concatenate(codes)
    if players <= _MAX_PLAYERS_COUNTED_DIRECTLY:
        distinct = np.arange(players**players)
    else:
        distinct, seen = np.unique(seen, return_inverse=True)
    totals = np.bincount(seen, np.concatenate(boards))
    possible = totals.nonzero()[0]
    decoded = distinct[possible, None] // digits % players
    return {tuple(ranking): int(total) for ranking, total in zip(decoded.tolist(), totals[possible], strict=True)}


def _scored_boards(hands: Sequence[Cards], board: Cards) -> Iterator[tuple[Ints, Ints]]:
    """Batches of scores (a row for each hand, a column for each kind of board) and the boards in each column."""
    to_come = 5 - len(board)
    draws = _draws(to_come)
    held = by_suit(np.array([[card_set(hand + board)] for hand in hands], np.int64))
    dealt = [np.bitwise_or.reduce(suit[:, 0]) for suit in held]
    in_deck = 1 - (np.array(dealt)[:, None] >> _RANKS & 1)
    left = in_deck.sum(axis=0)
    plain = plain_scores(tally(held, draws.tally))
    flushless = draws.ways(left)

    for suit in range(4):
        needed = 5 - int(np.bitwise_count(held[suit]).max())
        for suited in range(max(needed, 0), to_come + 1):
            masks, multisets = _suited_draws(to_come, suited)
            available = masks & dealt[suit] == 0
            masks, multisets = masks[available], multisets[available]
            ways = np.tile(_draws(to_come - suited).ways(left - in_deck[suit]), len(masks))
            np.subtract.at(flushless, multisets.ravel(), ways)
            flushes = FLUSH_SCORES.take(held[suit] | masks)
            yield np.maximum(plain.take(multisets, axis=1), flushes[:, :, None]).reshape(len(hands), -1), ways
    yield plain, flushless
