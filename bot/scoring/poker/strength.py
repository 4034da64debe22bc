"""Scores seven-card hands, many at once. Of two scores, the higher wins.

A set of ranks is a 13-bit mask. A score is the category, then the ranks that make it, then the kickers.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.scoring.poker.cards import Cards

Ints = NDArray[np.signedinteger[Any]]
Tally = tuple[Ints, Ints, Ints, Ints]
"""The ranks held at least once, twice, three times and four times."""

_PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE, _QUADS, _STRAIGHT_FLUSH = (n << 26 for n in range(1, 9))
_MASKS = np.arange(1 << 13, dtype=np.int32)
_WHEEL = 0b1_0000_0000_1111


def _highest(count: int) -> Ints:
    """For each mask, its `count` highest ranks."""
    kept = _MASKS
    for _rank in range(13 - count):
        kept = np.where(np.bitwise_count(kept) > count, kept & (kept - 1), kept)
    return kept


def _straights() -> Ints:
    """For each mask, the height of its best straight, or 0."""
    heights = np.zeros_like(_MASKS)
    for height, run in enumerate([_WHEEL, *(0b11111 << low for low in range(9))], start=1):
        heights[_MASKS & run == run] = height
    return heights


_TOP1, _TOP2, _TOP3, _TOP5 = map(_highest, (1, 2, 3, 5))
_HEIGHTS = _straights()
_UNPAIRED = np.where(_HEIGHTS, _STRAIGHT | _HEIGHTS, _TOP5)
FLUSH_SCORES: Ints = np.where(_HEIGHTS, _STRAIGHT_FLUSH | _HEIGHTS, _FLUSH | _TOP5) * (np.bitwise_count(_MASKS) >= 5)
"""By the ranks held in one suit; 0 without a flush."""


def tally(masks: Iterable[Ints], start: Tally | None = None) -> Tally:
    """Count ranks: each mask adds one card of every rank in it."""
    once, twice, thrice, four = start or (np.zeros(1, np.int32),) * 4
    for mask in masks:
        once, twice, thrice, four = once | mask, twice | once & mask, thrice | twice & mask, four | thrice & mask
    return once, twice, thrice, four


def plain_scores(ranks: Tally) -> Ints:
    """The best hand that is not a flush."""
    once, twice, thrice, four = ranks
    pairs, trips = _TOP2.take(twice), _TOP1.take(thrice)
    beside_trips = _TOP1.take(twice ^ trips)
    scores: Ints = np.select(
        [four > 0, (trips > 0) & (beside_trips > 0), trips > 0, pairs & (pairs - 1) > 0, pairs > 0],
        [
            _QUADS | four << 13 | _TOP1.take(once ^ four),
            _FULL_HOUSE | trips << 13 | beside_trips,
            _TRIPS | trips << 13 | _TOP2.take(once ^ trips),
            _TWO_PAIR | pairs << 13 | _TOP1.take(once ^ pairs),
            _PAIR | pairs << 13 | _TOP3.take(once ^ pairs),
        ],
    )
    return np.maximum(scores, _UNPAIRED.take(once))


def card_set(cards: Iterable[int]) -> int:
    """Cards as one integer: a rank mask for each suit, side by side."""
    return sum(1 << card % 4 * 13 + card // 4 for card in cards)


def by_suit(card_sets: Ints) -> list[Ints]:
    return [(card_sets >> suit * 13 & 0x1FFF).astype(np.int32) for suit in range(4)]


def scores(card_sets: Ints) -> Ints:
    suits = by_suit(card_sets)
    best = plain_scores(tally(suits))
    for suit in suits:
        best = np.maximum(best, FLUSH_SCORES.take(suit))
    return best


def places(hands: Sequence[Cards], board: Cards) -> tuple[int, ...]:
    """For each hand on a full board, how many of the others beat it."""
    strengths = scores(np.array([card_set(hand + board) for hand in hands], np.int64)).tolist()
    return tuple(sum(other > own for other in strengths) for own in strengths)
