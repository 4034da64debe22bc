"""What a rating system is. The systems themselves are in `systems/`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import log, tanh
from statistics import fmean
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.standing import Standing, Standings, State

if TYPE_CHECKING:
    from bot.scoring.ratings.entries import Match

MAX_TEAM = 16
MAX_LOBBY = 32
RATING = _("Rating")
"""The heading over a system's settings."""
USUAL_SCALE = 400.0
_HALF_LN_10 = log(10) / 2
# Far below the ids that newcomers have in a preview.
_FIRST_STAND_IN = -(2**62)

Seat = tuple[int, Standing, int, int]
"""A player, their standing, their place and their outcome: 1 for a win, -1 for a loss, else 0."""
Result = tuple[int, Standing, int, int, float, State]
"""A `Seat`, then the change in that player's rating and their new state."""
Strength = tuple[float, State]
"""A player's rating and state."""


class Format(StrEnum):
    """The shape of a ladder's matches."""

    SIDES = "sides"
    LOBBY = "lobby"


class Working(NamedTuple):
    """How one player's change was worked out."""

    player: int
    arithmetic: Text
    note: Text | None = None


@dataclass(frozen=True, slots=True)
class Rank:
    TOP_TIER: ClassVar = 5

    step: int
    """Its place in the order, from 0 for the lowest."""
    tier: int
    """The group of ranks that it belongs to, from 0. This sets its colour."""
    label: Text
    symbol: str
    level: int | None = None
    """Its number within the tier, which ends its label after a hyphen."""
    progress: float | None = None
    """The share of the way to the next rank. None for the highest."""
    own_name: str | None = None
    """What the club calls it, if it is one of the club's own."""


@dataclass(frozen=True, slots=True)
class RatingSystem(ABC):
    """A way to rate players. Its fields are its own settings, so an instance is the system as one ladder has set it.

    A ladder stores only the settings that were changed, so a new default would rewrite its history.
    """

    name: ClassVar[str]
    """Stored with each of its ladders, so it never changes."""
    label: ClassVar[Text]
    summary: ClassVar[Text]
    """How it rates, for a player who asks for help."""
    formats: ClassVar[tuple[Format, ...]]
    """Stored kinds follow from the first, so it stays first."""
    ladder_name: ClassVar[str]
    """For a ladder that is made without being named."""
    is_default: ClassVar[bool] = False
    """Whether a server's first match in its format starts a ladder with it."""
    common_defaults: ClassVar[Mapping[str, Any]] = {}
    """The rules of every ladder for which it has defaults of its own."""
    hint: ClassVar[Text | None] = None
    """Shown under its settings."""
    unit: ClassVar[str | None] = None
    """What its ratings are called, if not just ratings."""
    ranks: ClassVar[tuple[Rank, ...]] = ()
    """Its named ranks, lowest first. Ask a ladder's rules for them, since a club can have its own."""

    @abstractmethod
    def rate(self, match: "Match", standings: Standings) -> Sequence[Result]:
        """What a match does to each of its players. It changes no standing."""

    @abstractmethod
    def explain(self, match: "Match", standings: Standings) -> Iterable[Text | str | Working | None]:
        """The lines that show how `rate` came to its changes."""

    def stand_in(self, players: Sequence[Standing]) -> Standing:
        """What a stranger is rated as, in a lobby with these players."""
        average = fmean([standing.earned for standing in players])
        return Standing(average, average)

    def rate_with_strangers(self, match: "Match", standings: Standings) -> list[Result]:
        """`rate` sees a full lobby, and what it makes of the strangers is thrown away."""
        players = {player for side in match.sides for player in side.players}
        results = self.rate(*self._filled(match, standings))
        return [(result[0], standings[result[0]], *result[2:]) for result in results if result[0] in players]

    def explain_with_strangers(self, match: "Match", standings: Standings) -> Iterator[Text | str | Working | None]:
        players = {player for side in match.sides for player in side.players}
        for line in self.explain(*self._filled(match, standings)):
            if not isinstance(line, Working) or line.player in players:
                yield line
        yield ""
        yield _(
            "Bots and strangers are rated at the players' average. Their places: {places}.",
            places=join(", ", match.strangers),
        )

    def _filled(self, match: "Match", standings: Standings) -> tuple["Match", Standings]:
        seated = {player: standings[player] for side in match.sides for player in side.players}
        places = dict(enumerate(match.strangers, _FIRST_STAND_IN))
        extra = [match.sides[0]._replace(players=(seat,), place=place) for seat, place in places.items()]
        sides = tuple(sorted([*match.sides, *extra], key=lambda side: side.place))
        everyone = seated | dict.fromkeys(places, self.stand_in([*seated.values()]))
        return match._replace(sides=sides, strangers=()), Standings(standings.start, everyone)

    def state_at(self, standing: Standing, now: int) -> State:
        """The state that a player would bring to a match now, where time alone changes it."""
        return standing.state

    def win_chance(self, ours: Sequence[Strength], theirs: Sequence[Strength]) -> float:
        """Each state is as `state_at` gives it."""
        return logistic(mean_rating(ours) - mean_rating(theirs), USUAL_SCALE)

    def reset(self, standing: Standing, keep: float, start: int) -> Strength:
        """What a player takes into a season that keeps a share of their distance from the starting rating."""
        earned = standing.earned if keep == 1 else self.rounded(start + (standing.earned - start) * keep)
        return earned, standing.state if keep else ()

    def rounded(self, rating: float) -> float:
        """A rating as it is kept after an adjustment or a reset."""
        return rating

    def check_points(self, points: float) -> None:  # noqa: B027
        """Raises `UserError` if a moderator cannot adjust a rating by this much."""

    def rank_of(self, rating: float) -> Rank | None:
        return None

    def deviation(self, standing: Standing, now: int) -> int | None:
        """The ± of a rating, in whole points, if the system keeps one. Idleness never narrows it."""
        return None

    def is_unsure(self, standing: Standing, now: int) -> bool:
        """Whether a rating is provisional, however many matches it rests on."""
        return False

    def remark(self, standing: Standing, now: int) -> Text | None:
        """A few characters about a player's state, shown under their rating.

        While they are idle it never comes back to an earlier value, and nor does `is_unsure`.
        """
        deviation = self.deviation(standing, now)
        return None if deviation is None else raw("± {deviation}", deviation=deviation)


def seats(match: "Match", standings: Standings) -> list[Seat]:
    """Everyone in a match. First place wins and last place loses, unless all tied."""
    last = max([side.place for side in match.sides])
    return [
        (player, standings[player], place, (place == 1) - (place == last))
        for players, place in match.sides
        for player in players
    ]


def mean_rating(team: Sequence[Strength]) -> float:
    return fmean([rating for rating, _state in team])


def logistic(gap: float, scale: float) -> float:
    # Equal to 1 / (1 + 10 ** (-gap / scale)), and cannot overflow.
    return 0.5 + 0.5 * tanh(gap * _HALF_LN_10 / scale)
