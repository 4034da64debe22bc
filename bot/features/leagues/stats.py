"""A season's attendance, wins, knockouts and money.

The season's sums take in only the players of its table, or they would give a hidden player's figures away.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import fsum

from bot.core.context import Core, off_loop
from bot.features.leagues import results, tables
from bot.features.leagues.results import Held
from bot.features.leagues.tables import SeasonTable
from bot.scoring.league.event import field_size, player_variables
from bot.scoring.league.points import rounded
from storage.leagues import league_results
from storage.leagues.leagues import League, LeagueSeason


class Measure(StrEnum):
    EVENTS = "events"
    WINS = "wins"
    KNOCKOUTS = "knockouts"
    SPENT = "spent"
    WINNINGS = "winnings"
    PROFIT = "profit"


@dataclass(frozen=True, slots=True)
class Figures:
    events: int
    wins: int
    knockouts: float
    spent: float
    """Buy-ins, re-entries, rebuys and add-ons."""
    winnings: float

    @property
    def profit(self) -> float:
        return self.winnings - self.spent

    def of(self, measure: Measure) -> float:
        return rounded(getattr(self, measure))


@dataclass(frozen=True, slots=True)
class SeasonStats:
    table: SeasonTable
    players: Sequence[tuple[int, Figures]]
    """By id, in the table's order."""
    total: Figures
    average_field: float
    unpaid: int
    """How many events had buy-ins, and have no winnings on record."""

    @property
    def measures(self) -> list[Measure]:
        """Those that the league records."""
        found = [Measure.EVENTS, Measure.WINS]
        found += [each for each in (Measure.KNOCKOUTS, Measure.SPENT, Measure.WINNINGS) if self.total.of(each)]
        return [*found, Measure.PROFIT] if self.total.spent and self.total.winnings else found

    def ranked(self, measure: Measure) -> list[tuple[int, int, Figures]]:
        """(rank, player id, figures), most first. Equals share a rank."""
        ranks: dict[float, int] = {}
        ordered = sorted(self.players, key=lambda each: -each[1].of(measure))
        return [(ranks.setdefault(own.of(measure), at), player, own) for at, (player, own) in enumerate(ordered, 1)]


async def of_season(core: Core, league: League, season: LeagueSeason) -> SeasonStats:
    async with tables.turn(core, league):
        async with core.db.read() as db:
            makings = await tables.makings_of(db, league, season)
            finishes = await league_results.finishes(db, makings.played.events)
        table = await makings.table()
    held = await results.from_finishes(table.events, finishes)
    return await off_loop(sum(len(each.lines) for each in held), lambda: _summed(table, held))


def _summed(table: SeasonTable, held: Sequence[Held]) -> SeasonStats:
    nights: dict[int, list[dict[str, float]]] = defaultdict(list)
    unpaid = 0
    for each in held:
        terms = each.terms
        listed = {line.player_id: player_variables(terms, line.finish) for line in each.lines}
        for player, night in listed.items():
            nights[player].append(night)
        unpaid += any(night["c"] for night in listed.values()) and not any(night["w"] for night in listed.values())

    def sums(players: Sequence[int]) -> list[float]:
        return [fsum(night[name] for player in players for night in nights[player]) for name in "kcw"]

    rows = [row for row in table.rows if row.events]
    players = [(row.player, Figures(row.events, row.wins, *sums([row.player]))) for row in rows]
    total = Figures(len(held), sum(row.wins for row in rows), *sums([row.player for row in rows]))
    fields = [field_size(each.terms, each.finishes) for each in held]
    return SeasonStats(table, players, total, sum(fields) / len(fields) if fields else 0, unpaid)
