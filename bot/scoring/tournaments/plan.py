"""A tournament's format and options, and what they come to for a number of entrants."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from bot.errors import UserError
from bot.i18n import Text, _, _p

MAX_ENTRANTS = 512
MAX_GROUP = 32
MAX_ROUNDS = 30
USUAL_LOBBY_ROUNDS = 3
USUAL_FROM_A_GROUP = 2


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    LOBBIES = "lobbies"

    @property
    def label(self) -> Text:
        return {
            Format.SINGLE: _p("tournament format", "Single elimination"),
            Format.DOUBLE: _p("tournament format", "Double elimination"),
            Format.ROUND_ROBIN: _p("tournament format", "Round robin"),
            Format.SWISS: _p("tournament format", "Swiss"),
            Format.LOBBIES: _p("tournament format", "Lobbies"),
        }[self]

    @property
    def is_knockout(self) -> bool:
        return self in (Format.SINGLE, Format.DOUBLE)


@dataclass(frozen=True, slots=True)
class Plan:
    """An option that the format has no use for is ignored."""

    format: Format
    third_place: bool = False
    reset: bool = True
    """Whether the grand final is played again if the losers' side wins it."""
    cycles: int = 1
    groups: int = 0
    """0 is as few as hold everyone."""
    rounds: int = 0
    """Of Swiss, or of lobbies before their final. 0 is the usual number."""
    advance: int = 0
    """How many in all go on to a knockout. 0 is no knockout, or two from each of several groups."""
    win_points: float = 1
    draw_points: float = 0.5
    lobby_size: int = 8
    formula: str = "p - f + 1"
    """A lobby's points by place. `p` is the size of the round's largest lobby, so that a short one is worth no less."""
    final: bool = True
    """Whether lobbies end in one lobby of the best, if there is more than one."""

    def group_count(self, entrants: int) -> int:
        if self.format is not Format.ROUND_ROBIN:
            return 1
        return self.groups or ceil(entrants / MAX_GROUP)

    def round_count(self, entrants: int) -> int:
        return self.rounds or (USUAL_LOBBY_ROUNDS if self.format is Format.LOBBIES else (entrants - 1).bit_length())

    def cut(self, entrants: int) -> int:
        """How many go on from the tables to a knockout or a final lobby."""
        if self.format is Format.LOBBIES:
            return self.lobby_size if self.final and entrants > self.lobby_size else 0
        groups = self.group_count(entrants)
        return min(entrants, self.advance or (USUAL_FROM_A_GROUP * groups if groups > 1 else 0))

    def check(self, entrants: int) -> None:
        """Refuse to start with a number of entrants that does not suit the plan."""
        if not 2 <= entrants <= MAX_ENTRANTS:
            raise UserError(
                _(
                    "A tournament needs from 2 to {most} entrants, and this has {count}.",
                    most=MAX_ENTRANTS,
                    count=entrants,
                )
            )
        groups = self.group_count(entrants)
        if self.format is Format.ROUND_ROBIN and not 2 * groups <= entrants <= MAX_GROUP * groups:
            raise UserError(
                _(
                    "A group holds from 2 to {limit} entrants. For {count}, have from {least} to {most} groups.",
                    limit=MAX_GROUP,
                    count=entrants,
                    least=ceil(entrants / MAX_GROUP),
                    most=entrants // 2,
                )
            )
        if self.format in (Format.ROUND_ROBIN, Format.SWISS) and 0 < self.advance < (least := max(2, groups)):
            raise UserError(_("At least {least} entrants must go on to the knockout.", least=least))
