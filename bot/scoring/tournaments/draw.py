"""What is derived from a tournament's history: its games, tables and places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.i18n import Text, _p


class Phase(IntEnum):
    OPENING = 0
    AFTER_CUT = 1
    FINISHED = 2


class Stage(StrEnum):
    KNOCKOUT = "knockout"
    THIRD_PLACE = "third_place"
    WINNERS = "winners"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"
    GROUP = "group"
    SWISS = "swiss"
    LOBBY = "lobby"
    FINAL_LOBBY = "final_lobby"

    @property
    def is_lobby(self) -> bool:
        return self in (Stage.LOBBY, Stage.FINAL_LOBBY)

    @property
    def is_bracket(self) -> bool:
        return not self.is_lobby and self not in (Stage.GROUP, Stage.SWISS)


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Round:
    stage: Stage
    number: int
    """Within its stage, from 1."""
    of: int
    overall: int
    """In the order of play of the whole tournament, from 1."""

    @property
    def is_final(self) -> bool:
        """Whether the title is played for."""
        if self.stage is Stage.KNOCKOUT:
            return self.number == self.of
        return self.stage in (Stage.GRAND_FINAL, Stage.FINAL_LOBBY)

    @property
    def label(self) -> Text:
        to_go = self.of - self.number
        plain = _p("round", "Round {number}", number=self.number)
        match self.stage:
            case Stage.KNOCKOUT | Stage.FINAL_LOBBY:
                named = [_p("round", "Final"), _p("round", "Semi-final"), _p("round", "Quarter-final")]
                if to_go < len(named):
                    return named[to_go]
                return _p("round", "Round of {entrants}", entrants=2 << to_go)
            case Stage.THIRD_PLACE:
                return _p("round", "Third place")
            case Stage.WINNERS if to_go:
                return _p("round", "Winners' round {number}", number=self.number)
            case Stage.LOSERS if to_go:
                return _p("round", "Losers' round {number}", number=self.number)
            case Stage.WINNERS | Stage.LOSERS:
                return _p("round", "Winners' final") if self.stage is Stage.WINNERS else _p("round", "Losers' final")
            case Stage.GRAND_FINAL:
                return _p("round", "Grand final") if self.number == 1 else _p("round", "Grand final reset")
        return plain


class Feed(NamedTuple):
    """The winner or the loser of another game."""

    key: str
    winner: bool = True


@dataclass(frozen=True, slots=True)
class Game:
    key: str
    """Its place in the draw, such as `W2.1`, whoever plays it."""
    round: Round
    index: int
    """From 0, down its round. Byes leave gaps."""
    sides: tuple[int | None, ...]
    """None is not yet known. The first side has White, or is at home."""
    feeds: tuple[Feed | None, ...] = ()
    """Where each side of a bracket's game comes from, if not from the seeding."""
    group: int = 0
    status: Status = Status.WAITING
    places: tuple[int, ...] | None = None
    scores: tuple[float, ...] | None = None
    forfeited: bool = False
    """Done without being played."""
    queued: bool = False
    """In a group, where games can be played in any order: one of its sides has an earlier game to play."""

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(side for side in self.sides if side is not None)

    @property
    def allows_draw(self) -> bool:
        return not self.round.stage.is_bracket

    @property
    def winner(self) -> int | None:
        """The entrant who alone came first."""
        return self.sides[self.places.index(1)] if self.places and self.places.count(1) == 1 else None


@dataclass(frozen=True, slots=True)
class Row:
    entrant: int
    rank: int
    points: float
    wins: int
    draws: int
    losses: int
    tie_breaks: Mapping[str, float]
    """In the order in which they apply."""
    withdrawn: bool = False
    advances: bool = False
    """As things stand."""


@dataclass(frozen=True, slots=True)
class Table:
    stage: Stage
    group: int
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Place:
    entrant: int
    rank: int
    """Those who went out of a knockout together share it, as do those who are still in."""
    out: bool = False
    """Whether they have nothing more to play for."""


@dataclass(frozen=True, slots=True)
class Draw:
    games: tuple[Game, ...]
    """In the order of play, without byes. A reset, and what follows a cut, appear once they are to be played."""
    places: tuple[Place, ...]
    """Of everyone, best first. Once finished, exactly one is first."""
    phase: Phase
    tables: tuple[Table, ...] = ()
    byes: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """Who sits out each Swiss or lobby round, by its number."""
    qualified: tuple[int, ...] = ()
    """Those who made the cut, as they are seeded after it."""
    to_pair: int | None = None
    """The round that `pair_round` must now be asked for."""

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def champion(self) -> int | None:
        return self.places[0].entrant if self.finished else None


def group_name(group: int) -> str:
    """A to Z, then AA."""
    before, last = divmod(group, 26)
    return (group_name(before - 1) if before else "") + chr(ord("A") + last)
