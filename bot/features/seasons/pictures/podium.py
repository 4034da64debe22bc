"""The podium of a season."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Entry, Heading, card, entry_line, notice, theme
from bot.drawing.canvas import SMALLEST_SHARE
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.seasons.model import Medallist, Podium
from bot.i18n import Text, _, join, raw

STEP_HEIGHTS = {1: 290, 2: 220, 3: 170}
STEP_WIDTH = 304
STEP_GAP = 12
NAME_HEIGHT = 56
CROWN_HEIGHT = 96
MAX_NAMES = 4
NAME_SIZES = {1: 50, 2: 42, 3: 42}
NAME_MARGINS = 20


@dataclass(frozen=True, slots=True)
class PodiumPicture:
    language: str
    podium: Podium
    kind: Text | None = None
    """What it is the podium of, if not a season."""

    def draw(self) -> bytes:
        steps = [tied for rank in (2, 1, 3) if (tied := [one for one in self.podium.medallists if one.rank == rank])]
        if not steps:
            canvas, box = card(self.language, self._heading, 240, self.podium.detail)
            notice(canvas, box, _("Nobody was ranked in this season."))
            return canvas.png()
        names = {tied[0].rank: _name_lines(self.language, tied) for tied in steps}
        tallest = max(STEP_HEIGHTS[rank] + len(lines) * NAME_HEIGHT for rank, lines in names.items())
        canvas, box = card(self.language, self._heading, tallest + CROWN_HEIGHT + 24, self.podium.detail)
        spare = max(0, box.width - len(steps) * STEP_WIDTH * 1.4) / 2
        for column, tied in zip(box.inset(spare, 0, spare, 0).columns(len(steps), STEP_GAP), steps, strict=True):
            _draw_step(canvas, column, tied, names[tied[0].rank])
        canvas.panel(box._replace(top=box.bottom - 6), theme.GRID, 3)
        return canvas.png()

    def alt_text(self) -> str:
        places = [
            join(", ", [raw("{rank}. {name}", rank=one.rank, name=one.name), one.value])
            for one in self.podium.medallists
        ]
        return describe(self.language, self._heading.sentence, *(places or [_("Nobody was ranked in this season.")]))

    def as_text(self) -> str:
        places = [entry_line(Entry(one.rank, one.name), one.value) for one in self.podium.medallists]
        return stand_in(self.language, self._heading.markdown, *(places or [_("Nobody was ranked in this season.")]))

    @property
    def _heading(self) -> Heading:
        season = raw("{season}", season=self.podium.season)
        return Heading(self.kind or _("Season podium"), self.podium.title, season, theme.GOLD)


def _name_lines(language: str, tied: list[Medallist]) -> list[Text | str]:
    """A long name that has its step to itself, such as a team's, takes several lines."""
    names: list[Text | str] = [one.name for one in tied]
    if len(tied) == 1:
        # The picture's height depends on these lines, so they are measured on a canvas of their own.
        size = NAME_SIZES[tied[0].rank] * SMALLEST_SHARE
        return [*Canvas(1, language).wrap(tied[0].name, STEP_WIDTH - NAME_MARGINS, MAX_NAMES, size, Weight.HEAVY)]
    if len(names) > MAX_NAMES:
        names[MAX_NAMES - 1 :] = [_("and {count} more", count=len(names) - MAX_NAMES + 1)]
    return names


def _draw_step(canvas: Canvas, column: Box, tied: list[Medallist], names: list[Text | str]) -> None:
    rank, x, width = tied[0].rank, column.centre_x, column.width - NAME_MARGINS
    colour = theme.PODIUM[rank]
    step = column._replace(top=column.bottom - STEP_HEIGHTS[rank])
    if rank == 1:
        _draw_spotlight(canvas, column, step.top)
    canvas.panel(step, theme.RAISED, 0)
    canvas.panel(step._replace(bottom=step.top + 12), colour, 0)
    y = step.centre_y - 18
    canvas.text(x, y, str(rank), step.height * 0.56, colour, weight=Weight.HEAVY, align="centre")
    if tied[0].value:
        canvas.text(x, step.bottom - 40, tied[0].value, 34, weight=Weight.BOLD, align="centre", max_width=width)
    top = step.top - 12 - len(names) * NAME_HEIGHT
    for index, name in enumerate(names):
        y = top + (index + 0.5) * NAME_HEIGHT
        canvas.text(x, y, name, NAME_SIZES[rank], weight=Weight.HEAVY, align="centre", max_width=width)
    if rank == 1:
        _draw_crown(canvas, x, top - 12)


def _draw_spotlight(canvas: Canvas, column: Box, floor: float) -> None:
    top = column.top - 24
    for share in (1, 0.8, 0.6):
        far, near = column.width / 2 * share, 70 * share
        x = column.centre_x
        canvas.polygon(
            [(x - near, top), (x + near, top), (x + far, floor), (x - far, floor)], theme.fade(theme.SILVER, 0.05)
        )


def _draw_crown(canvas: Canvas, x: float, bottom: float) -> None:
    tips = [(x - 50, bottom - 56), (x, bottom - 72), (x + 50, bottom - 56)]
    valleys = [(x - 22, bottom - 36), (x + 22, bottom - 36)]
    outline = [(x - 40, bottom - 13), tips[0], valleys[0], tips[1], valleys[1], tips[2], (x + 40, bottom - 13)]
    canvas.polygon(outline, theme.GOLD)
    canvas.panel(Box(x - 40, bottom - 9, x + 40, bottom), theme.GOLD, 3)
    for tip in tips:
        canvas.circle(tip, 7, theme.GOLD)
