"""One spot typed by hand: an all-in, or a fold before the flop."""

import re
from dataclasses import dataclass

from bot.errors import UserError
from bot.i18n import Text, _
from bot.questions import Answers
from bot.scoring.poker.amounts import parse_amounts, parse_stacks
from bot.scoring.poker.cards import Cards, parse_board, parse_hand, require_distinct
from bot.scoring.poker.game import (
    ALL_CHIPS,
    ANTE_PER_BIG_BLIND,
    ENTRANTS,
    SEATS,
    Assumptions,
    Game,
    Stage,
    require_players,
    spread,
)
from bot.scoring.poker.model import PokerTable, Value, all_in_outcomes, expected_value, hero_equity, value_before
from bot.scoring.poker.ranges import split_players

_POSITION = re.compile(r"sb|bb|btn|bu|button|co|hj|lj|mp|ep|utg(\+\d)?|-")
_FOLD = {"", "fold", "folds", "фолд", "пас"}


@dataclass(frozen=True, slots=True)
class Spot:
    game: Game
    table: PokerTable
    blinds: tuple[float, float, float]
    """The small blind, the big blind and the ante."""
    hands: tuple[Cards, ...]
    """Hero's first; none if Hero folds."""
    board: Cards

    @property
    def everyone(self) -> tuple[float, ...]:
        return self.table.stacks + self.table.elsewhere

    @property
    def slow(self) -> bool:
        """Each further hand multiplies the outcomes, and each further prize the cost of valuing one."""
        return len(self.hands) > 3 or len(self.game.payouts) > 3

    @property
    def notes(self) -> list[Text]:
        notes = [_("Mean envelope: ${amount:,.2f}.", amount=self.game.envelope)]
        if self.table.stage == "rush":
            notes.append(_("An estimate: in the rush stage the stacks at other tables are unknown."))
        if self.game.method == "expected-stack":
            notes.append(_("All-ins are valued by the expected stack, which tends to overstate ICM."))
        return notes


@dataclass(frozen=True, slots=True)
class SpotValue:
    before: Value
    after: Value
    equity: float

    @property
    def ev(self) -> float:
        return self.after.total - self.before.total


def value_spot(spot: Spot) -> SpotValue:
    outcomes = all_in_outcomes(dict(enumerate(spot.hands)), spot.board) if spot.hands else [(1.0, {1: 0})]
    after = expected_value(spot.game, spot.table, outcomes)
    return SpotValue(value_before(spot.game, spot.table), after, hero_equity(outcomes))


def read_spot(
    stage: Stage,
    buy_in: float,
    stacks: str,
    blinds: str,
    hands: str = "",
    *,
    board: str = "",
    players: int | None = None,
    positions: str = "",
    assumptions: Assumptions | None = None,
    answers: Answers | None = None,
) -> Spot:
    """Stacks, hands and positions each start with Hero's. Everyone with a hand is all in, and the rest fold.

    With no hands, Hero folds too, and the second stack takes the pot.
    """
    game = (assumptions or Assumptions()).game(buy_in)
    holdings = () if hands.strip().lower() in _FOLD else tuple(map(parse_hand, split_players(hands)))
    cards = parse_board(board)
    require_distinct(cards, *holdings)
    everyone = _all_stacks(stage, parse_stacks(stacks, answers or {}), players)
    seated = everyone[: SEATS[stage]]
    if holdings and not 2 <= len(holdings) <= len(seated):
        raise UserError(
            _(
                "Give 2 to {limit} hands, not {count}: for example, AsKh vs QdQc.",
                limit=len(seated),
                count=len(holdings),
            )
        )
    live = tuple(range(len(holdings))) or (1,)
    small, big, ante = _blinds(blinds)
    small_seat, big_seat = _blind_seats(positions, len(seated), involved=max(len(holdings), 2))
    posts = [ante + small * (seat == small_seat) + big * (seat == big_seat) for seat in range(len(seated))]
    for seat, stack in enumerate(seated):
        if seat not in live and posts[seat] >= stack:
            raise UserError(
                _("The stack of {stack:,.0f} is all in by its ante or blind, so it needs a hand too.", stack=stack)
            )
    put_in = tuple(stack if seat in live else posts[seat] for seat, stack in enumerate(seated))
    return Spot(
        game, PokerTable(stage, seated, put_in, live, everyone[len(seated) :]), (small, big, ante), holdings, cards
    )


def _all_stacks(stage: Stage, typed: list[float], players: int | None) -> tuple[float, ...]:
    """Players whose stacks are left out share the remaining chips evenly."""
    if not typed or min(typed) < 1:
        raise UserError(_("Give the stacks before antes, Hero's first, each of at least one chip."))
    remaining = ALL_CHIPS - sum(typed)
    if players is None:
        players = len(typed) if remaining < 1 else max(len(typed), ENTRANTS if stage == "rush" else SEATS[stage])
    require_players(stage, players)
    unknown = players - len(typed)
    if unknown < 0:
        raise UserError(
            _("There are more stacks ({count}) than players ({players}).", count=len(typed), players=players)
        )
    if unknown and remaining < unknown:
        raise UserError(_("These stacks leave none of the {total:,} chips for the other players.", total=ALL_CHIPS))
    return (*typed, *spread(remaining, unknown))


def _blinds(text: str) -> tuple[float, float, float]:
    match parse_amounts(text):
        case [big] if big:
            return big / 2, big, big * ANTE_PER_BIG_BLIND
        case [small, big] if small <= big and big:
            return small, big, big * ANTE_PER_BIG_BLIND
        case [small, big, ante] if small <= big and big:
            return small, big, ante
    raise UserError(_("Write the blinds like 50/100, or 50/100/20 with the ante."))


def _blind_seats(text: str, seats: int, involved: int) -> tuple[int, int]:
    """Who posts the small and the big blind. One that nobody named falls to a player who folds, if there is one."""
    named = text.lower().replace(",", " ").replace(" vs ", " ").split() or ["bb"]
    unnamed = [*range(max(involved, len(named)), seats), *reversed(range(len(named), involved))]
    if seats == 2:
        named = ["sb" if name in ("btn", "bu", "button") else name for name in named]
    blinds = [named.index(blind) if blind in named else unnamed.pop(0) if unnamed else -1 for blind in ("sb", "bb")]
    repeated = named.count("sb") > 1 or named.count("bb") > 1
    if len(named) > seats or repeated or min(blinds) < 0 or not all(map(_POSITION.fullmatch, named)):
        raise UserError(
            _("Give positions in the order of the stacks, such as “bb btn”, with one sb and one bb at the table.")
        )
    return blinds[0], blinds[1]
