"""A player's profile, and two players head to head."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from bot.features.ladders.model import Placings, Record
from bot.i18n import Text
from bot.scoring.ratings.system import Rank

History = tuple[tuple[datetime, float], ...]
"""Shown ratings over time."""


@dataclass(frozen=True, slots=True)
class Partner:
    name: str
    record: Record


@dataclass(frozen=True, slots=True)
class Title:
    place: int
    season: Text | str


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    ladder: str
    standing: tuple[int, int] | Text
    """The rank and how many are ranked, or why the player is not."""
    rating: float
    """The shown rating, with decay already taken off."""
    peak: float
    results: Record | Placings
    history: tuple[tuple[datetime, float, float], ...]
    """Moments in order, each with the earned and the shown rating."""
    decay: float = 0
    provisional: bool = False
    streak: int = 0
    """Wins in a row, or losses if negative."""
    season: Text | str | None = None
    partners: tuple[Partner, ...] = ()
    titles: tuple[Title, ...] = ()
    unit: str | None = None
    """What the rating is called, if not just a rating."""
    remark: Text | None = None
    """What the rating system says of the player."""
    left: int | None = None
    """The lobbies that they left this season. None where nobody counts them."""
    deviation: int | None = None
    """The ± of the rating, where the rating system keeps one."""


class Odds(NamedTuple):
    chance: float
    win: float
    draw: float
    loss: float


class Lobbies(NamedTuple):
    """A player's results in the lobbies that the two shared."""

    average_place: float
    firsts: int


class Corner(NamedTuple):
    name: str
    rating: int
    history: History
    rank: Rank | None = None
    odds: Odds | None = None
    lobbies: Lobbies | None = None


class Game(NamedTuple):
    number: int
    day: date
    places: tuple[int, int]
    score: str | None
    """The left player's points first."""


@dataclass(frozen=True, slots=True)
class Versus:
    ladder: str
    corners: tuple[Corner, Corner]
    record: Record
    """The left player's. In lobbies, a win is finishing ahead of the other."""
    recent: tuple[Game, ...]
    """Newest first."""
    in_lobbies: bool = False
