"""Values every hand and tournament of an upload, and parts luck from the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.errors import UserError
from bot.i18n import _
from bot.progress import Progress
from bot.scoring.poker import model
from bot.scoring.poker.game import ALL_CHIPS, SEATS, STARTING_STACK, Assumptions, Game, spread
from bot.scoring.poker.model import Value
from bot.scoring.poker.records import Hand, Records, Skipped, Summary

_HALF_A_CENT = 0.005


@dataclass(frozen=True, slots=True)
class ValuedHand:
    hand: Hand
    before: Value
    expected: Value
    realised: Value
    knockouts: float
    equity: float | None
    """Hero's share of the main pot when the betting ended, in an adjusted hand."""

    @property
    def ev(self) -> float:
        return self.expected.total - self.before.total

    @property
    def luck(self) -> float:
        return self.realised.total - self.expected.total

    @property
    def estimate(self) -> bool:
        return self.hand.table.stage == "rush"


@dataclass(frozen=True, slots=True)
class Result:
    """A tournament's money. `real` = `adjusted` + `all_in_luck` + `envelope_luck`."""

    real: float
    adjusted: float
    all_in_luck: float
    envelope_luck: float


@dataclass(frozen=True, slots=True)
class Tournament:
    id: str
    game: Game
    hands: tuple[ValuedHand, ...]
    summary: Summary | None
    is_damaged: bool = False

    @property
    def started(self) -> str:
        return self.summary.started if self.summary else self.hands[0].hand.played

    @property
    def knockouts(self) -> float:
        return sum(hand.knockouts for hand in self.hands)

    @property
    def finished(self) -> bool:
        """Whether the history runs to Hero's last hand."""
        return bool(self.hands) and self.hands[-1].hand.end in (0, _chips_in_play(self.hands[-1].hand))

    @property
    def place(self) -> int | None:
        """Unknown after a rush-stage exit, unless there is a summary."""
        if self.summary:
            return self.summary.place
        last = self.hands[-1].hand
        if not self.finished or last.table.stage == "rush":
            return None
        return 1 if last.end else model.finishing_places(last.table, last.table.after(last.collected))[0]

    @property
    def prize(self) -> float:
        return self.game.prize(self.summary.place) if self.summary else self.hands[-1].realised.icm

    @property
    def possible_rush_knockout(self) -> bool:
        """The rush knockout of the ninth finisher pays, and no history shows whose it was."""
        finals = (hand.hand.table for hand in self.hands if hand.hand.table.stage == "final")
        first = next(finals, None)
        return first is not None and len(first.stacks) < SEATS["final"]

    @property
    def real(self) -> float | None:
        """None with neither a summary nor an ending. With no summary, envelopes count at their mean."""
        if self.summary:
            return self.summary.received - self.game.buy_in
        return self._at_mean_envelope if self.finished else None

    @property
    def result(self) -> Result | None:
        """None unless every hand is there, since the luck of a missing one would pass for skill."""
        if (real := self.real) is None or not self.hands or self.is_damaged or any(_missing_hands(self)):
            return None
        luck = sum(hand.luck for hand in self.hands)
        return Result(real, self._at_mean_envelope - luck, luck, real - self._at_mean_envelope)

    @property
    def _at_mean_envelope(self) -> float:
        return self.prize + self.knockouts * self.game.envelope - self.game.buy_in


@dataclass(frozen=True, slots=True)
class Analysis:
    assumptions: Assumptions
    tournaments: tuple[Tournament, ...]
    """Oldest first."""
    skipped: tuple[Skipped, ...]
    duplicates: int

    @property
    def hands(self) -> list[ValuedHand]:
        return [hand for tournament in self.tournaments for hand in tournament.hands]


def analyze(records: Records, assumptions: Assumptions, progress: Progress) -> Analysis:
    buy_ins = {number: summary.buy_in for number, summary in records.summaries.items()}
    buy_ins |= {number: hands[0].buy_in for number, hands in records.hands.items()}
    if len(set(buy_ins.values())) > 1 and (assumptions.payouts or assumptions.envelope is not None):
        raise UserError(_("These files mix buy-ins, and your own payouts or envelope fit only one. Upload one buy-in."))

    tournaments, skipped = [], list(records.skipped)
    done, total = 0, sum(map(len, records.hands.values()))
    for number, buy_in in buy_ins.items():
        game, valued = assumptions.game(buy_in), []
        for hand in records.hands.get(number, ()):
            valued.append(value_hand(game, hand, assumptions.field))
            progress(done := done + 1, total)
        summary = records.summaries.get(number)
        if summary and not assumptions.payouts and summary.received < game.prize(summary.place) - _HALF_A_CENT:
            skipped.append(Skipped("broken", f"#{number}", _("the summary pays less than the prize for its place")))
            summary = None
        if valued or summary:
            tournaments.append(Tournament(number, game, tuple(valued), summary, number in records.damaged))
            skipped += _missing_hands(tournaments[-1])
    tournaments.sort(key=lambda tournament: (tournament.started, tournament.id))
    return Analysis(assumptions, tuple(tournaments), tuple(skipped), records.duplicates)


def value_hand(game: Game, hand: Hand, field: int) -> ValuedHand:
    table = hand.table
    if table.stage == "rush":
        table = replace(table, elsewhere=spread(ALL_CHIPS - sum(table.stacks), field - len(table.stacks)))
    before = model.value_before(game, table)
    stacks = table.after(hand.collected)
    knockouts = model.paid_knockouts(table, table.pots(), hand.places, stacks)
    realised = model.value_after(game, table, stacks, knockouts)
    if not hand.adjusted:
        return ValuedHand(hand, before, realised, realised, knockouts, None)
    live = {seat: hand.cards[seat] for seat in table.live}
    outcomes = model.all_in_outcomes(live, hand.board[: hand.cards_at_last_action])
    expected = model.expected_value(game, table, outcomes)
    return ValuedHand(hand, before, expected, realised, knockouts, model.hero_equity(outcomes))


def gaps(hands: Sequence[Hand]) -> list[tuple[Hand, Hand]]:
    """Neighbours between which Hero's stack jumps."""
    return [(earlier, later) for earlier, later in pairwise(hands) if earlier.end != later.start]


def _chips_in_play(hand: Hand) -> float:
    return ALL_CHIPS if hand.table.stage == "rush" else sum(hand.table.stacks)


def _missing_hands(tournament: Tournament) -> Iterator[Skipped]:
    hands = [valued.hand for valued in tournament.hands]
    if hands and hands[0].start != STARTING_STACK:
        yield Skipped("missing", hands[0].id, _("the history starts here, after the tournament's first hand"))
    for earlier, later in gaps(hands):
        reason = _(
            "Hero starts with {start:,} chips but ended the hand before with {end:,}",
            start=later.start,
            end=earlier.end,
        )
        yield Skipped("missing", later.id, reason)
    if hands and not tournament.finished:
        yield Skipped("missing", hands[-1].id, _("the history stops here, before Hero's last hand"))
