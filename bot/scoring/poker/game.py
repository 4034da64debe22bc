"""The rules of Mystery Battle Royale, and the assumptions that a user can override."""

from dataclasses import dataclass
from typing import Literal, Self

from bot.errors import UserError
from bot.i18n import _
from bot.scoring.poker.amounts import parse_payouts

Stage = Literal["rush", "final"]
Method = Literal["outcomes", "expected-stack"]

ENTRANTS = 18
STARTING_STACK = 1000
ALL_CHIPS = ENTRANTS * STARTING_STACK
ENVELOPES = 8
SEATS: dict[Stage, int] = {"rush": 5, "final": 9}
MIN_RUSH_FIELD = SEATS["final"] + 1
ANTE_PER_BIG_BLIND = 0.2
MIN_BUY_IN = 0.01
MAX_DOLLARS = 1_000_000

_PRIZES_IN_BUY_INS = (4, 3, 2)
# The mean envelope with its three jackpots counted as nothing, from the odds in disikk/Check_Mate.
_MEAN_ENVELOPES = {0.25: 0.232750, 1: 0.931, 3: 2.787, 10: 9.27, 25: 23.175}
_MEAN_ENVELOPE_PER_DOLLAR = _MEAN_ENVELOPES[10] / 10


@dataclass(frozen=True, slots=True)
class Game:
    buy_in: float
    payouts: tuple[float, ...]
    envelope: float
    method: Method

    def prize(self, place: int) -> float:
        return self.payouts[place - 1] if place <= len(self.payouts) else 0.0


@dataclass(frozen=True, slots=True)
class Assumptions:
    """Payouts and the mean envelope follow the buy-in unless they are given, in dollars."""

    method: Method = "outcomes"
    payouts: tuple[float, ...] | None = None
    envelope: float | None = None
    field: int = ENTRANTS
    """How many players are taken to be left during the rush stage."""

    def __post_init__(self) -> None:
        if self.payouts and len(self.payouts) > SEATS["final"]:
            raise UserError(_("Only the final table can be paid: give at most {limit} prizes.", limit=SEATS["final"]))
        if self.envelope is not None and not 0 <= self.envelope <= MAX_DOLLARS:
            raise UserError(_("The mean envelope must be from $0 to ${limit:,}.", limit=MAX_DOLLARS))
        require_players("rush", self.field)

    @classmethod
    def typed(cls, method: Method, payouts: str | None, envelope: float | None, field: int | None = None) -> Self:
        return cls(method, parse_payouts(payouts) if payouts else None, envelope, ENTRANTS if field is None else field)

    def game(self, buy_in: float) -> Game:
        if not MIN_BUY_IN <= buy_in <= MAX_DOLLARS:
            raise UserError(_("The buy-in must be from $0.01 to ${limit:,}.", limit=MAX_DOLLARS))
        usual_envelope = _MEAN_ENVELOPES.get(buy_in, buy_in * _MEAN_ENVELOPE_PER_DOLLAR)
        return Game(
            buy_in,
            self.payouts or tuple(buy_in * multiple for multiple in _PRIZES_IN_BUY_INS),
            usual_envelope if self.envelope is None else self.envelope,
            self.method,
        )


def require_players(stage: Stage, players: int) -> None:
    if stage == "rush" and not MIN_RUSH_FIELD <= players <= ENTRANTS:
        raise UserError(_("The rush stage has 10 to 18 players left, not {count}.", count=players))
    if stage == "final" and not 2 <= players <= SEATS["final"]:
        raise UserError(_("The final table has 2 to 9 players, not {count}.", count=players))


def spread(chips: float, players: int) -> tuple[float, ...]:
    """Equal stacks for the players whose own are unknown."""
    return (chips / players,) * players if chips > 0 and players else ()
