"""A season's results and the totals that they add up to, kept in memory for as long as neither changes."""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from cachetools import LRUCache

from bot.core.context import off_loop
from bot.scoring.league.standings import Bonus, Opening, Result, Rules, SeasonTotal, standings
from storage import stamps
from storage.engine.database import Reader, Row
from storage.leagues import league_results
from storage.leagues.league_results import Event
from storage.leagues.leagues import LeagueSeason

CACHE_BYTES = 32 << 20


class Scoring(NamedTuple):
    """All that the totals depend on besides the results."""

    rules: Rules
    placed: Set[int]
    bonuses: Sequence[Bonus]
    openings: Mapping[int, Opening]
    finals: Set[int]


class Played:
    """Events and their results, which are (event id, player id, place, points), with the totals last asked for."""

    def __init__(self, events: Sequence[Event], results: Sequence[Row]) -> None:
        self.events, self._rows, self._count = events, results, len(results)
        self._results: dict[int, list[Result | None]] = {}
        self.players = frozenset(map(itemgetter(1), results))
        self._latest: tuple[Scoring, list[SeasonTotal]] | None = None

    async def totals(self, scoring: Scoring) -> list[SeasonTotal]:
        if self._latest and self._latest[0] == scoring:
            return self._latest[1]
        items = self._count + len(scoring.bonuses) + len(scoring.openings)
        self._latest = scoring, await off_loop(items, lambda: self._added_up(scoring))
        return self._latest[1]

    def size(self) -> int:
        """Roughly, in bytes, with its totals: they have a cell for every player and event."""
        events, players = len(self.events), len(self.players)
        return 2000 + 1500 * events + (700 + 16 * events) * players + 150 * self._count

    def _added_up(self, scoring: Scoring) -> list[SeasonTotal]:
        if rows := self._rows:
            # The totals share these objects, so keeping them in place of the rows halves the memory.
            self._results, self._rows = self._by_player(rows), ()
        placed = [(player, results) for player, results in self._results.items() if player in scoring.placed]
        events = [
            {player: result for player, results in placed if (result := results[index])}
            for index in range(len(self.events))
        ]
        return standings(events, scoring.bonuses, scoring.rules, scoring.openings, scoring.finals)

    def _by_player(self, rows: Sequence[Row]) -> dict[int, list[Result | None]]:
        index_of = {event.id: index for index, event in enumerate(self.events)}
        results: dict[int, list[Result | None]] = {player: [None] * len(self.events) for player in self.players}
        for event_id, player_id, place, points in rows:
            if event_id in index_of:
                results[player_id][index_of[event_id]] = Result(place, points or 0.0, points is None)
        return results


_known = LRUCache[int, tuple[int | None, Played]](CACHE_BYTES, lambda known: known[1].size())
"""By season, each with its stamp."""


async def played_in(db: Reader, season: LeagueSeason) -> Played:
    """The events that count."""
    stamp, known = await stamps.of_league_season(db, season.id), _known.get(season.id)
    if known and known[0] == stamp is not None:
        return known[1]
    events = [event for event in await league_results.of_season(db, season.id) if not event.voided]
    played = Played(events, await league_results.results(db, events))
    # It refuses what is larger than all of its room.
    with suppress(ValueError):
        _known[season.id] = stamp, played
    return played
