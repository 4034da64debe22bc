"""A wheel with each sector's chance and share of the value, over the distribution of what a spin pays."""

import math
from dataclasses import dataclass, replace

from bot.drawing import Box, Canvas, Heading, Plot, Stat, card, stat_tiles, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.theme import Weight
from bot.features.wheels.pictures.dial import Slice, draw_dial, slices
from bot.i18n import Text, _, _n, join, raw
from bot.scoring.wheel import MAIN, Analysis, Worth
from bot.scoring.wheel.bands import bands
from bot.scoring.wheel.wording import amount, band_label, percent, short_figure, volatility

MAX_ROWS = 16
_ROW = 48
_CHART = 330


@dataclass(frozen=True, slots=True)
class Row:
    slice: Slice
    share: float


@dataclass(frozen=True, slots=True)
class OddsPicture(ToldByFacts):
    language: str
    heading: Heading
    stats: tuple[Stat, ...]
    slices: tuple[Slice, ...]
    rows: tuple[Row, ...]
    bars: tuple[tuple[Text, float], ...]
    basis: Text
    """What the distribution rests on."""

    @classmethod
    def of(cls, analysis: Analysis, bet: float, language: str) -> "OddsPicture":
        wheel, worth = analysis.wheel, analysis.worth
        stats = [
            Stat(_("Value of a spin"), short_figure(worth.value.times(bet)), theme.GOLD),
            Stat(_("Swing (σ)"), short_figure(worth.deviation.times(bet))),
            Stat(_("Volatility"), volatility(worth)),
        ]
        if math.isfinite(wheel.max_win):
            stats.append(Stat(_("Max win chance"), short_figure(worth.max_win_chance, percent)))
        parts = slices(wheel, MAIN)
        rows: dict[int, Row] = {}
        for part, odds in zip(parts, analysis.sectors, strict=True):
            before = rows.get(part.number, Row(replace(part, chance=0), 0))
            rows[part.number] = Row(replace(part, chance=before.slice.chance + part.chance), before.share + odds.share)
        bars = tuple((band_label(band), band.chance) for band in bands(worth.outcomes.times(bet)))
        heading = Heading(_("Wheel odds"), wheel.name, _setting(analysis, bet), theme.GOLD)
        return cls(language, heading, tuple(stats), parts, tuple(rows.values()), bars, _basis(worth))

    def draw(self) -> bytes:
        table_height = max(420, 84 + _ROW * min(len(self.rows), MAX_ROWS))
        canvas, box = card(self.language, self.heading, 128 + table_height + 12 + _CHART, self.basis)
        stat_tiles(canvas, box._replace(bottom=box.top + 116), self.stats)
        table = box.inset(0, 128, 0, _CHART + 12)
        canvas.panel(table)
        draw_dial(canvas, (table.left + 188, table.centre_y + 6), 156, self.slices)
        self._draw_rows(canvas, table.inset(384, 0, 22, 0))
        self._draw_chart(canvas, box._replace(top=box.bottom - _CHART))
        return canvas.png()

    def facts(self) -> list[Text]:
        bars = join(", ", [raw("{band} ({chance})", band=band, chance=percent(chance)) for band, chance in self.bars])
        sectors = (
            _(
                "{name}: chance {chance}, {share} of the value",
                name=row.slice.name,
                chance=percent(row.slice.chance),
                share=percent(row.share),
            )
            for row in self.rows
        )
        return [*(stat.line for stat in self.stats), Stat(_("What a spin pays"), bars).line, *sectors, self.basis]

    def _draw_rows(self, canvas: Canvas, box: Box) -> None:
        weightiest = sorted(self.rows, key=lambda row: -max(row.slice.chance, row.share))
        rest = weightiest[MAX_ROWS - 1 :] if len(self.rows) > MAX_ROWS else []
        shown = [row for row in self.rows if row not in rest]
        y = box.centre_y - _ROW * (len(shown) + bool(rest)) / 2

        def figures(chance: Text, share: Text, size: float, colours: tuple[str, str]) -> None:
            canvas.text(box.right - 132, y, chance, size, colours[0], align="right", max_width=104)
            canvas.text(box.right, y, share, size, colours[1], align="right", max_width=122)

        figures(_("Chance"), _("Of value"), theme.SMALL, (theme.MUTED, theme.MUTED))
        for row in shown:
            y += _ROW
            canvas.panel(Box(box.left, y - 18, box.left + 38, y + 18), row.slice.colour, 8)
            number = str(row.slice.number)
            canvas.text(box.left + 19, y, number, theme.SMALL, theme.BACKGROUND, weight=Weight.HEAVY, align="centre")
            canvas.text(box.left + 50, y, row.slice.name, 28, weight=Weight.BOLD, max_width=box.width - 280)
            figures(percent(row.slice.chance), percent(row.share), 28, (theme.TEXT, theme.GOLD))
        if rest:
            y += _ROW
            canvas.text(box.left, y, _("and {count} more", count=len(rest)), 28, theme.MUTED, max_width=280)
            chance, share = sum(row.slice.chance for row in rest), sum(row.share for row in rest)
            figures(percent(chance), percent(share), 28, (theme.TEXT, theme.GOLD))

    def _draw_chart(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        canvas.text(box.left + 24, box.top + 36, _("What a spin pays"), weight=Weight.BOLD, max_width=880)
        tallest = max(chance for _label, chance in self.bars)
        plot = Plot(canvas, box.inset(12, 104, 12, 56), (-0.5, len(self.bars) - 0.5), (0, tallest))
        room = plot.box.width / len(self.bars)
        for index, (label, chance) in enumerate(self.bars):
            height = max(chance, tallest / 60) if chance else 0
            plot.bar(index, height, theme.ACCENT, min(0.76, 150 / room), percent(chance))
            y = plot.box.bottom + 28
            canvas.text(plot.x(index), y, label, theme.SMALL, theme.MUTED, align="centre", max_width=room - 14)


def _setting(analysis: Analysis, bet: float) -> Text | None:
    wheel = analysis.wheel
    rtp = _("trigger {chance}, RTP share {rtp}", chance=percent(wheel.trigger), rtp=short_figure(analysis.rtp, percent))
    parts = [
        _("Prizes ×{bet}", bet=amount(bet)) if bet != 1 else None,
        _n("With {n} token", "With {n} tokens", analysis.tokens) if wheel.uses_tokens else None,
        rtp if wheel.trigger != 1 else None,
    ]
    return join(" · ", parts) if any(parts) else None


def _basis(worth: Worth) -> Text:
    if worth.mean_only:
        return _("Prizes with no payout table are charted at their average")
    if worth.simulated:
        return _("Partly simulated")
    return _("Exact figures; the chart is partly simulated") if worth.runs else _("Exact figures")
