"""Prizes side by side: what each is worth, and how far it swings."""

import math
from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, card, meter, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.theme import Weight
from bot.i18n import Text, _
from bot.scoring.wheel import MAIN, Analysis, Figure
from bot.scoring.wheel.report import verdicts
from bot.scoring.wheel.wording import describe_sector, figure, volatility

MAX_ROWS = 8
_ROW = 132
_VERDICTS = 116


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    prize: Text
    value: Figure
    deviation: Figure
    volatility: Text


@dataclass(frozen=True, slots=True)
class ComparisonPicture(ToldByFacts):
    language: str
    heading: Heading
    rows: tuple[Row, ...]
    """The most valuable first."""
    verdicts: tuple[Text, ...]

    @classmethod
    def of(cls, analysis: Analysis, bet: float, language: str) -> "ComparisonPicture":
        rows = (
            Row(
                odds.sector.name,
                describe_sector(MAIN, odds.sector, bet),
                odds.worth.value.times(bet),
                odds.worth.deviation.times(bet),
                volatility(odds.worth),
            )
            for odds in analysis.sectors
        )
        ordered = sorted(dict.fromkeys(rows), key=lambda row: -row.value.high)
        heading = Heading(_("Prizes compared"), analysis.wheel.name, colour=theme.GOLD)
        return cls(language, heading, tuple(ordered), tuple(verdicts(analysis.sectors)))

    def draw(self) -> bytes:
        shown, left_out = self.rows[:MAX_ROWS], len(self.rows) - MAX_ROWS
        footer = _("and {count} more", count=left_out) if left_out > 0 else _("Swing is the standard deviation")
        canvas, box = card(self.language, self.heading, _VERDICTS + _ROW * len(shown), footer)
        canvas.panel(box._replace(bottom=box.top + _VERDICTS), theme.RAISED)
        for index, (verdict, colour) in enumerate(zip(self.verdicts, (theme.GOLD, theme.VIOLET), strict=True)):
            canvas.text(
                box.left + 24, box.top + 36 + 44 * index, verdict, 30, colour, weight=Weight.BOLD, max_width=888
            )
        ends = [end for row in shown for each in (row.value, row.deviation) for end in (each.low, each.high)]
        scale = max(filter(math.isfinite, ends)) or 1
        for index, row in enumerate(shown):
            top = box.top + _VERDICTS + 12 + _ROW * index
            _draw_row(canvas, Box(box.left, top, box.right, top + _ROW - 12), row, scale)
        return canvas.png()

    def facts(self) -> list[Text]:
        rows = (
            _(
                "{name}: worth {value}, swing {deviation}, volatility: {volatility}",
                name=row.name,
                value=figure(row.value),
                deviation=figure(row.deviation),
                volatility=row.volatility,
            )
            for row in self.rows
        )
        return [*self.verdicts, *rows]


def _draw_row(canvas: Canvas, box: Box, row: Row, scale: float) -> None:
    canvas.panel(box)
    canvas.text(box.left + 24, box.top + 32, row.name, 32, weight=Weight.BOLD, max_width=390)
    canvas.paragraph(Box(box.left + 24, box.top + 50, box.left + 420, box.bottom - 4), row.prize, 25, align="left")
    bars = ((_("Value"), row.value, theme.GOLD), (_("Swing"), row.deviation, theme.VIOLET))
    for index, (label, number, colour) in enumerate(bars):
        y = box.top + 36 + 48 * index
        canvas.text(box.left + 440, y, label, theme.SMALL, theme.MUTED, max_width=104)
        track = Box(box.left + 554, y - 9, box.right - 190, y + 9)
        meter(canvas, track, number.low / scale, colour)
        if number.bounded:
            # The paler stretch is where the figure may lie.
            canvas.panel(
                track._replace(right=track.left + track.width * min(1, number.high / scale)), theme.fade(colour, 0.3)
            )
        canvas.text(box.right - 22, y, figure(number), 32, colour, weight=Weight.HEAVY, align="right", max_width=156)
