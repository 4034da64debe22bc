"""Line and bar charts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.drawing import theme
from bot.drawing.canvas import Box, Canvas, Point
from bot.drawing.ticks import number_ticks
from bot.i18n import Text

Range = tuple[float, float]
Label = Callable[[float], Text | str]


def padded_range(values: Iterable[float], at_least: float = 1) -> Range:
    """A range round the values with a little air. `at_least` keeps small wobbles from looking dramatic."""
    ordered = sorted(values) or [0]
    middle, reach = (ordered[0] + ordered[-1]) / 2, max(ordered[-1] - ordered[0], at_least) * 0.58
    return middle - reach, middle + reach


@dataclass(frozen=True, slots=True)
class Plot:
    """Data mapped onto a box. Labels lie outside it: leave about 90 on the left and 50 below."""

    canvas: Canvas
    box: Box
    x_range: Range
    y_range: Range

    def x(self, value: float) -> float:
        return self.box.left + self.box.width * _share(value, self.x_range)

    def y(self, value: float) -> float:
        return self.box.bottom - self.box.height * _share(value, self.y_range)

    def at(self, point: Point) -> Point:
        return self.x(point[0]), self.y(point[1])

    def y_axis(self, label: str | Label = ".0f", most: int = 5, whole: bool = False) -> None:
        """Grid lines at round values. `label` is a number format, or a function of the value."""
        for value in self._ticks(self.y_range, most, whole):
            y = round(self.y(value))
            self.canvas.line([(self.box.left, y), (self.box.right, y)], theme.GRID if value else theme.FAINT, 2)
            text = self._label(label, value)
            self.canvas.text(self.box.left - 12, y, text, theme.SMALL, theme.MUTED, align="right")

    def x_axis(self, label: str | Label = ".0f", most: int = 7, whole: bool = False) -> None:
        values = self._ticks(self.x_range, most, whole)
        self.x_labels([(value, self._label(label, value)) for value in values])

    def x_labels(self, labels: Iterable[tuple[float, Text | str]]) -> None:
        """Labels under the box, from left to right, leaving out any that would touch the one before."""
        taken = 0.0
        for value, label in labels:
            half = self.canvas.measure(label, theme.SMALL) / 2
            x = min(self.x(value), self.box.right + 16 - half)
            if x - half >= taken:
                self.canvas.text(x, self.box.bottom + 26, label, theme.SMALL, theme.MUTED, align="centre")
                taken = x + half + 12

    def line(self, points: Iterable[Point], colour: str, width: float = 5, *, dashed: bool = False) -> None:
        self.canvas.line(self._along(points), colour, width, dashed=dashed)

    def band(self, upper: Sequence[Point], lower: Sequence[Point], colour: str) -> None:
        """Fill the gap between two lines."""
        self.canvas.polygon(self._along((*upper, *reversed(lower))), colour)

    def _along(self, points: Iterable[Point]) -> list[Point]:
        """`at` for many points, with the scales worked out once."""
        x_from, y_from = self.x_range[0], self.y_range[0]
        (left, bottom), (right, top) = self.at((x_from, y_from)), self.at((self.x_range[1], self.y_range[1]))
        across, up = (right - left) / (self.x_range[1] - x_from or 1), (top - bottom) / (self.y_range[1] - y_from or 1)
        return [(left + (x - x_from) * across, bottom + (y - y_from) * up) for x, y in points]

    def dot(self, point: Point, colour: str, radius: float = 8) -> None:
        self.canvas.circle(self.at(point), radius + 3, theme.PANEL)
        self.canvas.circle(self.at(point), radius, colour)

    def bar(self, x: float, value: float, colour: str, width: float = 0.72, label: Text | str | None = None) -> None:
        """A bar from zero, `width` wide in data units, with an optional label at its end."""
        top, bottom = sorted((self.y(0), self.y(value)))
        self.canvas.panel(Box(self.x(x - width / 2), top, self.x(x + width / 2), bottom), colour, 5)
        if label is not None:
            self.canvas.text(self.x(x), top - 18 if value >= 0 else bottom + 18, label, theme.SMALL, align="centre")

    def _label(self, label: str | Label, value: float) -> Text | str:
        return self.canvas.say.number(value, label) if isinstance(label, str) else label(value)

    def _ticks(self, span: Range, most: int, whole: bool) -> list[float]:
        low, high = sorted(span)
        return number_ticks(low, high, most, whole) if high > low else [low]


@dataclass(frozen=True, slots=True)
class Key:
    label: Text | str
    colour: str
    style: Literal["line", "dashed", "block"] = "line"


def legend(canvas: Canvas, x: float, y: float, keys: Sequence[Key], max_width: float = 880) -> None:
    """One row of keys, starting at x."""
    room = max_width - 76 * len(keys) + 28
    for index, key in enumerate(keys):
        if key.style == "block":
            canvas.panel(Box(x + 12, y - 12, x + 36, y + 12), key.colour, 5)
        else:
            canvas.line([(x, y), (x + 36, y)], key.colour, 5, dashed=key.style == "dashed")
        later = sum(canvas.measure(other.label, theme.SMALL) for other in keys[index + 1 :])
        allowed = max(room - later, room / (len(keys) - index))
        width = canvas.text(x + 48, y, key.label, theme.SMALL, theme.MUTED, max_width=allowed)
        x += width + 76
        room -= width


def sparkline(canvas: Canvas, box: Box, values: Sequence[float], colour: str, at_least: float = 1) -> None:
    if len(values) < 2:
        return
    plot = Plot(canvas, box, (0, len(values) - 1), padded_range(values, at_least))
    points = [plot.at(point) for point in enumerate(values)]
    canvas.polygon([*points, (box.right, box.bottom), (box.left, box.bottom)], theme.fade(colour, 0.14))
    canvas.line(points, colour, 3.5)
    canvas.circle(points[-1], 5.5, colour)


def meter(canvas: Canvas, box: Box, share: float, colour: str) -> None:
    """A progress bar."""
    canvas.panel(box, theme.GRID)
    if share > 0:
        canvas.panel(box._replace(right=box.left + max(box.height, box.width * min(share, 1))), colour)


def _share(value: float, span: Range) -> float:
    return (value - span[0]) / (span[1] - span[0]) if span[0] != span[1] else 0.5
