"""An analysis boiled down to the totals, curves and caveats that a player reads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from heapq import nlargest
from itertools import accumulate

from bot.i18n import Text, _, _n
from bot.scoring.poker.game import Stage
from bot.scoring.poker.records import SkipKind, Skipped
from bot.scoring.poker.tracker import Analysis, Result, ValuedHand

BIGGEST_HANDS = 5
NAMED_SKIPS = 5
MAX_CURVE_POINTS = 400

Curve = tuple[tuple[int, float], ...]
"""A running total, as (how many so far, dollars)."""


@dataclass(frozen=True, slots=True)
class StageTotal:
    hands: int
    all_ins: int
    ev: float
    luck: float
    curve: Curve
    """EV over all hands of both stages."""


@dataclass(frozen=True, slots=True)
class Overview:
    """Real money covers every tournament that has an ending, and the stages cover every hand."""

    tournaments: int
    days: tuple[date, date] | None
    buy_ins: float
    winnings: float
    complete: int
    """How many of the tournaments have every hand."""
    complete_buy_ins: float
    total: Result
    """Of the complete tournaments."""
    summaries: int
    real: Curve
    complete_real: Curve
    adjusted: Curve
    rush: StageTotal
    final: StageTotal
    biggest: tuple[ValuedHand, ...]
    notes: tuple[Text, ...]
    skipped: dict[SkipKind, int] = field(hash=False)
    first_skipped: tuple[Skipped, ...]

    @property
    def hands(self) -> int:
        return self.rush.hands + self.final.hands

    @property
    def real_is_estimate(self) -> bool:
        return self.summaries < self.tournaments

    @property
    def luck_is_estimate(self) -> bool:
        return self.rush.all_ins > 0

    @property
    def real_roi(self) -> float:
        return self.winnings / self.buy_ins if self.buy_ins else 0.0

    @property
    def adjusted_roi(self) -> float:
        return self.total.adjusted / self.complete_buy_ins if self.complete_buy_ins else 0.0


def overview(analysis: Analysis) -> Overview:
    counted = [(tournament, tournament.result) for tournament in analysis.tournaments if tournament.real is not None]
    results = [result for _tournament, result in counted if result]
    reals = [tournament.real or 0.0 for tournament, _result in counted]
    hands = analysis.hands
    days = [date.fromisoformat(tournament.started[:10]) for tournament in analysis.tournaments if tournament.started]
    skipped: Counter[SkipKind] = Counter()
    for entry in analysis.skipped:
        skipped[entry.kind] += entry.count
    return Overview(
        tournaments=len(counted),
        days=(days[0], days[-1]) if days else None,
        buy_ins=sum(tournament.game.buy_in for tournament, _result in counted),
        winnings=sum(reals),
        complete=len(results),
        complete_buy_ins=sum(tournament.game.buy_in for tournament, result in counted if result),
        total=Result(
            sum(result.real for result in results),
            sum(result.adjusted for result in results),
            sum(result.all_in_luck for result in results),
            sum(result.envelope_luck for result in results),
        ),
        summaries=sum(tournament.summary is not None for tournament, _result in counted),
        real=_curve(reals),
        complete_real=_curve(result.real if result else 0 for _tournament, result in counted),
        adjusted=_curve(result.adjusted if result else 0 for _tournament, result in counted),
        rush=_stage_total(hands, "rush"),
        final=_stage_total(hands, "final"),
        biggest=tuple(nlargest(BIGGEST_HANDS, hands, key=lambda hand: max(abs(hand.ev), abs(hand.ev + hand.luck)))),
        notes=tuple(_notes(analysis)),
        skipped=dict(skipped),
        first_skipped=analysis.skipped[:NAMED_SKIPS],
    )


def _curve(steps: Iterable[float]) -> Curve:
    points = list(enumerate(accumulate(steps, initial=0.0)))
    return (*points[: -1 : len(points) // MAX_CURVE_POINTS + 1], points[-1])


def _stage_total(hands: Sequence[ValuedHand], stage: Stage) -> StageTotal:
    own = [hand for hand in hands if hand.hand.table.stage == stage]
    curve = _curve(hand.ev if hand.hand.table.stage == stage else 0 for hand in hands)
    return StageTotal(len(own), sum(hand.hand.adjusted for hand in own), curve[-1][1], sum(h.luck for h in own), curve)


def _notes(analysis: Analysis) -> Iterator[Text]:
    """What is estimated or left out, and why."""
    tournaments, assumptions = analysis.tournaments, analysis.assumptions
    if any(hand.estimate for hand in analysis.hands):
        yield _(
            "Rush-stage figures (≈) are estimates: the other tables are unknown, so {field} players are assumed.",
            field=assumptions.field,
        )
    if assumptions.method == "expected-stack":
        yield _("All-ins are valued by the expected stack, which tends to overstate ICM.")
    if count := sum(t.summary is None and t.finished for t in tournaments):
        yield _(
            "Tournaments with no summary: {count:,}. Their real winnings are estimates, at the mean envelope.",
            count=count,
        )
    if count := sum(t.summary is None and not t.finished for t in tournaments):
        yield _("Tournaments with no summary and no last hand: {count:,}. They are not in the winnings.", count=count)
    if partial := [t.real for t in tournaments if t.real is not None and t.result is None]:
        yield _(
            "Tournaments with hands missing: {count:,}, worth {net:+,.2f} dollars. "
            "They are in Real, but not in Adjusted.",
            count=len(partial),
            net=sum(partial),
        )
    if count := sum(t.possible_rush_knockout for t in tournaments):
        yield _(
            "Final tables that began short of nine: {count:,}. A paid rush knockout there would show as envelope luck.",
            count=count,
        )
    if count := analysis.duplicates:
        yield _n("{n:,} repeated hand was counted once.", "{n:,} repeated hands were counted once.", count)
