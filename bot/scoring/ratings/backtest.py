"""How well rules predict a ledger of two sides: each match is predicted from the ratings before it, then applied."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from math import fsum, log, sqrt
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from bot.scoring.ratings.entries import Entry, RuleChange
from bot.scoring.ratings.fold import Step, fold
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing, State
from bot.scoring.ratings.system import Format, Strength

# With fewer, a standard error is itself too rough to go by.
MIN_SCORED = 30
Z_95 = 1.96
MATCHES_PER_BIN = 25
MAX_BINS = 10
# A certainty that fails would otherwise cost an infinite loss.
_LEAST_CHANCE = 1e-15


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same"
    TOO_FEW = "too few matches"


@dataclass(frozen=True, slots=True)
class Bin:
    """Matches with about the same predicted chance for the favourite, and the share of them that was won."""

    predicted: float
    observed: float
    matches: int


@dataclass(frozen=True, slots=True)
class Forecast:
    log_loss: float
    accuracy: float
    bins: tuple[Bin, ...]


class Comparison(NamedTuple):
    rules: Forecast
    plain: Forecast
    gain: float
    """By how much the rules' log-loss is lower."""
    error: float
    """Half the width of the gain's 95% interval."""
    verdict: Verdict


def plain_elo(start: int) -> Rules:
    """The yardstick: a new ladder's rules, with K held at 32."""
    return default_for(Format.SIDES).changed({"start": start, "k_new": 32, "k_settled": 32})


@dataclass(slots=True)
class Forecaster:
    """Folds a ledger under one set of rules throughout. Its season resets and adjustments still apply."""

    rules: Rules
    chances: list[float | None] = field(default_factory=list)
    """The chance that each match's winner was given, or None for a draw."""
    _standings: dict[int, Standing] = field(default_factory=dict)

    def follow(self, entries: Iterable[Entry]) -> None:
        steps: list[Step] = []
        played = (entry for entry in entries if not isinstance(entry, RuleChange))
        states: dict[int, State] = {player: standing.state for player, standing in self._standings.items()}
        self._standings = fold(self.rules, self._standings, played, steps)[1]
        for _position, match in groupby(steps, itemgetter(0, 1)):
            before: dict[int | None, list[Strength]] = {}
            for player, outcome, earned, state in map(itemgetter(2, 4, 5, -1), match):
                before.setdefault(outcome, []).append((earned, states.get(player, ())))
                states[player] = state
            if 1 in before:
                self.chances.append(self.rules.system.win_chance(before[1], before[-1]))
            elif 0 in before:
                self.chances.append(None)

    def scored(self) -> list[float]:
        """The first half only lets the ratings settle, and a draw has no winner to predict."""
        return [chance for chance in self.chances[len(self.chances) // 2 :] if chance is not None]


def compare(ours: Sequence[float], plain: Sequence[float]) -> Comparison:
    """From the chances that each gave to the winners of the same matches, at least one."""
    gains = [_loss(theirs) - _loss(mine) for mine, theirs in zip(ours, plain, strict=True)]
    count, gain = len(gains), fmean(gains)
    error = Z_95 * sqrt(fsum((each - gain) ** 2 for each in gains) / max(1, count - 1) / count)
    if count >= MIN_SCORED and not any(gains):
        verdict = Verdict.SAME
    elif count < MIN_SCORED or abs(gain) <= error:
        verdict = Verdict.TOO_FEW
    else:
        verdict = Verdict.BETTER if gain > 0 else Verdict.WORSE
    return Comparison(_forecast(ours), _forecast(plain), gain, error, verdict)


def _loss(chance: float) -> float:
    return -log(max(chance, _LEAST_CHANCE))


def _forecast(chances: Sequence[float]) -> Forecast:
    # With no favourite, half the credit.
    calls = [(max(chance, 1 - chance), 0.5 if chance == 0.5 else float(chance > 0.5)) for chance in chances]
    calls.sort(key=itemgetter(0))
    count = max(1, min(MAX_BINS, len(calls) // MATCHES_PER_BIN))
    shares = (calls[len(calls) * index // count : len(calls) * (index + 1) // count] for index in range(count))
    bins = tuple(Bin(fmean(c[0] for c in share), fmean(c[1] for c in share), len(share)) for share in shares)
    return Forecast(fmean(map(_loss, chances)), fmean(right for _sureness, right in calls), bins)
