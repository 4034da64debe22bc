"""The wheel itself. Sectors that repeat share a number and a colour."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.drawing import Canvas, Point, theme
from bot.drawing.theme import Weight
from bot.scoring.wheel import Wheel

_HUB = 0.2
_LABEL_RINGS = (0.7, 0.84)
_LIGHTS = 24


@dataclass(frozen=True, slots=True)
class Slice:
    number: int
    name: str
    chance: float

    @property
    def colour(self) -> str:
        lap, place = divmod(self.number - 1, len(theme.SERIES))
        return theme.mix(theme.SERIES[place], theme.TEXT, 0.45 * (lap % 2))


def slices(wheel: Wheel, stage: str) -> tuple[Slice, ...]:
    kinds = [replace(sector, weight=0) for sector in wheel.stages[stage]]
    distinct = list(dict.fromkeys(kinds))
    return tuple(
        Slice(distinct.index(kind) + 1, kind.name, chance)
        for kind, chance in zip(kinds, wheel.chances(stage), strict=True)
    )


def draw_dial(canvas: Canvas, centre: Point, radius: float, parts: Sequence[Slice], winner: int | None = None) -> None:
    """With a `winner`, the wheel is turned to put it under the pointer, and shows names in place of numbers."""
    canvas.circle(centre, radius + 18, theme.GRID)
    for light in range(_LIGHTS):
        canvas.circle(_at(centre, radius + 10, (light + 0.5) / _LIGHTS), 3.5, theme.GOLD)
    start = 0 if winner is None else -sum(part.chance for part in parts[:winner]) - parts[winner].chance / 2
    spans = []
    for index, part in enumerate(parts):
        lit = winner in (None, index)
        colour = part.colour if lit else theme.mix(theme.PANEL, part.colour, 0.3)
        canvas.wedge(centre, radius, start, start + part.chance, colour)
        spans.append((part, start, theme.BACKGROUND if lit else theme.TEXT))
        start += part.chance
    for part, start, ink in spans:
        if 0.004 < part.chance < 1:
            canvas.line([centre, _at(centre, radius, start)], theme.BACKGROUND, 3)
        label = str(part.number) if winner is None else part.name
        _label(canvas, centre, radius, (start, start + part.chance), label, ink)
    canvas.circle(centre, radius * _HUB, theme.BACKGROUND)
    canvas.circle(centre, radius * _HUB * 0.45, theme.GOLD)
    x, y = centre[0], centre[1] - radius
    canvas.polygon([(x - 26, y - 34), (x + 26, y - 34), (x, y + 26)], theme.BACKGROUND)
    canvas.polygon([(x - 19, y - 30), (x + 19, y - 30), (x, y + 15)], theme.TEXT)


def _label(canvas: Canvas, centre: Point, radius: float, span: tuple[float, float], label: str, ink: str) -> None:
    """Level text at the middle of a slice, on one line or two, if it fits."""
    middle = sum(span) / 2

    def inside(px: float, py: float) -> bool:
        turn = math.atan2(px - centre[0], centre[1] - py) / math.tau
        within = (turn - span[0]) % 1 <= span[1] - span[0]
        return within and radius * _HUB < math.dist((px, py), centre) < radius - 4

    words = label.split(" ")
    halves = [" ".join(words[: (len(words) + 1) // 2]), " ".join(words[(len(words) + 1) // 2 :])]
    layouts = ((radius / 6, [label]), (theme.SMALL, [label]), (theme.SMALL, [*filter(None, halves)]))
    for ring, (size, rows) in itertools.product(_LABEL_RINGS, layouts):
        x, y = _at(centre, radius * ring, middle)
        half_width = max(canvas.measure(row, size, Weight.HEAVY) for row in rows) / 2
        half_height = size * (len(rows) - 0.3) / 2
        if all(inside(x + dx * half_width, y + dy * half_height) for dx in (-1, 1) for dy in (-1, 1)):
            for index, row in enumerate(rows):
                row_y = y + (index - (len(rows) - 1) / 2) * size * 1.1
                canvas.text(x, row_y, row, size, ink, weight=Weight.HEAVY, align="centre")
            return


def _at(centre: Point, distance: float, turn: float) -> Point:
    return centre[0] + distance * math.sin(turn * math.tau), centre[1] - distance * math.cos(turn * math.tau)
