"""A page of a ladder's leaderboard, and a player's results as it and the profile both show them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.i18n import Text, _, _n, _p, join, raw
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
    rank: Rank | None = None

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


class Sort(StrEnum):
    """Posted buttons hold a position in this list, so a new one goes last."""

    WINS = "wins"
    WIN_RATE = "win_rate"
    MATCHES = "matches"
    STREAK = "streak"
    PEAK = "peak"
    GAIN = "gain"


@dataclass(frozen=True, slots=True)
class Sorting:
    """How a table is ordered, if not by rating."""

    sort: Sort
    least_matches: int = 0

    @property
    def title(self) -> Text:
        return {
            Sort.WINS: _("Most wins"),
            Sort.WIN_RATE: _("Best win rate"),
            Sort.MATCHES: _("Most matches"),
            Sort.STREAK: _("Winning streaks"),
            Sort.PEAK: _("Highest peak"),
            Sort.GAIN: _("This week's gain"),
        }[self.sort]

    @property
    def column(self) -> Text:
        return {
            Sort.WINS: _p("sorted column", "Wins"),
            Sort.WIN_RATE: _p("sorted column", "Win rate"),
            Sort.MATCHES: _p("sorted column", "Matches"),
            Sort.STREAK: _p("sorted column", "Streak"),
            Sort.PEAK: _p("sorted column", "Peak"),
            Sort.GAIN: _p("sorted column", "7 days"),
        }[self.sort]

    @property
    def condition(self) -> Text | None:
        """What it takes to be listed, besides a rank."""
        return {
            Sort.WIN_RATE: _n("at least {n} match", "at least {n} matches", self.least_matches),
            Sort.STREAK: _("a win in the last match"),
            Sort.GAIN: _("a match in the last 7 days"),
        }.get(self.sort)

    def words(self, figure: float) -> Text:
        if self.sort is Sort.GAIN:
            return signed(figure)
        return raw("{figure:.0%}" if self.sort is Sort.WIN_RATE else "{figure:.0f}", figure=figure)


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
    figure: Text | None = None
    """What the table is sorted by, if not the rating."""
    is_away: bool = False
    deviation: int | None = None
    """The ± of the rating, where the rating system keeps one."""
    player_id: int = 0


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
    sorting: Sorting | None = None
    unranked: int = field(default=0, compare=False)
    """How many have a rating that anyone may see, and no rank."""
