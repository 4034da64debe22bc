"""How some players stand before a match that has not been played: shown ratings, the chance to win and the stakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.core import ledger
from bot.features.matches.views import Change
from bot.scoring.ratings.decay import decay_at
from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.system import Strength
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import END

WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)


@dataclass(frozen=True, slots=True)
class Outlook:
    """Any id without a standing is a newcomer."""

    rules: Rules
    standings: dict[int, Standing]
    now: int

    def shown(self, player: int) -> float:
        if (standing := self.standings.get(player)) is None:
            return self.rules.start
        return standing.earned - decay_at(self.now, standing.last_played, standing.carried_decay, self.rules)

    def strength(self, player: int) -> Strength:
        standing = self.standings.get(player)
        return self.shown(player), self.rules.system.state_at(standing, self.now) if standing else ()

    def mean(self, team: Sequence[int]) -> float:
        return fmean(map(self.shown, team))

    def chance(self, ours: Sequence[int], theirs: Sequence[int]) -> float:
        """By shown ratings, and never so near 0 or 1 that it would be shown as certain."""
        chance = self.rules.system.win_chance([*map(self.strength, ours)], [*map(self.strength, theirs)])
        return min(0.99, max(0.01, chance))

    def points(self, ours: Sequence[int], theirs: Sequence[int], places: tuple[int, int]) -> dict[int, float]:
        """What each player's card would show if the two sides took these places now."""
        sides = Side(tuple(ours), places[0]), Side(tuple(theirs), places[1])
        steps = ledger.trial(self.rules, self.standings, Match(self.now, 0, sides))
        return {player: Change(step).points for player, step in steps.items()}


async def outlook_of(db: Reader, ladder: Ladder, players: Iterable[int], now: int) -> Outlook:
    rules = (await ledger.rulebook(db, ladder)).current
    return Outlook(rules, await ledger.standings_before(db, ladder, END, players), now)
