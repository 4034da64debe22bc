"""A page of a ladder's leaderboard, and a player's results as it and the profile both show them."""

from dataclasses import dataclass
from typing import Literal

from bot.i18n import Text, _, _n, join, raw
from bot.scoring.ratings.system import Rank

Outcome = Literal["win", "draw", "loss"]


def signed(points: float) -> Text:
    """A change of rating: `+16`, `−0.3` or `0`."""
    return raw("{points:+g}" if points else "0", points=points)


@dataclass(frozen=True, slots=True)
class Record:
    """Results on a ladder for two sides."""

    wins: int
    losses: int
    draws: int
    form: tuple[Outcome, ...] = ()
    """The latest results, oldest first."""

    @property
    def text(self) -> Text:
        return raw("{wins}–{losses}–{draws}", wins=self.wins, losses=self.losses, draws=self.draws)


@dataclass(frozen=True, slots=True)
class Placings:
    """Results on a ladder for lobbies."""

    rank: Rank | None
    average_place: float
    top_half: float
    """The share of lobbies finished in the top half."""
    spread: tuple[int, ...]
    """How often each place was taken, first place first."""
    games: int = 0

    @property
    def text(self) -> Text:
        figures = _("average place {place:.1f}, top half {share:.0%}", place=self.average_place, share=self.top_half)
        return join(" · ", [self.rank.label if self.rank else None, self.played, figures if any(self.spread) else None])

    @property
    def played(self) -> Text | None:
        return _n("{n:,} game", "{n:,} games", self.games) if self.games else None


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    name: str
    rating: float
    """The shown rating, with decay already taken off."""
    results: Record | Placings
    decay: float = 0
    provisional: bool = False
    movement: int | Literal["new"] | None = None
    """Places gained in a week."""
    trend: tuple[float, ...] = ()
    """Recent ratings, oldest first."""
    highlight: bool = False
    remark: Text | None = None
    """What the rating system says of the player."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ladder: str
    rows: tuple[Row, ...]
    players: int
    page: int = 1
    pages: int = 1
    season: Text | str | None = None
    final: bool = False
    """Whether this is the table of a closed season."""
    hidden: int = 0
    """How many places are gaps, kept by players who hid after the season ended."""
    unit: str | None = None
    """What its ratings are called, if not just ratings."""
