"""How well rules predict a ledger: each match is predicted from the ratings before it, then applied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations, groupby
from math import fsum, log, sqrt
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from bot.scoring.ratings.entries import Entry, Match, RuleChange, Side
from bot.scoring.ratings.fold import Step, fold
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing, Standings
from bot.scoring.ratings.system import Format, RatingSystem, Result, Strength, seats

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


Chances = Sequence[float]
"""For each pair of sides in a match that did not tie, the chance that the better placed was given."""


@dataclass(frozen=True, slots=True)
class ByPairs(RatingSystem):
    """Lets a system for two sides rate a lobby: each player moves by the mean of their results against the others."""

    inner: RatingSystem

    def rate(self, match: Match, standings: Standings) -> list[Result]:
        changes: defaultdict[int, float] = defaultdict(float)
        for (ours, our_place), (theirs, their_place) in combinations(match.sides, 2):
            duel = Side(ours, 1 + (our_place > their_place)), Side(theirs, 1 + (our_place < their_place))
            for result in self.inner.rate(Match(match.at, match.seq, duel), standings):
                changes[result[0]] += result[4]
        return [(*seat, changes[seat[0]] / (len(match.sides) - 1), ()) for seat in seats(match, standings)]

    def explain(self, match: Match, standings: Standings) -> tuple[()]:
        return ()


def plain_elo(start: int, shape: Format = Format.SIDES) -> Rules:
    """The yardstick: a new ladder's rules, with K held at 32."""
    rules = default_for(Format.SIDES).changed({"start": start, "k_new": 32, "k_settled": 32})
    return rules if shape is Format.SIDES else replace(rules, system=ByPairs(rules.system), format=shape)


@dataclass(slots=True)
class Forecaster:
    """Folds a ledger under one set of rules throughout. Its season resets and adjustments still apply."""

    rules: Rules
    chances: list[Chances] = field(default_factory=list)
    _standings: dict[int, Standing] = field(default_factory=dict)

    def follow(self, entries: Iterable[Entry]) -> None:
        steps: list[Step] = []
        played = (entry for entry in entries if not isinstance(entry, RuleChange))
        system, known, is_lobby = self.rules.system, self._standings, self.rules.format is Format.LOBBY
        self._standings = fold(self.rules, known, played, steps)[1]
        for _position, entry in groupby(steps, itemgetter(0, 1)):
            sides: dict[tuple[int, int], list[Strength]] = {}
            for at, _seq, player, place, _outcome, earned, _decay, *after in entry:
                if place:
                    state = system.state_at(known[player], at) if player in known else ()
                    sides.setdefault((place, player if is_lobby else 0), []).append((earned, state))
                known[player] = Standing(*after)
            if sides:
                pairs = combinations(sorted(sides), 2)
                self.chances.append([system.win_chance(sides[a], sides[b]) for a, b in pairs if a[0] < b[0]])

    def scored(self) -> list[Chances]:
        """The first half only lets the ratings settle, and a draw has no winner to predict."""
        return [chances for chances in self.chances[len(self.chances) // 2 :] if chances]


def compare(ours: Sequence[Chances], plain: Sequence[Chances]) -> Comparison:
    """From the chances that each gave in the same matches, at least one."""
    gains = [fsum(map(_loss, theirs)) - fsum(map(_loss, mine)) for mine, theirs in zip(ours, plain, strict=True)]
    count, pairs = len(gains), sum(map(len, ours))
    gain = fsum(gains) / pairs
    # The pairs of one lobby stand or fall together, so it counts as one observation.
    scatter = fsum((each - gain * len(match)) ** 2 for each, match in zip(gains, ours, strict=True))
    error = Z_95 * sqrt(scatter * count / max(1, count - 1)) / pairs
    if count >= MIN_SCORED and not any(gains):
        verdict = Verdict.SAME
    elif count < MIN_SCORED or abs(gain) <= error:
        verdict = Verdict.TOO_FEW
    else:
        verdict = Verdict.BETTER if gain > 0 else Verdict.WORSE
    return Comparison(_forecast(ours), _forecast(plain), gain, error, verdict)


def _loss(chance: float) -> float:
    return -log(max(chance, _LEAST_CHANCE))


def _forecast(matches: Sequence[Chances]) -> Forecast:
    chances = [chance for match in matches for chance in match]
    # With no favourite, half the credit.
    calls = [(max(chance, 1 - chance), 0.5 if chance == 0.5 else float(chance > 0.5)) for chance in chances]
    calls.sort(key=itemgetter(0))
    count = max(1, min(MAX_BINS, len(calls) // MATCHES_PER_BIN))
    shares = (calls[len(calls) * index // count : len(calls) * (index + 1) // count] for index in range(count))
    bins = tuple(Bin(fmean(c[0] for c in share), fmean(c[1] for c in share), len(share)) for share in shares)
    return Forecast(fmean(map(_loss, chances)), fmean(right for _sureness, right in calls), bins)
