"""A league's season: every player by every event, the race, the statistics, the formula, and each event."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends

from bot.core.pages import page_of
from bot.core.records import League
from bot.drawing import Heading, Stat, theme
from bot.features.leagues import LeagueSeason, directory, formulas, results, seasons, stats, tables
from bot.features.leagues.pictures import building
from bot.features.leagues.pictures.stats import LABELS, figure_of
from bot.features.leagues.stats import Measure
from bot.i18n import Text, _, _p, raw
from bot.scoring.formula import parse
from bot.scoring.formula.presets import preset_of
from bot.scoring.league.points import shown
from bot.web.pages.page import ROWS, Id, Link, Number, Page, PageNumber, Route, Rows, by_number
from bot.web.pages.preview import placed
from bot.web.visits import Visiting, not_found

EVENTS_ACROSS = 40
VARIABLES = {
    "p": _p("variable", "Players"),
    "n": _p("variable", "Entries, with re-entries"),
    "b": _p("variable", "Buy-in"),
    "z": _p("variable", "Prize pool"),
    "m": _p("variable", "Paid places"),
    "t": _p("variable", "Format: 1 standard, 2 split, 3 shootout, 4 mystery bounty"),
    "f": _p("variable", "Finishing place"),
    "c": _p("variable", "Spent: buy-in, re-entries, rebuys and add-ons"),
    "k": _p("variable", "Knockouts"),
    "r": _p("variable", "Rebuys"),
    "a": _p("variable", "Add-ons"),
    "x": _p("variable", "Bullets: 1, plus re-entries and rebuys"),
    "w": _p("variable", "Winnings"),
    "d": _p("variable", "Rounds from the final of a shootout"),
}


@dataclass(frozen=True, slots=True)
class Chosen:
    league: League
    season: LeagueSeason
    labels: dict[int, Text]
    """Of all its seasons, by number."""

    @property
    def values(self) -> dict[str, object]:
        return {"league": self.league, "season": self.season.number, "seasons": self.labels}

    @property
    def tabs(self) -> list[Link]:
        labels = {
            "": _p("page", "Table"),
            "/race": _p("page", "Race"),
            "/statistics": _("Statistics"),
            "/formula": _p("page", "Formula"),
        }
        query = {"season": self.season.number} if self.season.ended_at is not None else {}
        return [Link(label, f"/leagues/{self.league.id}{suffix}", query) for suffix, label in labels.items()]

    def heading(self, kind: Text) -> Heading:
        return Heading(kind, self.league.name, seasons.label(self.season), theme.GOOD)


async def _choose(visit: Visiting, league_id: Id, season: Number = None) -> Chosen:
    league = await directory.get(visit.core, visit.guild.id, league_id)
    every = await seasons.of_league(visit.core, league)
    return Chosen(league, by_number(every, season), {each.number: seasons.label(each) for each in every})


Choice = Annotated[Chosen, Depends(_choose)]


async def grid(
    visit: Visiting, chosen: Choice, page: PageNumber = 1, rows: Rows = ROWS, events: PageNumber = 1
) -> Page:
    """`events` pages through the columns, from the latest back."""
    table = await tables.get(visit.core, chosen.league, chosen.season)
    picture = replace(building.standings(table, page, size=rows), language=visit.say.language)
    numbers = [*[None] * table.has_openings, *(event.number for event in table.events)]
    across = page_of(range(len(numbers))[::-1], events, EVENTS_ACROSS)
    columns = across.rows[::-1]
    lines = []
    for total, row in zip(page_of(table.rows, page, rows).rows, picture.rows, strict=True):
        cells = building.cells(table, total)
        lines.append((total.player, row, [cells[index] for index in columns]))
    values = {**chosen.values, "lines": lines, "numbers": [numbers[index] for index in columns], "across": across}
    values["has_dropped"] = any(total.dropped for total in table.rows)
    leaders = [placed(row.rank, row.name, shown(row.points)) for row in picture.rows]
    return Page("league.html", picture.heading, values, leaders, chosen.tabs, picture)


async def race(visit: Visiting, chosen: Choice, player: Number = None) -> Page:
    """The leader's, unless a player is named."""
    table = await tables.get(visit.core, chosen.league, chosen.season)
    row = table.row_of(player) if player else next(iter(table.rows), None)
    if player and row is None:
        raise not_found()
    has_race = row is not None and bool(table.events or table.has_openings)
    picture = replace(await building.race(table, row), language=visit.say.language) if row and has_race else None
    values = {**chosen.values, "table": table, "runners": table.rows[:ROWS], "focus": row and row.player}
    highlights = (
        [placed(picture.rank, picture.player.name, shown(picture.points)), *picture.stats[2:]] if picture else []
    )
    return Page("race.html", chosen.heading(_("The season's race")), values, highlights, chosen.tabs, picture)


async def statistics(
    visit: Visiting, chosen: Choice, sort: Measure | None = None, page: PageNumber = 1, rows: Rows = ROWS
) -> Page:
    figures = await stats.of_season(visit.core, chosen.league, chosen.season)
    order = sort if sort and sort in figures.measures else Measure.WINS
    picture = replace(building.statistics(figures, order, page, size=rows), language=visit.say.language)
    ids = [player for _rank, player, _own in page_of(figures.ranked(order), page, rows).rows]
    values = {
        **chosen.values,
        "lines": list(zip(ids, picture.rows, strict=True)),
        "labels": LABELS,
        "figure": figure_of,
    }
    return Page("statistics.html", picture.heading, values, picture.tiles, chosen.tabs, picture)


async def formula(visit: Visiting, chosen: Choice) -> Page:
    periods, exceptions = await formulas.in_use(visit.core, chosen.league, chosen.season)
    rules, present = seasons.rules_of(chosen.season), chosen.season.formula
    texts = {period.formula for period in periods} | {event.formula for event in exceptions}
    used = {name for text in texts for name in parse(text).variables}
    values = {
        **chosen.values,
        "periods": periods[::-1],
        "preset": preset_of(present),
        "exceptions": [(event, results.title(event)) for event in exceptions],
        "variables": {name: meaning for name, meaning in VARIABLES.items() if name in used},
        "counting": [rules.summary, rules.ties.summary, rules.tie_break.summary, rules.final_summary],
    }
    highlights = [Stat(raw("{formula}", formula=present), ""), Stat(rules.summary, "")]
    return Page("formula.html", chosen.heading(_p("page", "Formula")), values, highlights, chosen.tabs)


async def event(visit: Visiting, league_id: Id, number: Id, page: PageNumber = 1, rows: Rows = ROWS) -> Page:
    league = await directory.get(visit.core, visit.guild.id, league_id)
    report = await results.report(visit.core, league, number)
    if report.held.event.voided:
        raise not_found()
    picture = replace(building.event(report, visit.guild.zone, page, rows), language=visit.say.language)
    finishers = [report.players[line.player_id] for line in page_of(report.held.lines, page, rows).rows]
    leaders = [placed(row.finish.place, row.name, picture.figure(row)) for row in picture.rows]
    values = {"lines": list(zip(finishers, picture.rows, strict=True))}
    return Page("event.html", picture.heading, values, leaders, Chosen(league, report.season, {}).tabs, picture)


PAGES = (
    Route("/leagues/{league_id}", grid, has_table=True),
    Route("/leagues/{league_id}/race", race, has_table=True),
    Route("/leagues/{league_id}/statistics", statistics, has_table=True),
    Route("/leagues/{league_id}/formula", formula),
    Route("/leagues/{league_id}/events/{number}", event, has_table=True),
)
