"""A table with a strip of results in each row, and the chances of the title."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.drawing import Box, Canvas, Column, Divider, Entry, Heading, entry_line, meter, ranked_table, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import MARGIN, WIDTH, Weight
from bot.i18n import Text, _, _p, join, raw

RIGHT = WIDTH - MARGIN - 18
FIGURE_WIDTH = 92
STRIP_WIDTH = 424
WIDEST_CHIP = 84
METER_WIDTH = 280


class Chip(NamedTuple):
    text: Text | None
    colour: str = theme.GRID


class Line(NamedTuple):
    entry: Entry
    figure: Text | None = None
    chips: tuple[Chip | None, ...] = ()
    share: float | None = None
    """The length of a bar."""


@dataclass(frozen=True, slots=True)
class TablePicture:
    language: str
    heading: Heading
    lines: tuple[Line, ...]
    figure_label: Text | None = None
    chip_labels: tuple[Text, ...] = ()
    divider: Divider | None = None
    footer: Text | None = None
    notes: tuple[Text, ...] = ()
    names_label: Text | None = None

    def draw(self) -> bytes:
        count, end = len(self.chip_labels), RIGHT - FIGURE_WIDTH
        step = min(WIDEST_CHIP, STRIP_WIDTH / max(1, count))
        start = end - (METER_WIDTH + 20 if any(line.share is not None for line in self.lines) else count * step)
        middles = [start + (index + 0.5) * step for index in range(count)]
        columns = [Column(label, x, max_width=step - 4) for label, x in zip(self.chip_labels, middles, strict=True)]
        if self.figure_label:
            columns.append(Column(self.figure_label, RIGHT, "right", FIGURE_WIDTH))
        canvas, heights = ranked_table(
            self.language,
            self.heading,
            [line.entry for line in self.lines],
            columns,
            names_end=start - 10,
            empty=self._empty,
            footer=self.footer,
            notes=self.notes,
            divider=self.divider,
            names_label=self.names_label,
        )
        for line, y in zip(self.lines, heights, strict=True):
            for chip, x in zip(line.chips, middles, strict=True):
                _draw_chip(canvas, Box(x - step / 2 + 3, y - 26, x + step / 2 - 3, y + 26), chip)
            if line.share is not None:
                meter(canvas, Box(start, y - 10, start + METER_WIDTH, y + 10), line.share, self.heading.colour)
            if line.figure:
                canvas.text(RIGHT, y, line.figure, 42, weight=Weight.HEAVY, align="right", max_width=FIGURE_WIDTH - 6)
        return canvas.png()

    def alt_text(self) -> str:
        rows = [
            join(", ", [raw("{rank}. {name}", rank=line.entry.rank or at, name=line.entry.name), *self._figures(line)])
            for at, line in enumerate(self.lines, 1)
        ]
        return describe(self.language, self.heading.sentence, *(rows or [self._empty]), self.footer)

    def as_text(self) -> str:
        rows = [entry_line(line.entry, *self._figures(line), line.entry.note) for line in self.lines]
        if self.divider:
            rows.insert(self.divider.after, raw("— {label} —", label=self.divider.label))
        return stand_in(self.language, self.heading.markdown, *(rows or [self._empty]), self.footer)

    @property
    def _empty(self) -> Text:
        return _("Nobody has entered yet.")

    def _figures(self, line: Line) -> list[Text | None]:
        points = line.figure and _p("bracket", "{points} pts", points=line.figure)
        return [points if line.share is None else line.figure, line.entry.badge[0] if line.entry.badge else None]


def _draw_chip(canvas: Canvas, box: Box, chip: Chip | None) -> None:
    if chip is None:
        canvas.line([(box.centre_x - 12, box.top + 14), (box.centre_x + 12, box.bottom - 14)], theme.FAINT, 3)
    elif chip.text is None:
        canvas.panel(box, theme.fade(theme.BACKGROUND, 0.5), 8)
    else:
        canvas.panel(box, theme.mix(theme.PANEL, chip.colour, 0.24), 8)
        x, y, width = box.centre_x, box.centre_y, box.width - 8
        canvas.text(x, y, chip.text, 32, chip.colour, weight=Weight.HEAVY, align="centre", max_width=width)
