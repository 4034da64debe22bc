"""A toy rating system: points for each side beaten, and a bonus for the run of wins that a winner came with."""

from dataclasses import dataclass
from typing import ClassVar

from bot.i18n import raw
from bot.scoring.ratings.system import RATING, Format, RatingSystem, Working, seats
from bot.scoring.settings import Number, setting


@dataclass(frozen=True, slots=True)
class Momentum(RatingSystem):
    name = "momentum"
    label = raw("Momentum")
    summary = raw("A run of wins pays more.")
    formats = (Format.SIDES, Format.LOBBY)
    ladder_name = "Runs"
    common_defaults: ClassVar = {"start": 100}

    points: int = setting(10, Number(1, 50), RATING, raw("Points a side"), raw("Points for each side beaten"))

    def rate(self, match, standings):
        results = []
        for player, standing, place, outcome in seats(match, standings):
            run = run_of(standing) + 1 if outcome > 0 else 0.0
            change = sum(self._parts(match, standing, place, outcome))
            results.append((player, standing, place, outcome, change, (run,)))
        return results

    def explain(self, match, standings):
        yield raw("Change = places + run.")
        for player, *seat in seats(match, standings):
            places, run = self._parts(match, *seat)
            yield Working(player, raw("`{places} + {run:g}`", places=places, run=run))

    def reset(self, standing, keep, start):
        """A new season takes one win off the run."""
        return start + (standing.earned - start) * keep, (max(0.0, run_of(standing) - 1),)

    def remark(self, standing, now):
        return raw("run {run:g}", run=run_of(standing))

    def _parts(self, match, standing, place, outcome):
        lead = sum((side.place > place) - (side.place < place) for side in match.sides)
        return self.points * lead, run_of(standing) * (outcome > 0)


def run_of(standing):
    return standing.state[0] if standing.state else 0.0


SYSTEM = Momentum
