"""A rating over time, with what decay took off it shaded."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from bot.drawing import Box, Canvas, Key, Plot, legend, notice, padded_range, theme
from bot.features.stats.pictures.timeline import Timeline
from bot.i18n import _, _p

MIN_SPAN = 80
MAX_DOTTED_POINTS = 20
THIN_LINE_POINTS = 200


def draw_rating_graph(canvas: Canvas, box: Box, history: Sequence[tuple[datetime, float, float]]) -> None:
    if not history:
        notice(canvas, box, _("The graph starts with the first confirmed match."))
        return
    moments = [moment for moment, _earned, _shown in history]
    timeline = Timeline(moments)
    placed = list(zip(timeline.places(moments), history, strict=True))
    earned = [(x, rating) for x, (_moment, rating, _shown) in placed]
    shown = [(x, rating) for x, (_moment, _earned, rating) in placed]
    canvas.panel(box)
    ratings = padded_range((rating for _time, rating in (*earned, *shown)), MIN_SPAN)
    plot = Plot(canvas, box.inset(92, 68, 32, 56), (0, 1), ratings)
    plot.y_axis()
    timeline.draw(plot)
    width = 5 if len(history) < THIN_LINE_POINTS else 3
    plot.band(shown, [(shown[0][0], ratings[0]), (shown[-1][0], ratings[0])], theme.fade(theme.ACCENT, 0.09))
    keys = [Key(_p("graph", "Rating"), theme.ACCENT)]
    if earned != shown:
        gap = theme.fade(theme.WARNING, 0.35)
        plot.band(earned, shown, gap)
        plot.line(earned, theme.WARNING, width - 1.5, dashed=True)
        keys += [Key(_p("graph", "Earned"), theme.WARNING, "dashed"), Key(_p("graph", "Decay"), gap, "block")]
    plot.line(shown, theme.ACCENT, width)
    results = [point for point, (before, at) in zip(shown[1:], pairwise(moments), strict=True) if before == at]
    if len(results) <= MAX_DOTTED_POINTS:
        for point in results:
            plot.dot(point, theme.ACCENT, 5)
    plot.dot(shown[-1], theme.ACCENT)
    legend(canvas, box.left + 28, box.top + 36, keys)
