"""What a ledger holds. Entries are ordered by `at`, then by `seq`, the order in which they were written."""

from typing import NamedTuple

from bot.scoring.ratings.rules import Rules
from bot.text.score import Score

Position = tuple[int, int]


class Side(NamedTuple):
    players: tuple[int, ...]
    place: int
    """From 1. Tied sides share the better place: 1, 2, 2, 4."""


class Match(NamedTuple):
    at: int
    seq: int
    sides: tuple[Side, ...]
    score: Score | None = None
    strangers: tuple[int, ...] = ()
    """In a lobby, the places of the seats that were nobody's."""
    leavers: frozenset[int] = frozenset()
    """They are rated by their places like anyone else, so a replay does not read this."""


class Adjustment(NamedTuple):
    at: int
    seq: int
    player: int
    points: float
    absolute: bool = False
    """Whether the points replace the earned rating, instead of adding to it."""
    played: int | None = None
    """Matches played elsewhere, for a rating brought in from another system."""
    wins: int | None = None
    losses: int | None = None
    draws: int | None = None
    peak: float | None = None
    active_at: int | None = None
    """With this, the rating brings its record and a place on the board, and idleness counts from this moment."""
    covers_matches: bool = False
    """Whether it includes the matches before it, and so has to stay behind them."""


class SeasonStart(NamedTuple):
    at: int
    seq: int
    keep: float
    """The share kept of each player's distance from the starting rating. 0 is a full reset."""


class RuleChange(NamedTuple):
    at: int
    seq: int
    rules: Rules


Entry = Match | Adjustment | SeasonStart | RuleChange
