"""Each player's share of the pot: exact, or sampled where ranges hold too many match-ups."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod, sqrt

import numpy as np
from numpy.typing import NDArray

from bot.errors import UserError
from bot.i18n import Text, _, _n
from bot.scoring.poker.cards import Cards, parse_board, require_distinct, show
from bot.scoring.poker.ranges import parse_range
from bot.scoring.poker.runouts import rankings
from bot.scoring.poker.strength import Ints, by_suit, card_set, scores

MAX_PLAYERS = 9
MAX_EXACT_MATCH_UPS = 1326
"""Heads-up: enough for one hand against any range. More players cost more, so they get fewer."""
SAMPLES = 400_000
_BATCH = 50_000
_MAX_BATCHES = 400
_MIN_SAMPLES = 10_000


@dataclass(frozen=True, slots=True)
class PlayerOdds:
    label: str
    combos: int
    equity: float
    win: float
    tie: float


@dataclass(frozen=True, slots=True)
class Odds:
    players: tuple[PlayerOdds, ...]
    board: Cards
    deals: int
    exact: bool

    @property
    def margin(self) -> float:
        """The widest 95% margin of error that any of the figures can have."""
        return 0.0 if self.exact else 0.98 / sqrt(self.deals)

    @property
    def precision(self) -> Text:
        if self.exact:
            return _n("Exact, over {n:,} deal.", "Exact, over all {n:,} deals.", self.deals)
        return _(
            "An estimate from random deals ({deals:,}), within ±{margin:.2%}.", deals=self.deals, margin=self.margin
        )


def equity(hands: Sequence[str], board: str = "") -> list[float]:
    """Each hand's share of the pot, ties split: `equity(["AsAh", "2s2d"])`. A hand may be a range."""
    return [player.equity for player in odds(hands, board).players]


def odds(hands: Sequence[str], board: str = "") -> Odds:
    ranges, cards = read_players(hands, board)
    exact = prod(map(len, ranges)) <= MAX_EXACT_MATCH_UPS // (len(ranges) - 1) ** 2
    sums = (_enumerate if exact else _sample)(ranges, cards)
    deals = round(sums[0].sum())
    if deals < (1 if exact else _MIN_SAMPLES):
        raise UserError(_("These ranges need the same cards, so they can hardly ever be dealt together. Widen one."))
    players = (
        PlayerOdds(show(combos[0]) if len(combos) == 1 else " ".join(text.split()), len(combos), *shares)
        for text, combos, shares in zip(hands, ranges, (sums / deals).T.tolist(), strict=True)
    )
    return Odds(tuple(players), cards, deals, exact)


def read_players(hands: Sequence[str], board: str) -> tuple[list[list[Cards]], Cards]:
    """Each player's possible hands, less those that need a card seen elsewhere, and the board."""
    ranges = [parse_range(text) for text in hands[:MAX_PLAYERS]]
    if not 2 <= len(hands) <= MAX_PLAYERS:
        raise UserError(
            _("Give 2 to {limit} hands, not {count}: for example, AsKh vs QdQc.", limit=MAX_PLAYERS, count=len(hands))
        )
    cards = parse_board(board)
    known = [combos[0] for combos in ranges if len(combos) == 1]
    require_distinct(cards, *known)
    seen = set(cards).union(*known)
    ranges = [combos if len(combos) == 1 else list(filter(seen.isdisjoint, combos)) for combos in ranges]
    for text, combos in zip(hands, ranges, strict=True):
        if not combos:
            raise UserError(_("Every hand in “{range}” needs a card that is already dealt.", range=text[:40]))
    return ranges, cards


def _sums(winners: NDArray[np.bool_], deals: Ints) -> NDArray[np.float64]:
    """Rows of pots won, outright wins and ties, with a column for each player."""
    sharing = winners.sum(axis=0)
    shares = np.array([winners / sharing, winners & (sharing == 1), winners & (sharing > 1)])
    return np.asarray((shares * deals).sum(axis=2))


def _enumerate(ranges: list[list[Cards]], board: Cards) -> NDArray[np.float64]:
    # Match-ups that differ only by the names of the suits have the same odds.
    examples: dict[object, tuple[Cards, ...]] = {}
    copies: Counter[object] = Counter()
    for hands in product(*ranges):
        if len(set().union(*hands)) == 2 * len(hands):
            suits = by_suit(np.array([card_set(cards) for cards in (board, *hands)], np.int64))
            pattern = tuple(sorted(suit.tobytes() for suit in suits))
            examples[pattern] = hands
            copies[pattern] += 1
    sums = np.zeros((3, len(ranges)))
    for key, hands in examples.items():
        boards = rankings(hands, board)
        sums += _sums(np.array(list(boards)).T == 0, np.array(list(boards.values())) * copies[key])
    return sums


def _sample(ranges: list[list[Cards]], board: Cards) -> NDArray[np.float64]:
    # A fixed seed, so that the same question always gets the same answer.
    random = np.random.default_rng(0)
    choices = [np.array([card_set(hand) for hand in combos], np.int64) for combos in ranges]
    sums = np.zeros((3, len(ranges)))
    for _batch in range(_MAX_BATCHES):
        hands = np.array([random.choice(combos, _BATCH) for combos in choices])
        dealt = np.bitwise_or.reduce(hands)
        # Throwing away the whole deal on a clash keeps every legal deal equally likely.
        legal = np.bitwise_count(dealt) == 2 * len(ranges)
        hands, dealt = hands[:, legal], dealt[legal]
        boards = np.full_like(dealt, card_set(board))
        while len(short := (np.bitwise_count(boards) < 5).nonzero()[0]):
            boards[short] |= 1 << random.integers(52, size=len(short)) & ~dealt[short]
        strengths = scores(hands | boards)
        sums += _sums(strengths == strengths.max(axis=0), np.ones_like(dealt))
        if round(sums[0].sum()) >= SAMPLES:
            break
    return sums
