"""A game as a picture shows it: a box with a line for each side."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, theme
from bot.drawing.theme import Weight
from bot.i18n import Text, _p, join, raw

SIDE_HEIGHT = 48

RADIUS = 8


@dataclass(frozen=True, slots=True)
class Side:
    name: str | Text
    """A `Text` says where someone who is not yet known will come from."""
    number: int | None = None
    """A seed, or a place in a lobby."""
    figure: Text | None = None
    won: bool = False
    lost: bool = False
    highlight: bool = False


@dataclass(frozen=True, slots=True)
class GameBox:
    label: Text
    sides: tuple[Side, ...]
    is_ready: bool = False
    is_final: bool = False
    is_lobby: bool = False

    @property
    def height(self) -> float:
        return len(self.sides) * SIDE_HEIGHT

    @property
    def line(self) -> Text:
        """The game in words."""
        names = [self._said(side) for side in self.sides]
        if self.is_lobby or len(names) != 2:
            return raw("{label}: {sides}", label=self.label, sides=join(", ", names))
        one, other = names[::-1] if self.sides[1].won else names
        if any(side.won for side in self.sides):
            return _p("bracket", "{label}: {one} beat {other}", label=self.label, one=one, other=other)
        return _p("bracket", "{label}: {one} v {other}", label=self.label, one=one, other=other)

    def _said(self, side: Side) -> Text:
        place = raw("{place}.", place=side.number) if self.is_lobby and side.number else None
        figure = raw("({figure})", figure=side.figure) if side.figure else None
        return join(" ", [place, raw("{name}", name=side.name), figure])


def draw_game(canvas: Canvas, box: Box, game: GameBox) -> None:
    canvas.panel(box, theme.RAISED, RADIUS)
    height = box.height / len(game.sides)
    for index, side in enumerate(game.sides):
        row = box._replace(top=box.top + index * height, bottom=box.top + (index + 1) * height)
        _draw_side(canvas, row, side, theme.GOLD if game.is_final else theme.GOOD)
        if index:
            canvas.line([(row.left, row.top), (row.right, row.top)], theme.BACKGROUND, 2)
    if game.is_ready:
        canvas.panel(box, theme.fade(theme.PANEL, 0), RADIUS, outline=theme.TEXT)


def caption(canvas: Canvas, box: Box, game: GameBox) -> None:
    """Over the box."""
    colour = theme.GOLD if game.is_final else theme.MUTED
    words = canvas.words(game.label).upper()
    canvas.text(box.left + 2, box.top - 17, words, 23, colour, weight=Weight.BOLD, max_width=box.width - 4)


def _draw_side(canvas: Canvas, row: Box, side: Side, winning: str) -> None:
    y, size = row.centre_y, row.height * 0.64
    if side.highlight:
        canvas.panel(row, theme.mix(theme.PANEL, theme.ACCENT, 0.3), RADIUS)
        canvas.polygon([(row.left - 12, y - 13), (row.left + 5, y), (row.left - 12, y + 13)], theme.ACCENT)
    right = row.right - 10
    if side.won or side.figure:
        width = max(row.height * 0.85, min(row.width / 3, canvas.measure(side.figure or "", size, Weight.HEAVY) + 16))
        tab = row._replace(left=row.right - width)
        right = tab.left - 8
        ink = theme.BACKGROUND if side.won else theme.MUTED
        if side.won:
            canvas.panel(tab, winning, RADIUS)
        if side.figure:
            canvas.text(
                tab.centre_x, y, side.figure, size, ink, weight=Weight.HEAVY, align="centre", max_width=width - 8
            )
        else:
            x = tab.centre_x
            canvas.line([(x - 10, y), (x - 3, y + 8), (x + 10, y - 9)], ink, 5)
    left = row.left + 14
    if side.number:
        room = row.height * 0.9
        x, left = row.left + room / 2 + 3, row.left + room + 4
        canvas.text(x, y, str(side.number), size * 0.8, theme.MUTED, align="centre", max_width=room - 8)
    if isinstance(side.name, str):
        colour, weight = (theme.MUTED, Weight.NORMAL) if side.lost else (theme.TEXT, Weight.BOLD)
        canvas.text(left, y, side.name, size, colour, weight=weight, max_width=right - left)
    else:
        canvas.text(left, y, side.name, theme.SMALL, theme.mix(theme.FAINT, theme.MUTED, 0.6), max_width=right - left)
