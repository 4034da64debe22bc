"""One result in a small box, and the scale of a chart of points."""

from dataclasses import dataclass
from datetime import date

from bot.drawing import Box, Canvas, Plot, theme
from bot.i18n import Text, _, _p, raw
from bot.scoring.league.event import FINAL
from bot.scoring.league.points import shown

FAILED = _("× The formula has no points for that result")


@dataclass(frozen=True, slots=True)
class Cell:
    day: date | None
    """None for an opening total."""
    place: int | None
    """None for an event that the player missed. An opening total has 0."""
    points: float = 0
    dropped: bool = False
    failed: bool = False
    name: str | None = None
    is_final: bool = False

    @property
    def label(self) -> Text:
        """Never the event's number, since after a void "Week 14" is #15."""
        return raw("{name}", name=self.name) if self.name else self.short_label

    @property
    def short_label(self) -> Text:
        return FINAL if self.is_final else self.when

    @property
    def when(self) -> Text:
        return raw("{day:MMMd}", day=self.day) if self.day else _p("opening total", "Start")

    @property
    def figure(self) -> Text:
        return raw("–") if self.place is None else raw("×") if self.failed else shown(self.points)

    @property
    def markdown(self) -> Text:
        return raw("~~{figure}~~", figure=self.figure) if self.dropped else self.figure


def draw_cell(canvas: Canvas, box: Box, cell: Cell, size: float = theme.SMALL) -> None:
    """A dropped result is struck through, and a podium place has a medal's edge."""
    counts = cell.place is not None and not cell.dropped
    canvas.panel(box, theme.GRID if counts else theme.fade(theme.BACKGROUND, 0.55), 7)
    if counts and (medal := theme.PODIUM.get(cell.place or 0)):
        canvas.panel(box._replace(top=box.bottom - 5), medal, 2)
    colour = theme.BAD if cell.failed else theme.TEXT if counts else theme.MUTED
    x, y = box.centre_x, box.centre_y - 1
    figure = cell.figure
    if canvas.measure(figure, size) * 0.8 > box.width - 8:
        figure = short(cell.points)
    if cell.dropped:
        reach = min(box.width / 2 - 7, 48)
        stroke = [(x - reach, box.bottom - 9), (x + reach, box.top + 9)]
        canvas.line(stroke, theme.BAD if cell.place else theme.FAINT, 2.5)
    canvas.text(x, y, figure, size, colour, align="centre", max_width=box.width - 8)


def short(points: float) -> Text:
    """For where two decimals do not fit."""
    if abs(points) >= 1e6:
        return raw("{points:.3g}M", points=points / 1e6)
    if abs(points) >= 1e4:
        return raw("{points:.0f}k", points=points / 1e3)
    return raw("{points:.4g}", points=points)


def points_plot(canvas: Canvas, box: Box, x_range: tuple[float, float], values: list[float]) -> Plot:
    """A plot whose scale takes in zero, with room for labels at the ends of its bars."""
    low, high = min([0, *values]), max([0, *values])
    air = (high - low) * 0.12 or 1
    plot = Plot(canvas, box, x_range, (low - air if low else 0, high + air))
    plot.y_axis(short)
    return plot
