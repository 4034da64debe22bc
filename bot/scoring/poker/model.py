"""What a hand is worth to Hero in dollars.

value(stacks) = ICM + Hero's share of the chips * envelopes left * mean envelope
EV(hand)      = the mean over its outcomes of (value(after) + Hero's knockouts * mean envelope) - value(before)
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from bot.scoring.poker.cards import Cards
from bot.scoring.poker.game import ENVELOPES, Game, Stage
from bot.scoring.poker.pots import Places, Pot, build_pots, last_pot, settle
from bot.scoring.poker.prizes import stack_values
from bot.scoring.poker.runouts import rankings

HERO = 0
"""Hero's seat comes first in every list."""

Outcomes = Sequence[tuple[float, Places]]


@dataclass(frozen=True, slots=True)
class PokerTable:
    """A hand once the betting is over."""

    stage: Stage
    stacks: tuple[float, ...]
    """Before antes."""
    put_in: tuple[float, ...]
    live: tuple[int, ...]
    elsewhere: tuple[float, ...] = ()
    """The stacks at other tables."""

    def pots(self) -> list[Pot]:
        return build_pots(self.put_in, self.live)

    def after(self, collected: Sequence[float]) -> tuple[float, ...]:
        return tuple(stack - lost + won for stack, lost, won in zip(self.stacks, self.put_in, collected, strict=True))


@dataclass(frozen=True, slots=True)
class Value:
    """Hero's chips, and their worth in three parts."""

    chips: float
    icm: float
    future_bounty: float
    bounty: float = 0.0

    @property
    def total(self) -> float:
        return self.icm + self.future_bounty + self.bounty


def value_before(game: Game, table: PokerTable) -> Value:
    return value_after(game, table, table.stacks, 0)


def value_after(game: Game, table: PokerTable, stacks: Sequence[float], knockouts: float) -> Value:
    hero, bounty = stacks[HERO], knockouts * game.envelope
    if not hero:
        return Value(0, fmean(map(game.prize, finishing_places(table, stacks))), 0, bounty)
    alive = tuple(stack for stack in (*stacks, *table.elsewhere) if stack)
    future = _future_bounty(game, hero / sum(alive), len(alive))
    return Value(hero, _icm_of_first(alive, game.payouts), future, bounty)


def finishing_places(table: PokerTable, stacks: Sequence[float]) -> range:
    """A busted Hero's place. Larger starting stacks that bust too finish higher; equal ones share places."""
    busted = [start for start, end in zip(table.stacks, stacks, strict=True) if not end]
    above = len(stacks) - len(busted) + len(table.elsewhere) + sum(start > table.stacks[HERO] for start in busted)
    return range(above + 1, above + 1 + busted.count(table.stacks[HERO]))


def paid_knockouts(table: PokerTable, pots: Sequence[Pot], places: Places, stacks: Sequence[float]) -> float:
    """Hero's share of the envelopes that an outcome opens."""
    if table.stage == "rush":
        return 0.0
    busted = (put_in for put_in, end in zip(table.put_in, stacks, strict=True) if not end)
    return sum(_hero_share(last_pot(pots, put_in), places) for put_in in busted)


def all_in_outcomes(hands: Mapping[int, Cards], board: Cards) -> Outcomes:
    """The chance of each ranking of the live seats."""
    boards = rankings(list(hands.values()), board)
    total = sum(boards.values())
    return [(count / total, dict(zip(hands, ranking, strict=True))) for ranking, count in boards.items()]


def hero_equity(outcomes: Outcomes) -> float:
    """Hero's share of the main pot."""
    return sum(chance / [*places.values()].count(0) for chance, places in outcomes if places.get(HERO) == 0)


def expected_value(game: Game, table: PokerTable, outcomes: Outcomes) -> Value:
    pots = table.pots()
    # Many rankings pay alike, and each way of paying needs valuing only once.
    endings: defaultdict[tuple[tuple[float, ...], float], float] = defaultdict(float)
    for chance, places in outcomes:
        stacks = table.after(settle(pots, places, len(table.stacks)))
        endings[stacks, paid_knockouts(table, pots, places, stacks)] += chance
    mean = _mean((chance, value_after(game, table, *ending)) for ending, chance in endings.items())
    if game.method == "expected-stack" and len(endings) > 1 and mean.chips:
        return _value_of_expected_stack(game, table, outcomes, mean.chips)
    return mean


def _value_of_expected_stack(game: Game, table: PokerTable, outcomes: Outcomes, hero: float) -> Value:
    """Value one imagined ending, in which Hero holds the mean stack and the all-in players Hero covers are gone."""
    pots = table.pots()
    covered = [
        seat
        for seat in table.live
        if table.stage == "final" and seat != HERO and table.stacks[seat] == table.put_in[seat] <= table.put_in[HERO]
    ]
    knockouts = sum(
        chance * _hero_share(last_pot(pots, table.put_in[seat]), places)
        for seat in covered
        for chance, places in outcomes
    )
    everyone = table.stacks + table.elsewhere
    staying = [stack for seat, stack in enumerate(everyone) if seat != HERO and seat not in covered]
    # If Hero covers the whole table, someone must still hold the other chips.
    holders = staying or everyone[1:]
    scale = (sum(everyone) - hero) / sum(holders)
    stacks = (hero, *(stack * scale for stack in holders if scale > 0))
    future = _future_bounty(game, hero / sum(everyone), len(staying) + 1)
    return Value(hero, _icm_of_first(stacks, game.payouts), future, knockouts * game.envelope)


def _hero_share(pot: Pot, places: Places) -> float:
    winners = pot.winners(places)
    return (HERO in winners) / len(winners)


def _future_bounty(game: Game, share_of_chips: float, alive: int) -> float:
    return share_of_chips * min(ENVELOPES, alive - 1) * game.envelope


@lru_cache(maxsize=64)
def _icm_of_first(stacks: tuple[float, ...], payouts: tuple[float, ...]) -> float:
    return stack_values(stacks, payouts)[stacks[0]]


def _mean(weighted: Iterable[tuple[float, Value]]) -> Value:
    parts = [(p * v.chips, p * v.icm, p * v.future_bounty, p * v.bounty) for p, v in weighted]
    return Value(*map(sum, zip(*parts, strict=True)))
