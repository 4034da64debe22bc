"""One page of a season's statistics."""

from dataclasses import dataclass

from bot.drawing import Box, Column, Entry, Heading, Stat, entry_line, ranked_table, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.leagues.stats import Figures, Measure
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.league.points import shown

LABELS = {
    Measure.EVENTS: _p("statistic", "Events"),
    Measure.WINS: _p("statistic", "Wins"),
    Measure.KNOCKOUTS: _p("statistic", "Knockouts"),
    Measure.SPENT: _p("statistic", "Buy-ins"),
    Measure.WINNINGS: _p("statistic", "Winnings"),
    Measure.PROFIT: _p("statistic", "Profit"),
}
_HEADS = LABELS | {Measure.KNOCKOUTS: _p("short for knockouts", "KO"), Measure.WINNINGS: _p("column", "Won")}
_MONEY = (Measure.SPENT, Measure.WINNINGS, Measure.PROFIT)
_RIGHT = 954


@dataclass(frozen=True, slots=True)
class StatsRow:
    rank: int
    name: str
    figures: Figures
    highlight: bool = False


@dataclass(frozen=True, slots=True)
class LeagueStats:
    language: str
    league: str
    season: Text | str
    measures: tuple[Measure, ...]
    order: Measure
    rows: tuple[StatsRow, ...]
    total: Figures
    players: int
    average_field: float
    notes: tuple[Text, ...] = ()
    page: int = 1
    pages: int = 1

    def draw(self) -> bytes:
        slots, right = {}, _RIGHT
        for measure in reversed(self._columns):
            slots[measure] = Box(right - (128 if measure in _MONEY or len(self._columns) < 4 else 84), 0, right, 0)
            right = int(slots[measure].left)
        canvas, middles = ranked_table(
            self.language,
            self.heading,
            [self._entry(row) for row in self.rows],
            [Column(_HEADS[measure], slot.right, "right", slot.width - 8) for measure, slot in slots.items()],
            names_end=right - 4,
            empty=_("No events yet this season."),
            footer=_("Sorted by: {measure}", measure=LABELS[self.order]),
            notes=self.notes,
            tiles=self.tiles,
        )
        for row, y in zip(self.rows, middles, strict=True):
            for measure, slot in slots.items():
                value = row.figures.of(measure)
                colour = theme.signed(value) if measure is Measure.PROFIT else theme.TEXT if value else theme.MUTED
                weight = Weight.HEAVY if measure is self.order else Weight.NORMAL
                figure = figure_of(row.figures, measure, is_narrow=True)
                size = min(32, 32 * (slot.width - 18) / canvas.measure(figure, 32, weight))
                canvas.text(slot.right, y, figure, size, colour, weight=weight, align="right")
        return canvas.png()

    def alt_text(self) -> str:
        rows = (raw("{name}: {figures}", name=row.name, figures=self._all_figures(row)) for row in self.rows)
        return describe(self.language, self.heading.sentence, *(tile.line for tile in self.tiles), *self.notes, *rows)

    def as_text(self) -> str:
        tiles = join(" · ", [tile.line for tile in self.tiles])
        heads = join(" / ", [LABELS[measure] for measure in self.measures])
        rows = (
            entry_line(self._entry(row), join(" / ", [figure_of(row.figures, measure) for measure in self.measures]))
            for row in self.rows
        )
        return stand_in(self.language, self.heading.markdown, tiles, *self.notes, heads, *rows)

    @property
    def _columns(self) -> tuple[Measure, ...]:
        """With money there is no room for all, so events and wins go under the name."""
        return self.measures[2:] if len(self.measures) > 4 else self.measures

    def _entry(self, row: StatsRow) -> Entry:
        own = row.figures
        note = [_n("{n} event", "{n} events", own.events), _n("{n} win", "{n} wins", own.wins) if own.wins else None]
        return Entry(
            row.rank, row.name, None, row.highlight, None if self._columns == self.measures else join(" · ", note)
        )

    def _all_figures(self, row: StatsRow) -> Text:
        return join(", ", [join(" ", [LABELS[each], figure_of(row.figures, each)]) for each in self.measures])

    @property
    def tiles(self) -> list[Stat]:
        sums = [Stat(LABELS[each], figure_of(self.total, each)) for each in self.measures[2:]]
        players = [Stat(_p("statistic", "Players"), shown(self.players))]
        return sums if len(sums) == 4 else [*players, *sums]

    @property
    def heading(self) -> Heading:
        detail = [
            self.season,
            _n("{n} event", "{n} events", self.total.events),
            _("average field {size:g}", size=round(self.average_field, 1)) if self.total.events else None,
            _("page {page} of {pages}", page=self.page, pages=self.pages) if self.pages > 1 else None,
        ]
        return Heading(_("League statistics"), self.league, join(" · ", detail), theme.GOOD)


def figure_of(figures: Figures, measure: Measure, *, is_narrow: bool = False) -> Text:
    value = figures.of(measure)
    if is_narrow and abs(value) >= 1000:
        value = round(value)
    if measure is Measure.KNOCKOUTS:
        return raw("{value:,.10g}", value=value)
    return shown(value, "+" if measure is Measure.PROFIT and value else "")
