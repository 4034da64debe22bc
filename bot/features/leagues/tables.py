"""A season's standings, from the stored points. No formula is evaluated here."""

import asyncio
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from bot.core.context import Core
from bot.features.leagues import seasons
from bot.features.leagues.totals import Played, Scoring, played_in
from bot.scoring.league.points import rounded
from bot.scoring.league.standings import Bonus, Opening, Rules, SeasonTotal, race
from storage import guilds, hiding, players
from storage.engine.database import Database, Reader, Row
from storage.leagues import league_results, openings
from storage.leagues.league_results import BonusEntry, Event
from storage.leagues.leagues import League, LeagueSeason
from storage.players import Player

PODIUM = 3

_turns = WeakValueDictionary[tuple[Database, int], asyncio.Lock]()


class Place(NamedTuple):
    rank: int
    player: Player
    points: float | None
    """None for someone hidden."""


@dataclass(frozen=True, slots=True)
class SeasonTable:
    league: League
    season: LeagueSeason
    events: Sequence[Event]
    """Those that count, in the order in which they were held."""
    rows: Sequence[SeasonTotal]
    """Best first. Hidden and banned players are left out."""
    players: Mapping[int, Player]
    bonuses: Sequence[BonusEntry]
    podium: Sequence[Place]
    withheld: int
    """How many have hidden since the season ended. They keep their places, as gaps among the rows."""
    zone: ZoneInfo

    @property
    def rules(self) -> Rules:
        return seasons.rules_of(self.season)

    @property
    def finals(self) -> frozenset[int]:
        return finals_among(self.events)

    @property
    def is_decided(self) -> bool:
        """Whether a final has settled first place."""
        return self.rules.final_decides and bool(self.finals)

    @property
    def qualified(self) -> list[SeasonTotal]:
        """Those above the line, ties included. It is there until the final has been played."""
        if self.finals or self.season.ended_at is not None:
            return []
        return [row for row in self.rows if row.rank and row.rank <= self.season.qualifiers]

    @property
    def has_openings(self) -> bool:
        return any(row.opening for row in self.rows)

    @property
    def listing(self) -> dict[int, dict[str, object]]:
        """The rows as programs read them, by player."""
        return {
            row.player: {
                "rank": row.rank,
                "name": self.players[row.player].name,
                "points": row.points,
                "events": row.events,
            }
            for row in self.rows
        }

    def row_of(self, player_id: int | None) -> SeasonTotal | None:
        return next((row for row in self.rows if row.player == player_id), None)

    def totals(self, row: SeasonTotal) -> list[float]:
        """The player's total after each event."""
        return race(row, _timed(self.bonuses, self.events), self.rules, self.finals)


@dataclass(frozen=True, slots=True)
class Move:
    """A player whom a change moves. None stands for being off the table."""

    player: Player
    before: SeasonTotal | None
    after: SeasonTotal | None

    @property
    def is_rise(self) -> bool:
        before, after = (row.rank if row and row.rank else inf for row in (self.before, self.after))
        return after < before


@dataclass(frozen=True, slots=True)
class Makings:
    """All that is read for a table. Adding it up needs no connection."""

    league: League
    season: LeagueSeason
    played: Played
    scoring: Scoring
    players: Mapping[int, Player]
    bonuses: Sequence[BonusEntry]
    zone: ZoneInfo

    async def table(self) -> SeasonTable:
        everyone, known = await self.played.totals(self.scoring), self.players
        listed = {player: known[player] for player in self.scoring.placed if not known[player].hidden}
        rows = [row for row in everyone if row.player in listed]
        podium = [
            Place(row.rank, known[row.player], row.points if row.player in listed else None)
            for row in everyone
            if row.rank is not None and row.rank <= PODIUM
        ]
        bonuses = [bonus for bonus in self.bonuses if bonus.player_id in listed]
        events, withheld = self.played.events, len(everyone) - len(rows)
        return SeasonTable(self.league, self.season, events, rows, listed, bonuses, podium, withheld, self.zone)


async def read(db: Reader, league: League, season: LeagueSeason | None = None) -> SeasonTable:
    """A season's table, by default the running one's, as part of a transaction. Outside one, use `get`."""
    return await (await makings_of(db, league, season)).table()


async def get(core: Core, league: League, season: LeagueSeason | None = None) -> SeasonTable:
    """It is added up with no connection held."""
    async with turn(core, league):
        async with core.db.read() as db:
            makings = await makings_of(db, league, season)
        return await makings.table()


def turn(core: Core, league: League) -> asyncio.Lock:
    """Those who ask for a league at once take turns, so they use one connection, and only the first adds it up."""
    return _turns.setdefault((core.db, league.id), asyncio.Lock())


async def from_results(
    db: Reader,
    league: League,
    season: LeagueSeason,
    events: Sequence[Event],
    results: Sequence[Row],
    newcomers: Sequence[Player] = (),
    new_bonuses: Sequence[BonusEntry] = (),
) -> SeasonTable:
    """`results` are (event id, player id, place, points). `newcomers` and `new_bonuses` are not stored yet."""
    return await (await _makings(db, league, season, Played(events, results), newcomers, new_bonuses)).table()


async def makings_of(db: Reader, league: League, season: LeagueSeason | None) -> Makings:
    season = season or await seasons.running(db, league)
    return await _makings(db, league, season, await played_in(db, season))


async def _makings(
    db: Reader,
    league: League,
    season: LeagueSeason,
    played: Played,
    newcomers: Sequence[Player] = (),
    new_bonuses: Sequence[BonusEntry] = (),
) -> Makings:
    bonuses = [*await league_results.bonuses(db, season.id), *new_bonuses]
    opened = await openings_of(db, season)
    known = await players.by_ids(db, league.guild_id, played.players.union(opened, (b.player_id for b in bonuses)))
    if season.ended_at is None:
        absent = await hiding.hidden_now(db, league.guild_id)
    else:
        absent = await hiding.hidden_at_end(db, league, season.number)
    known |= {player.id: player for player in newcomers}
    absent |= {player.id for player in newcomers if player.hidden}
    placed = {player.id for player in known.values() if not (player.id in absent or player.banned)}
    bonuses = [bonus for bonus in bonuses if bonus.player_id in placed]
    theirs = {player: each for player, each in opened.items() if player in placed}
    events = played.events
    scoring = Scoring(seasons.rules_of(season), placed, _timed(bonuses, events), theirs, finals_among(events))
    return Makings(league, season, played, scoring, known, bonuses, (await guilds.get(db, league.guild_id)).zone)


def finals_among(events: Sequence[Event]) -> frozenset[int]:
    """Their indexes."""
    return frozenset(index for index, event in enumerate(events) if event.is_final)


async def openings_of(db: Reader, season: LeagueSeason) -> dict[int, Opening]:
    return {player: Opening(*figures) for player, *figures in await openings.of_season(db, season.id)}


def _timed(bonuses: Sequence[BonusEntry], events: Sequence[Event]) -> list[Bonus]:
    moments = [event.played_at for event in events]
    return [Bonus(bonus.player_id, bonus.points, bisect_right(moments, bonus.at)) for bonus in bonuses]


def moves(before: SeasonTable, after: SeasonTable) -> list[Move]:
    """Everyone whose rank or shown points differ, in their new order."""

    def seen(row: SeasonTotal | None) -> tuple[int | None, float] | None:
        return (row.rank, rounded(row.points)) if row else None

    old, new = ({row.player: row for row in table.rows} for table in (before, after))
    everyone = {**before.players, **after.players}
    return [
        Move(everyone[player], old.get(player), new.get(player))
        for player in new | old
        if seen(old.get(player)) != seen(new.get(player))
    ]
