"""A player's season: their figures, the race against their rivals, and each result."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, Key, Stat, card, legend, stat_tiles, theme
from bot.drawing.canvas import SMALLEST_SHARE
from bot.drawing.picture import describe, stand_in
from bot.features.leagues.pictures.cells import Cell, draw_cell, points_plot
from bot.i18n import Text, _, join, raw
from bot.scoring.league.points import shown
from bot.scoring.league.standings import NO_OPENING, Opening

LISTED_EVENTS = 15

_TILES_HEIGHT = 116
_CHART_HEIGHT = 460
_COLUMNS = 5
_ROW_HEIGHT = 140


@dataclass(frozen=True, slots=True)
class Runner:
    name: str
    totals: tuple[float, ...]
    """After each event."""


@dataclass(frozen=True, slots=True)
class SeasonRace:
    language: str
    league: str
    season: Text | str
    rules: Text
    rank: int | None
    points: float
    player: Runner
    rivals: tuple[Runner, ...]
    results: tuple[Cell, ...]
    """One for each event of the season, after that of the opening total if the season has any."""
    opening: Opening | None = None

    def draw(self) -> bytes:
        listed = self.results[-LISTED_EVENTS:]
        chart_bottom = _TILES_HEIGHT + 12 + _CHART_HEIGHT
        rows = -(-len(listed) // _COLUMNS)
        canvas, box = card(self.language, self.heading, chart_bottom + rows * _ROW_HEIGHT, self.rules)
        stat_tiles(canvas, box._replace(bottom=box.top + _TILES_HEIGHT), self.stats)
        self._chart(canvas, box._replace(top=box.top + _TILES_HEIGHT + 12, bottom=box.top + chart_bottom))
        for index, cell in enumerate(listed):
            top = box.top + chart_bottom + index // _COLUMNS * _ROW_HEIGHT
            slot = box._replace(top=top + 48, bottom=top + 104).columns(_COLUMNS, 8)[index % _COLUMNS]
            fits = canvas.measure(cell.label, theme.SMALL) * SMALLEST_SHARE <= slot.width
            x, label = slot.centre_x, cell.label if fits else cell.short_label
            canvas.text(x, top + 29, label, theme.SMALL, align="centre", max_width=slot.width)
            if cell.place:
                place = _("place {place}", place=cell.place)
                canvas.text(x, top + 122, place, theme.SMALL, theme.MUTED, align="centre", max_width=slot.width)
            canvas.panel(slot, radius=7)
            draw_cell(canvas, slot, cell, 32)
        return canvas.png()

    def alt_text(self) -> str:
        return describe(self.language, self.heading.sentence, *(stat.line for stat in self.stats))

    def as_text(self) -> str:
        results = (
            raw("{event}: {points}", event=cell.label, points=cell.markdown) for cell in self.results[-LISTED_EVENTS:]
        )
        stats = join(" · ", [stat.line for stat in self.stats])
        return stand_in(self.language, self.heading.markdown, stats, join(" · ", results))

    def _chart(self, canvas: Canvas, panel: Box) -> None:
        canvas.panel(panel)
        runners = self._runners
        keys = [Key(runner.name, colour, "line" if runner is self.player else "dashed") for runner, colour in runners]
        legend(canvas, panel.left + 24, panel.top + 36, keys)
        self.draw_lines(canvas, panel.inset(0, 52, 0, 0))

    @property
    def _runners(self) -> list[tuple[Runner, str]]:
        return list(zip((self.player, *self.rivals), theme.SERIES, strict=False))

    def draw_lines(self, canvas: Canvas, box: Box) -> None:
        runners = self._runners
        totals = [total for runner, _colour in runners for total in runner.totals]
        plot = points_plot(canvas, box.inset(96, 20, 34, 56), (0, len(self.results)), totals)
        plot.x_labels([(index, cell.short_label) for index, cell in enumerate(self.results, 1)])
        for runner, colour in reversed(runners):
            points = list(enumerate((0, *runner.totals)))
            is_player = runner is self.player
            plot.line(points, colour, 7 if is_player else 4, dashed=not is_player)
            plot.dot(points[-1], colour, 9 if is_player else 6)

    @property
    def heading(self) -> Heading:
        return Heading(_("The season's race"), self.player.name, join(" · ", [self.league, self.season]), theme.GOOD)

    @property
    def stats(self) -> list[Stat]:
        places, before = [cell.place for cell in self.results if cell.place], self.opening or NO_OPENING
        # How many events the opening totals stand for is not known.
        held = "" if self.opening else f"/{len(self.results)}"
        return [
            Stat(_("Place"), str(self.rank or "–"), theme.PODIUM.get(self.rank or 0, theme.TEXT)),
            Stat(_("Points"), shown(self.points)),
            Stat(_("Events"), f"{len(places) + before.events}{held}"),
            Stat(_("Wins"), str(places.count(1) + before.wins)),
        ]
