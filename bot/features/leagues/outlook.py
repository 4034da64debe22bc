"""What a new, corrected or voided event would do to its league, worked out with nothing written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import people
from bot.core.previews import Snapshot
from bot.features.leagues import seasons, tables
from bot.features.leagues.results import ScoredEvent
from bot.features.leagues.rewards import Settlement, SpinChange
from bot.features.leagues.tables import Move, SeasonTable
from bot.i18n import ENGLISH
from storage.engine.database import Reader
from storage.leagues import league_results, leagues
from storage.leagues.league_results import BonusEntry, Event
from storage.leagues.leagues import LeagueSeason
from storage.players import Player

_TWIN_SECONDS = 2 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Outlook:
    report: ScoredEvent
    moves: Sequence[Move]
    """In the table of the event's season."""
    twin: Event | None
    """An event of about the same day with the very same finishers, which may be this one entered twice."""
    moves_podium: bool
    """Whether the podium of an ended season changes."""
    spins: Sequence[SpinChange] = ()
    removed: Sequence[Player] = ()
    other_finals: Sequence[Event] = ()
    """If the event becomes a final, those that its season has already."""
    unqualified: Sequence[Player] = ()
    """If it becomes the first, its players who were below the line."""
    owed_a_final: LeagueSeason | None = None
    """If it is its season's first event, the season before, if that ended with no final."""

    @property
    def newcomers(self) -> list[Player]:
        return _newcomers(self.report)


async def of(snapshot: Snapshot, report: ScoredEvent, was: ScoredEvent | None, spins: Settlement) -> Outlook:
    """`report` is the event as it would be, hidden players included."""
    db, bonuses = snapshot.db, spins.bonuses(snapshot.now, ENGLISH)
    touched = dict.fromkeys([report.season.id, (was or report).season.id, *(season for season, _bonus in bonuses)])
    before = [await tables.read(db, report.league, await seasons.by_id(db, report.league, each)) for each in touched]
    after = [
        await _with_event(db, table, report, [bonus for season, bonus in bonuses if season == table.season.id])
        for table in before
    ]
    moves_podium = any(
        old.season.ended_at is not None and _podium(old) != _podium(new) for old, new in zip(before, after, strict=True)
    )
    removed = [player for player in (was or report).players.values() if player.id not in report.players]
    moves, twin = tables.moves(before[0], after[0]), await _twin(db, report)
    seen = Outlook(report.without_hidden(), moves, twin, moves_podium, spins.changes, removed)
    if not report.held.event.is_final or (was and was.held.event.is_final):
        return seen
    if others := [event for event in before[0].events if event.is_final]:
        return replace(seen, other_finals=others)
    if owed := await _owed_a_final(db, after[0], report.held.event):
        return replace(seen, owed_a_final=owed)
    return replace(seen, unqualified=await _unqualified(db, before[0], seen.report))


async def _owed_a_final(db: Reader, table: SeasonTable, final: Event) -> LeagueSeason | None:
    """A season that ends by the calendar does not wait for its final."""
    if table.season.number == 1 or any(each.id != final.id for each in table.events[:1]):
        return None
    earlier = (await leagues.seasons(db, table.league.id))[table.season.number - 2]
    events = [each for each in await league_results.of_season(db, earlier.id) if not each.voided]
    return earlier if events and not any(each.is_final and each.id != final.id for each in events) else None


async def _unqualified(db: Reader, table: SeasonTable, final: ScoredEvent) -> list[Player]:
    if not (top := table.season.qualifiers):
        return []
    event = final.held.event
    earlier = [each for each in table.events if each.id != event.id and each.played_at <= event.played_at]
    then = await tables.from_results(db, table.league, table.season, earlier, await league_results.results(db, earlier))
    qualified = {row.player for row in then.rows if row.rank and row.rank <= top}
    return [player for player in final.players.values() if player.id not in qualified]


async def _with_event(
    db: Reader, table: SeasonTable, report: ScoredEvent, bonuses: Sequence[BonusEntry]
) -> SeasonTable:
    event = report.held.event
    events = [each for each in table.events if each.id != event.id]
    rows = await league_results.results(db, events)
    if event.season_id == table.season.id and not event.voided:
        events = sorted([*events, event], key=lambda each: (each.played_at, each.number))
        rows = [
            *rows,
            *((event.id, line.player_id, line.finish.place, line.points) for line in report.held.lines),
        ]
    return await tables.from_results(db, table.league, table.season, events, rows, _newcomers(report), bonuses)


def _newcomers(report: ScoredEvent) -> list[Player]:
    return [player for player in report.players.values() if player.id >= people.FIRST_STAND_IN]


def _podium(table: SeasonTable) -> list[tuple[int, int]]:
    return [(place.player.id, place.rank) for place in table.podium]


async def _twin(db: Reader, report: ScoredEvent) -> Event | None:
    event = report.held.event
    near = [
        each
        for each in await league_results.of_league(db, report.league.id)
        if each.id != event.id and not (each.voided or event.voided)
        if abs(each.played_at - event.played_at) < _TWIN_SECONDS
    ]
    places: dict[int, dict[int, int]] = {each.id: {} for each in near}
    for event_id, player_id, place, _points in await league_results.results(db, near):
        places[event_id][player_id] = place
    own = {line.player_id: line.finish.place for line in report.held.lines}
    return next((each for each in near if places[each.id] == own), None)
