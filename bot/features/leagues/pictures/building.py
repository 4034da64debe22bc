"""Tables and events as pictures. Their language is set where they are sent."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.core.context import off_loop
from bot.core.pages import page_of
from bot.drawing import NEW, Divider, Movement
from bot.features.leagues import results, seasons
from bot.features.leagues.pictures.cells import Cell
from bot.features.leagues.pictures.event_result import EventResult, Finisher
from bot.features.leagues.pictures.race import Runner, SeasonRace
from bot.features.leagues.pictures.stats import LeagueStats, StatsRow
from bot.features.leagues.pictures.table import RECENT_EVENTS, LeagueTable, TableRow
from bot.features.leagues.results import ScoredEvent
from bot.features.leagues.stats import Measure, SeasonStats
from bot.features.leagues.tables import SeasonTable
from bot.i18n import DEFAULT_LANGUAGE, Text, _
from bot.scoring.league.standings import NO_OPENING, Counting, SeasonTotal
from bot.text.moments import moment_at

PAGE_SIZE = 25
RIVALS = 3


def standings(table: SeasonTable, page: int = 1, highlight: int | None = None, size: int = PAGE_SIZE) -> LeagueTable:
    part = page_of(table.rows, page, size)
    rows = tuple(
        TableRow(
            row.rank,
            table.players[row.player].label,
            row.points,
            row.events,
            row.wins,
            row.bonus,
            cells(table, row, RECENT_EVENTS),
            _movement(table, row),
            row.player == highlight,
        )
        for row in part.rows
    )
    season, qualified = table.season, table.qualified
    above = len(qualified) - (part.number - 1) * size
    line = _("▲ The top {count:,} qualify for the final", count=season.qualifiers)
    divider = Divider(above, line) if 0 < above <= len(rows) else None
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
        about_final=_about_final(table, has_line=divider is not None),
        divider=divider,
    )


def _about_final(table: SeasonTable, *, has_line: bool) -> Text | None:
    if table.is_decided:
        return _("First place was won in the final, and the others go by points")
    if table.finals:
        return (
            None if table.rules.counting is Counting.ALL else _("The final always counts, on top of the other results")
        )
    if table.season.ended_at is not None:
        return None
    return (replace(table.rules, qualifiers=0) if has_line else table.rules).final_summary


def statistics(
    stats: SeasonStats, order: Measure, page: int = 1, highlight: int | None = None, size: int = PAGE_SIZE
) -> LeagueStats:
    """With a `highlight`, the page is that player's."""
    table, ranked = stats.table, stats.ranked(order)
    page = next((at // size + 1 for at, (_rank, player, _own) in enumerate(ranked) if player == highlight), page)
    part = page_of(ranked, page, size)
    unpaid = stats.unpaid if stats.total.winnings else 0
    notes = [
        _("Events with buy-ins and no recorded winnings: {count:,}", count=unpaid) if unpaid else None,
        _("Opening totals add to events and wins only") if table.has_openings else None,
    ]
    return LeagueStats(
        DEFAULT_LANGUAGE,
        table.league.name,
        seasons.label(table.season),
        tuple(stats.measures),
        order,
        tuple(StatsRow(rank, table.players[who].label, own, who == highlight) for rank, who, own in part.rows),
        stats.total,
        len(ranked),
        stats.average_field,
        tuple(filter(None, notes)),
        part.number,
        part.count,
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
        cells(table, row),
        row.opening or (NO_OPENING if table.has_openings else None),
    )


def event(report: ScoredEvent, zone: ZoneInfo, page: int = 1, size: int = PAGE_SIZE) -> EventResult:
    held = report.held
    part = page_of(held.lines, page, size)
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


def cells(table: SeasonTable, row: SeasonTotal, last: int = 0) -> tuple[Cell, ...]:
    """All of them, or the `last` few."""

    def cell(index: int) -> Cell:
        held, result = table.events[index], row.results[index]
        day, dropped = moment_at(held.played_at, table.zone).date(), index in row.dropped
        place, points, failed = (result.place, result.points, result.failed) if result else (None, 0, False)
        return Cell(day, place, points, dropped, failed, held.name, held.is_final)

    opening = [Cell(None, 0 if row.opening else None, points) for points in _opened(table, row)]
    return (*opening, *map(cell, range(len(table.events))[-last:]))[-last:]


def _movement(table: SeasonTable, row: SeasonTotal) -> Movement:
    if len(table.events) + table.has_openings < 2 or row.rank is None or table.season.ended_at is not None:
        return None
    return NEW if row.previous_rank is None else row.previous_rank - row.rank
