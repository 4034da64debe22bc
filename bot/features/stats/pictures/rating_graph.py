"""A rating over time, with what decay took off it shaded."""

from collections.abc import Sequence
from datetime import datetime

from bot.drawing import Box, Canvas, Key, Plot, legend, notice, padded_range, theme
from bot.i18n import _, _p

MIN_SPAN = 80
MAX_DOTTED_POINTS = 20
THIN_LINE_POINTS = 200


def draw_rating_graph(canvas: Canvas, box: Box, history: Sequence[tuple[datetime, float, float]]) -> None:
    if not history:
        notice(canvas, box, _("The graph starts with the first confirmed match."))
        return
    start, end = history[0][0], history[-1][0]
    earned = [(moment.timestamp(), rating) for moment, rating, _shown in history]
    shown = [(moment.timestamp(), rating) for moment, _earned, rating in history]
    canvas.panel(box)
    ratings = padded_range((rating for _time, rating in (*earned, *shown)), MIN_SPAN)
    plot = Plot(canvas, box.inset(92, 68, 32, 56), (earned[0][0], earned[-1][0]), ratings)
    plot.y_axis()
    plot.date_axis(start, end)
    width = 5 if len(history) < THIN_LINE_POINTS else 3
    plot.band(shown, [(shown[0][0], ratings[0]), (shown[-1][0], ratings[0])], theme.fade(theme.ACCENT, 0.09))
    keys = [Key(_p("graph", "Rating"), theme.ACCENT)]
    if earned != shown:
        gap = theme.fade(theme.WARNING, 0.35)
        plot.band(earned, shown, gap)
        plot.line(earned, theme.WARNING, width - 1.5, dashed=True)
        keys += [Key(_p("graph", "Earned"), theme.WARNING, "dashed"), Key(_p("graph", "Decay"), gap, "block")]
    plot.line(shown, theme.ACCENT, width)
    if len(shown) <= MAX_DOTTED_POINTS and earned == shown:
        for point in shown:
            plot.dot(point, theme.ACCENT, 5)
    plot.dot(shown[-1], theme.ACCENT)
    legend(canvas, box.left + 28, box.top + 36, keys)
