"""A season's standings, from the stored points. No formula is evaluated here."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.context import Core, off_loop
from bot.features.leagues import seasons
from bot.scoring.league.points import rounded
from bot.scoring.league.standings import Bonus, Opening, Result, Rules, SeasonTotal, race, standings
from storage import guilds, hiding, players
from storage.engine.database import Reader, Row
from storage.leagues import league_results, openings
from storage.leagues.league_results import BonusEntry, Event
from storage.leagues.leagues import League, LeagueSeason
from storage.players import Player

PODIUM = 3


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


async def read(db: Reader, league: League, season: LeagueSeason | None = None) -> SeasonTable:
    """A season's table, by default the running one's."""
    season = season or await seasons.running(db, league)
    events = [event for event in await league_results.of_season(db, season.id) if not event.voided]
    return await from_results(db, league, season, events, await league_results.results(db, events))


async def get(core: Core, league: League, season: LeagueSeason | None = None) -> SeasonTable:
    async with core.db.read() as db:
        return await read(db, league, season)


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
    bonuses = [*await league_results.bonuses(db, season.id), *new_bonuses]
    opened = await openings_of(db, season)
    ids = {row[1] for row in results} | {bonus.player_id for bonus in bonuses} | opened.keys()
    known = await players.by_ids(db, league.guild_id, ids)
    if season.ended_at is None:
        absent = await hiding.hidden_now(db, league.guild_id)
    else:
        absent = await hiding.hidden_at_end(db, league, season.number)
    known |= {player.id: player for player in newcomers}
    absent |= {player.id for player in newcomers if player.hidden}
    placed = {player.id for player in known.values() if not (player.id in absent or player.banned)}
    bonuses = [bonus for bonus in bonuses if bonus.player_id in placed]

    def rank() -> list[SeasonTotal]:
        by_event: dict[int, dict[int, Result]] = {event.id: {} for event in events}
        for event_id, player_id, place, points in results:
            if player_id in placed and event_id in by_event:
                by_event[event_id][player_id] = Result(place, points or 0.0, points is None)
        theirs = {player: each for player, each in opened.items() if player in placed}
        return standings(
            list(by_event.values()), _timed(bonuses, events), seasons.rules_of(season), theirs, finals_among(events)
        )

    everyone = await off_loop(len(results) + len(bonuses) + len(opened), rank)
    listed = {player: known[player] for player in placed if not known[player].hidden}
    rows = [row for row in everyone if row.player in listed]
    podium = [
        Place(row.rank, known[row.player], row.points if row.player in listed else None)
        for row in everyone
        if row.rank is not None and row.rank <= PODIUM
    ]
    bonuses = [bonus for bonus in bonuses if bonus.player_id in listed]
    zone = (await guilds.get(db, league.guild_id)).zone
    return SeasonTable(league, season, events, rows, listed, bonuses, podium, len(everyone) - len(rows), zone)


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
