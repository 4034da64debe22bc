"""The x axis of a rating graph. Each match has its own width, so that a night's matches do not fall on one line."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from bot.drawing import Plot, theme

# The rest goes to the matches. Enough that a long absence, and its decay, still show.
SHARE_FOR_TIME = 0.3
LABEL_SPACING = 150
DAYS_WITHOUT_YEARS = 300


class Timeline:
    """From 0 to 1. Each line is its points' moments in order, where a match is a further point at the same moment."""

    def __init__(self, *lines: Sequence[datetime]) -> None:
        points: Counter[datetime] = Counter()
        for line in lines:
            points |= Counter(line)
        self._moments = sorted(points)
        matches, span = points.total() - len(points), (self._moments[-1] - self._moments[0]).total_seconds()
        for_time = SHARE_FOR_TIME if matches and span else float(not matches)
        self._slot = (1 - for_time) / max(1, matches)
        self._starts: dict[datetime, float] = {}
        earlier = 0
        for moment in self._moments:
            elapsed = (moment - self._moments[0]).total_seconds() / span if span else 0.5
            self._starts[moment] = for_time * elapsed + self._slot * earlier
            earlier += points[moment] - 1

    def places(self, line: Sequence[datetime]) -> list[float]:
        return [self._starts[at] + self._slot * nth for at, same in groupby(line) for nth, _each in enumerate(same)]

    def draw(self, plot: Plot) -> None:
        """A mark and a date where a day begins, for as many days as have room."""
        first, last = self._moments[0], self._moments[-1]
        is_long = (last - first).days > DAYS_WITHOUT_YEARS
        labels, taken = [], float("-inf")
        for label, moments in groupby(self._moments, lambda at: at.date().replace(day=1) if is_long else at.date()):
            place = self._starts[next(moments)]
            # The last label moves left to stay on the picture.
            if min(x := plot.x(place), plot.box.right - LABEL_SPACING / 3) - taken >= LABEL_SPACING:
                plot.canvas.line([(round(x), plot.box.top), (round(x), plot.box.bottom + 8)], theme.GRID, 2)
                labels.append((place, plot.canvas.say.date(label, "yMMM" if is_long else "MMMd")))
                taken = x
        plot.x_labels(labels)
