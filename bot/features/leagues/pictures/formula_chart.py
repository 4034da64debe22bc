"""What a formula pays each place, as a chart and a table."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, card, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.leagues.pictures.cells import points_plot
from bot.i18n import Text, _, _n, join, raw
from bot.scoring.league.points import shown

_CHART_HEIGHT = 400
_COLUMNS = 4
_ROW_HEIGHT = 62
_LISTED = 20


@dataclass(frozen=True, slots=True)
class FormulaChart:
    language: str
    title: Text | str
    points: tuple[float | None, ...]
    """By place. None where the formula fails."""
    buy_in: float
    highlight: int | None = None

    def draw(self) -> bytes:
        places = self._listed
        rows = -(-len(places) // _COLUMNS)
        canvas, box = card(self.language, self._heading, _CHART_HEIGHT + 8 + rows * _ROW_HEIGHT, self._footer)
        self._chart(canvas, box._replace(bottom=box.top + _CHART_HEIGHT))
        for index, place in enumerate(places):
            top = box.top + _CHART_HEIGHT + 16 + index // _COLUMNS * _ROW_HEIGHT
            row = box._replace(top=top, bottom=top + _ROW_HEIGHT - 8)
            self._cell(canvas, row.columns(_COLUMNS, 8)[index % _COLUMNS], place)
        return canvas.png()

    def alt_text(self) -> str:
        places = (_("Place {place}: {points}", place=place, points=self._figure(place)) for place in self._listed)
        return describe(self.language, self._heading.sentence, *places)

    def as_text(self) -> str:
        places = (raw("`{place}` {points}", place=place, points=self._figure(place)) for place in self._listed)
        return stand_in(self.language, self._heading.markdown, join(" · ", places))

    def _chart(self, canvas: Canvas, panel: Box) -> None:
        canvas.panel(panel)
        players = len(self.points)
        scored = [points for points in self.points if points is not None]
        plot = points_plot(canvas, panel.inset(96, 24, 24, 56), (0.4, players + 0.6), scored)
        step = next(step for step in (1, 2, 5, 10, 25, 50, 100) if players / step <= 16)
        plot.x_labels([(place, str(place)) for place in range(1, players + 1) if place == 1 or place % step == 0])
        for place, points in enumerate(self.points, 1):
            if points is None:
                size = max(12, min(44, plot.box.width / players * 1.4))
                canvas.text(plot.x(place), plot.y(0) - 18, "×", size, theme.BAD, weight=Weight.HEAVY, align="centre")
            elif points:
                plot.bar(place, points, self._colour(place))

    def _cell(self, canvas: Canvas, box: Box, place: int) -> None:
        canvas.panel(box, outline=theme.TEXT if place == self.highlight else None)
        ink = theme.PODIUM.get(place, theme.MUTED)
        used = canvas.text(box.left + 16, box.centre_y, str(place), 28, ink, weight=Weight.HEAVY)
        colour = theme.BAD if self.points[place - 1] is None else theme.TEXT
        room = box.width - used - 44
        canvas.text(
            box.right - 16,
            box.centre_y,
            self._figure(place),
            34,
            colour,
            weight=Weight.BOLD,
            align="right",
            max_width=room,
        )

    def _colour(self, place: int) -> str:
        return theme.TEXT if place == self.highlight else theme.PODIUM.get(place, theme.ACCENT)

    def _figure(self, place: int) -> Text:
        points = self.points[place - 1]
        return _("fails") if points is None else shown(points, beside=filter(None, self.points))

    @property
    def _listed(self) -> list[int]:
        """The top places, the last one, and the one asked about."""
        wanted = {len(self.points), self.highlight or 1}
        others = [place for place in range(1, len(self.points)) if place not in wanted]
        return sorted([*wanted, *others[: _LISTED - len(wanted)]])

    @property
    def _heading(self) -> Heading:
        players = _n("{n:,} player", "{n:,} players", len(self.points))
        detail = join(" · ", [players, _("buy-in {amount}", amount=shown(self.buy_in))])
        return Heading(_("Points by place"), self.title, detail, theme.VIOLET)

    @property
    def _footer(self) -> Text:
        if None in self.points:
            return _("× the formula fails, and the player gets no points")
        return _("A sample event, with no knockouts or rebuys")
