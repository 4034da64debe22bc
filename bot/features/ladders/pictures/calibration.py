"""How well a ladder's rules predicted its own matches, beside plain Elo."""

from dataclasses import dataclass
from functools import partial

from bot.drawing import Box, Canvas, Heading, Key, Plot, legend, notice, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.sections import Section, draw_sections
from bot.drawing.theme import Weight
from bot.features.ladders.backtest import Backtest
from bot.i18n import Text, _, _n, raw
from bot.scoring.ratings.backtest import Forecast, Verdict

SCORES_HEIGHT = 196
CHART_HEIGHT = 600
WARNING_HEIGHT = 104


@dataclass(frozen=True, slots=True)
class CalibrationPicture(ToldByFacts):
    language: str
    backtest: Backtest

    def draw(self) -> bytes:
        if not (compared := self.backtest.comparison):
            return draw_sections(self.language, self.heading, [(240, partial(notice, text=self._warning))])
        sections: list[Section] = [(WARNING_HEIGHT, self._draw_warning)] if self._too_few else []
        sections.append((SCORES_HEIGHT, partial(self._draw_scores, rules=compared.rules, plain=compared.plain)))
        sections.append((CHART_HEIGHT, self._draw_chart))
        footer = _("The nearer the diagonal, the truer the predictions")
        return draw_sections(self.language, self.heading, sections, footer)

    @property
    def heading(self) -> Heading:
        scored = _n("{n:,} match scored", "{n:,} matches scored", self.backtest.scored)
        return Heading(_("How well the rules predict"), self.backtest.ladder.name, scored)

    @property
    def _too_few(self) -> bool:
        return self.backtest.verdict is Verdict.TOO_FEW

    @property
    def _warning(self) -> Text:
        return _("Too few matches to tell which rules predict better. Try again when more have been played.")

    def _series(self) -> list[tuple[Key, Forecast]]:
        keys = Key(_("This ladder's rules"), theme.ACCENT), Key(_("Plain Elo, K = 32"), theme.WARNING, "dashed")
        compared = self.backtest.comparison
        return list(zip(keys, (compared.rules, compared.plain), strict=True)) if compared else []

    def facts(self) -> list[Text]:
        facts = [
            _(
                "{rules}: log-loss {loss:.3f}, accuracy {accuracy:.1%}",
                rules=key.label,
                loss=forecast.log_loss,
                accuracy=forecast.accuracy,
            )
            for key, forecast in self._series()
        ]
        return [self._warning, *facts] if self._too_few or not facts else facts

    def _draw_warning(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box, theme.PANEL, outline=theme.WARNING)
        canvas.paragraph(box.inset(24, 8, 24, 8), self._warning, colour=theme.WARNING)

    def _draw_scores(self, canvas: Canvas, box: Box, rules: Forecast, plain: Forecast) -> None:
        canvas.panel(box)
        losses, accuracies = box.left + 540, box.left + 810
        for x, label in ((losses, _("Log-loss (lower is better)")), (accuracies, _("Accuracy"))):
            canvas.text(x, box.top + 32, label, theme.SMALL, theme.MUTED, align="centre", max_width=350)
        for index, ((key, forecast), rival) in enumerate(zip(self._series(), (plain, rules), strict=True)):
            y = box.top + 88 + index * 62
            canvas.text(box.left + 28, y, key.label, 36, key.colour, weight=Weight.BOLD, max_width=390)
            figures = (
                (losses, raw("{x:.3f}", x=forecast.log_loss), round(forecast.log_loss, 3) < round(rival.log_loss, 3)),
                (
                    accuracies,
                    raw("{x:.1%}", x=forecast.accuracy),
                    round(forecast.accuracy, 3) > round(rival.accuracy, 3),
                ),
            )
            for x, figure, is_better in figures:
                width = canvas.text(x, y, figure, 46, weight=Weight.HEAVY, align="centre")
                if is_better and not self._too_few:
                    canvas.text(x + width / 2 + 12, y, "✓", 36, theme.GOOD, weight=Weight.HEAVY)

    def _draw_chart(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        series = self._series()
        bins = [one for _key, forecast in series for one in forecast.bins]
        # Predictions seen from the favourite's side fill only the upper half.
        left = 0.5 if all(one.predicted >= 0.5 for one in bins) else 0
        bottom = min(left, min((one.observed for one in bins), default=0) // 0.1 * 0.1)
        plot = Plot(canvas, box.inset(104, 120, 44, 96), (left, 1), (bottom, 1))
        plot.y_axis(".0%", most=6)
        plot.x_axis(".0%", most=6)
        canvas.text(box.left + 28, box.top + 84, _("Really won"), theme.SMALL, theme.MUTED)
        x, y = plot.box.centre_x, box.bottom - 30
        canvas.text(x, y, _("Predicted chance to win"), theme.SMALL, theme.MUTED, align="centre")
        plot.line([(left, left), (1, 1)], theme.FAINT, 3)
        most = max((one.matches for one in bins), default=1)
        for key, forecast in reversed(series):
            plot.line(
                [(one.predicted, one.observed) for one in forecast.bins], key.colour, 4, dashed=key.style == "dashed"
            )
            for one in forecast.bins:
                plot.dot((one.predicted, one.observed), key.colour, 4 + 7 * (one.matches / most) ** 0.5)
        legend(canvas, box.left + 28, box.top + 36, [key for key, _forecast in series])
