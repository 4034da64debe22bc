from dataclasses import replace
from datetime import date

import pytest

from bot.drawing import lettering, theme
from bot.features.leagues.pictures.cells import Cell
from bot.features.leagues.pictures.event_result import EventResult, Finisher
from bot.features.leagues.pictures.formula_chart import FormulaChart
from bot.features.leagues.pictures.race import Runner, SeasonRace
from bot.features.leagues.pictures.stats import LeagueStats, StatsRow
from bot.features.leagues.pictures.table import LeagueTable, TableRow
from bot.features.leagues.stats import Figures, Measure
from bot.i18n import LANGUAGES, _
from bot.scoring.league.event import Finish, Terms
from bot.scoring.league.standings import Counting, Rules
from tests.drawing.samples import AWKWARD, PLAIN
from tests.support.pixels import pixels

RULES = Rules(Counting.DROP, 2, min_events=3).summary
CELLS = (
    Cell(date(2026, 9, 4), 1, 12345.678, name="Week 14"),
    Cell(date(2026, 9, 21), None, dropped=True),
    Cell(date(2026, 11, 28), 9, -2.5, dropped=True, name="Большой осенний турнир памяти старого клуба"),
    Cell(date(2026, 12, 30), 2, 120, is_final=True),
)


def pictures(language, names):
    names = names[:10]
    rows = tuple(TableRow(rank, name, 12465.678, 3, 1, -5, CELLS, 2) for rank, name in enumerate(names, 1))
    finishers = tuple(Finisher(name, Finish(place, 2, 1, winnings=50), 7.5) for place, name in enumerate(names, 1))
    player, *rivals = (Runner(name, (10, 10, 7.5, 30 + index)) for index, name in enumerate(names[:4]))
    own = Figures(14, 3, 12.5, 12345.5, 123456)
    listed = tuple(StatsRow(rank, name, own, rank == 2) for rank, name in enumerate(names, 1))
    return {
        "stats": LeagueStats(language, names[0], "Autumn", tuple(Measure), Measure.PROFIT, listed, own, 10, 9.5),
        "table": LeagueTable(language, names[0], "Autumn", RULES, 4, rows, 1, 2),
        "event": EventResult(
            language, names[0], names[1], date(2026, 10, 2), Terms(20, format=4, multiplier=2), 10, 400, finishers
        ),
        "chart": FormulaChart(language, names[0], (1500, 0, -3.333, None), 20, highlight=3),
        "race": SeasonRace(language, names[0], "Autumn", RULES, None, 30, player, tuple(rivals), CELLS),
    }


@pytest.mark.parametrize("kind", ["table", "event", "chart", "race", "stats"])
def test_awkward_names_stay_on_the_card(kind):
    assert (pixels(pictures("ru", AWKWARD)[kind])[180:, -28:] == theme.channels(theme.BACKGROUND)).all()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_or_figure_is_cut(language, monkeypatch):
    cut = []
    monkeypatch.setattr(lettering, "shorten", lambda text, *_limits: cut.append(text) or text)
    for picture in pictures(language, PLAIN).values():
        picture.draw()
    assert cut == []


def test_a_dropped_result_is_marked_in_the_image_and_in_its_stand_in():
    table = pictures("en", PLAIN)["table"]
    kept = tuple(replace(cell, dropped=False) for cell in CELLS)
    plain = replace(table, rows=tuple(replace(row, recent=kept) for row in table.rows))
    struck, unstruck = ((pixels(one)[:, 520:812] == theme.channels(theme.BAD)).all(axis=2) for one in (table, plain))
    assert struck.any()
    assert not unstruck.any()
    assert "12,345.68 / ~~–~~ / ~~−2.50~~ / 120" in table.as_text()


def test_a_failure_is_shown_with_its_reason():
    row = Finisher("Otter", Finish(4), 0, _("This divides by zero."))
    assert "no points · This divides by zero." in replace(pictures("en", PLAIN)["event"], rows=(row,)).as_text()


def test_a_large_field_lists_its_top_its_last_and_the_place_asked_about():
    chart = FormulaChart("en", "Linear", tuple(range(1000, 0, -1)), 0, highlight=400)
    assert chart.as_text().endswith("`18` 983 · `400` 601 · `1000` 1")
    assert pixels(chart).shape[0] < 1200
