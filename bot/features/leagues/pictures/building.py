"""Tables and events as pictures. Their language is set where they are sent."""

from zoneinfo import ZoneInfo

from bot.core.context import off_loop
from bot.core.pages import page_of
from bot.drawing import NEW, Movement
from bot.features.leagues import results, seasons
from bot.features.leagues.pictures.cells import OPENING, Cell
from bot.features.leagues.pictures.event_result import EventResult, Finisher
from bot.features.leagues.pictures.race import Runner, SeasonRace
from bot.features.leagues.pictures.table import RECENT_EVENTS, LeagueTable, TableRow
from bot.features.leagues.results import ScoredEvent
from bot.features.leagues.tables import SeasonTable
from bot.i18n import DEFAULT_LANGUAGE
from bot.scoring.league.standings import NO_OPENING, SeasonTotal
from bot.text.moments import moment_at

PAGE_SIZE = 10
RIVALS = 3


def standings(table: SeasonTable, page: int = 1, highlight: int | None = None) -> LeagueTable:
    part = page_of(table.rows, page, PAGE_SIZE)
    rows = tuple(
        TableRow(
            row.rank,
            table.players[row.player].label,
            row.points,
            row.events,
            row.wins,
            row.bonus,
            _cells(table, row)[-RECENT_EVENTS:],
            _movement(table, row),
            row.player == highlight,
        )
        for row in part.rows
    )
    season = table.season
    return LeagueTable(
        DEFAULT_LANGUAGE,
        table.league.name,
        seasons.label(season),
        seasons.rules_of(season).summary,
        len(table.events),
        rows,
        part.number,
        part.count,
        final=season.ended_at is not None,
        hidden=table.withheld,
        has_openings=table.has_openings,
        tie_break=seasons.rules_of(season).tie_break.summary,
    )


async def race(table: SeasonTable, row: SeasonTotal) -> SeasonRace:
    """The player against the leader and their nearest neighbours in the table."""
    at = table.rows.index(row)
    others = sorted((i for i in range(len(table.rows)) if i != at), key=lambda i: (i != 0, abs(i - at)))

    def runners() -> list[Runner]:
        shown_rows = [row, *(table.rows[index] for index in sorted(others[:RIVALS]))]
        return [
            Runner(table.players[each.player].label, (*_opened(table, each), *table.totals(each)))
            for each in shown_rows
        ]

    player, *rivals = await off_loop(len(table.events) ** 2, runners)
    return SeasonRace(
        DEFAULT_LANGUAGE,
        table.league.name,
        seasons.label(table.season),
        seasons.rules_of(table.season).summary,
        row.rank,
        row.points,
        player,
        tuple(rivals),
        _cells(table, row),
        row.opening or (NO_OPENING if table.has_openings else None),
    )


def event(report: ScoredEvent, zone: ZoneInfo, page: int = 1) -> EventResult:
    held = report.held
    part = page_of(held.lines, page, PAGE_SIZE)
    rows = tuple(
        Finisher(
            report.players[line.player_id].label, line.finish, line.points or 0, report.failures.get(line.player_id)
        )
        for line in part.rows
    )
    return EventResult(
        DEFAULT_LANGUAGE,
        report.league.name,
        results.title(held.event),
        moment_at(held.event.played_at, zone).date(),
        held.terms,
        report.field_size,
        report.prize_pool,
        rows,
        held.event.voided,
        part.number,
        part.count,
    )


def _opened(table: SeasonTable, row: SeasonTotal) -> list[float]:
    return [(row.opening or NO_OPENING).points] if table.has_openings else []


def _cells(table: SeasonTable, row: SeasonTotal) -> tuple[Cell, ...]:
    opening = tuple(Cell(OPENING, 0 if row.opening else None, points) for points in _opened(table, row))
    return opening + tuple(
        Cell(held.number, result.place, result.points, index in row.dropped, result.failed)
        if result
        else Cell(held.number, None, dropped=index in row.dropped)
        for index, (held, result) in enumerate(zip(table.events, row.results, strict=True))
    )


def _movement(table: SeasonTable, row: SeasonTotal) -> Movement:
    if len(table.events) + table.has_openings < 2 or row.rank is None or table.season.ended_at is not None:
        return None
    return NEW if row.previous_rank is None else row.previous_rank - row.rank
