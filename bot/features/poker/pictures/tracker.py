"""The poker tracker's card: real against adjusted winnings, and rush against final table."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, Key, Plot, Stat, card, legend, notice, padded_range, stat_tiles, theme
from bot.drawing.picture import describe, stand_in
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.poker.overview import Curve, Overview

_CENTS_BELOW = 1000
_TILES = 116
_GAP = 12
_WINNINGS = 430
_STAGES = 340
_REAL, _ADJUSTED, _RUSH, _FINAL = theme.ACCENT, theme.WARNING, theme.VIOLET, theme.GOOD
_SAME_REAL = theme.TEXT


def dollars(amount: float, *, estimate: bool = False, decimals: int = 2) -> Text:
    """A gain or loss, such as `+$3.48` or `≈ −$0.21`."""
    amount = round(amount, decimals)
    sign = "≈ " * estimate + ("+" if amount > 0 else "−" if amount < 0 else "")
    digits = raw(f"{{amount:,.{decimals if abs(amount) < _CENTS_BELOW else 0}f}}", amount=abs(amount))
    return _("{sign}${amount}", sign=sign, amount=digits)


@dataclass(frozen=True, slots=True)
class WinningsPicture:
    overview: Overview
    language: str

    def draw(self) -> bytes:
        view = self.overview
        height = 2 * _TILES + _WINNINGS + _STAGES + 3 * _GAP
        canvas, box = card(self.language, self._heading, height, _("≈ marks an estimate"))
        money, luck = self._stats
        stat_tiles(canvas, box._replace(bottom=box.top + _TILES), money)
        winnings = Box(box.left, box.top + _TILES + _GAP, box.right, box.top + _TILES + _GAP + _WINNINGS)
        if view.tournaments:
            lines = [(Key(_("Real"), _REAL), view.real)]
            if 0 < view.complete < view.tournaments:
                lines.append((Key(self._same_real, _SAME_REAL), view.complete_real))
            if view.complete:
                lines.append((Key(_("Adjusted"), _ADJUSTED, "dashed"), view.adjusted))
            _chart(canvas, winnings, _("Winnings in $, by tournament"), lines)
        else:
            notice(canvas, winnings, _("No tournament in these files has an ending. Add the summaries."))
        stages = box._replace(top=box.bottom - _STAGES)
        stat_tiles(canvas, box._replace(top=winnings.bottom + _GAP, bottom=stages.top - _GAP), luck)
        rush, final = (stat.line for stat in self._stages)
        lines = [(Key(rush, _RUSH, "dashed"), view.rush.curve), (Key(final, _FINAL), view.final.curve)]
        _chart(canvas, stages, _("EV in $, by hand"), lines)
        return canvas.png()

    def alt_text(self) -> str:
        return describe(self.language, *self.in_words)

    def as_text(self) -> str:
        return stand_in(self.language, self._heading.markdown, *self._lines)

    @property
    def in_words(self) -> list[Text]:
        return [self._heading.sentence, *self._lines]

    @property
    def _lines(self) -> list[Text]:
        return [stat.line for group in (*self._stats, self._stages) for stat in group]

    @property
    def _same_real(self) -> Text:
        return _("Real in the {n:,} complete", n=self.overview.complete)

    @property
    def _heading(self) -> Heading:
        view = self.overview
        days = join(" – ", dict.fromkeys(view.days)) if view.days else None
        counts = (
            _n("{n:,} tournament", "{n:,} tournaments", view.tournaments),
            _n("{n:,} hand", "{n:,} hands", view.hands),
        )
        return Heading(_("Poker tracker"), "Mystery Battle Royale", join(" · ", [*counts, days]))

    @property
    def _stats(self) -> tuple[list[Stat], list[Stat]]:
        view, total = self.overview, self.overview.total
        some_unknown, rush_luck = view.real_is_estimate, view.luck_is_estimate

        def percent(roi: float, estimate: bool) -> Text:
            return raw("{sign}{roi:+,.1%}", sign="≈ " * estimate, roi=roi)

        def if_complete(figure: Text) -> Text:
            return figure if view.complete else raw("–")

        is_partial = view.complete < view.tournaments
        adjusted = _("Adjusted ({n:,})", n=view.complete) if is_partial else _("Adjusted")
        money = [
            Stat(_("Real"), dollars(view.winnings, estimate=some_unknown), _REAL),
            Stat(_("Real ROI"), percent(view.real_roi, some_unknown), _REAL),
            Stat(adjusted, if_complete(dollars(total.adjusted, estimate=rush_luck)), _ADJUSTED),
            Stat(_("Adjusted ROI"), if_complete(percent(view.adjusted_roi, rush_luck)), _ADJUSTED),
        ]
        all_ins = if_complete(dollars(total.all_in_luck, estimate=rush_luck))
        envelopes = if_complete(dollars(total.envelope_luck)) if view.summaries else _("no summaries")
        luck = [
            Stat(_("Luck in all-ins"), all_ins, theme.signed(total.all_in_luck)),
            Stat(_("Luck in envelopes"), envelopes, theme.signed(round(total.envelope_luck, 2))),
        ]
        if is_partial and view.complete:
            luck.insert(0, Stat(self._same_real, dollars(total.real, estimate=some_unknown), _SAME_REAL))
        return money, luck

    @property
    def _stages(self) -> list[Stat]:
        view = self.overview
        return [
            Stat(_("Rush"), dollars(view.rush.ev, estimate=view.rush.hands > 0), _RUSH),
            Stat(_p("poker", "Final table"), dollars(view.final.ev), _FINAL),
        ]


def _chart(canvas: Canvas, box: Box, title: Text, lines: list[tuple[Key, Curve]]) -> None:
    canvas.panel(box)
    keys = [key for key, _curve in lines]
    canvas.text(box.left + 24, box.top + 34, title, 28, weight=theme.Weight.BOLD, max_width=box.width - 48)
    legend(canvas, box.left + 24, box.top + 74, keys)
    span = padded_range([y for _key, curve in lines for _x, y in curve], at_least=4)
    left = 44 + max(canvas.measure(raw("{edge:,.0f}", edge=edge), theme.SMALL) for edge in span)
    plot = Plot(canvas, box.inset(left, 108, 32, 54), (0, max(1, lines[0][1][-1][0])), span)
    plot.y_axis(",.0f", most=6, whole=True)
    plot.x_axis(",.0f", whole=True)
    for key, curve in lines:
        plot.line(curve, key.colour, 4, dashed=key.style == "dashed")
        plot.dot(curve[-1], key.colour)
