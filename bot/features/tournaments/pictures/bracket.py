"""One section of an elimination bracket."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.drawing import Box, Canvas, Heading, card, theme
from bot.drawing.picture import ToldByFacts
from bot.features.tournaments.layout import COLUMNS
from bot.features.tournaments.pictures.games import GameBox, caption, draw_game
from bot.i18n import Text

ROW_GAP = 32
# A fourth column is made by setting the third between the second's games, which must leave room for its caption.
STAGGERED_ROW_GAP = 44
COLUMN_GAP = 30
CAPTION_HEIGHT = 24
# By the number of columns. With fewer, there is room for larger boxes.
BOX_HEIGHTS = {1: 160, 2: 128, 3: 104, 4: 98}


class Spot(NamedTuple):
    game: GameBox
    column: int
    row: float


@dataclass(frozen=True, slots=True)
class BracketPicture(ToldByFacts):
    language: str
    heading: Heading
    spots: tuple[Spot, ...]
    links: tuple[tuple[int, int], ...]
    """Between positions among the spots."""
    footer: Text | None

    def draw(self) -> bytes:
        columns = max(spot.column for spot in self.spots) + 1
        height = BOX_HEIGHTS[columns]
        step = height + (STAGGERED_ROW_GAP if columns > COLUMNS else ROW_GAP)
        depth = max(spot.row for spot in self.spots) * step + height
        canvas, content = card(self.language, self.heading, CAPTION_HEIGHT + depth, self.footer)
        lanes = content.columns(min(columns, COLUMNS), COLUMN_GAP)
        if columns > COLUMNS:
            lanes.insert(2, Box(lanes[1].centre_x, 0, lanes[1].centre_x + lanes[1].width, 0))
        boxes = []
        for spot in self.spots:
            top = content.top + CAPTION_HEIGHT + spot.row * step
            boxes.append(lanes[spot.column]._replace(top=top, bottom=top + height))
        for start, end in sorted(self.links, key=lambda link: self._is_followed(link[0])):
            _link(canvas, boxes[start], boxes[end], followed=self._is_followed(start))
        captioned = set()
        for spot, box in zip(self.spots, boxes, strict=True):
            draw_game(canvas, box, spot.game)
            if spot.game.label not in captioned or (columns > COLUMNS and spot.column == 2):
                caption(canvas, box, spot.game)
                captioned.add(spot.game.label)
        return canvas.png()

    def facts(self) -> list[Text]:
        """What is to be played comes first, since only so many fit."""
        known = [spot.game for spot in self.spots if any(isinstance(side.name, str) for side in spot.game.sides)]
        return [game.line for game in sorted(known, key=lambda game: not game.is_ready)]

    def _is_followed(self, position: int) -> bool:
        return any(side.highlight and side.won for side in self.spots[position].game.sides)


def _link(canvas: Canvas, start: Box, end: Box, *, followed: bool) -> None:
    if end.left > start.right:
        x = end.left - COLUMN_GAP / 2
        points = [(x, start.centre_y), (x, end.centre_y), (end.left, end.centre_y)]
    else:
        x = end.right - 18
        points = [(x, start.centre_y), (x, end.centre_y)]
    canvas.line(
        [(start.right, start.centre_y), *points], theme.ACCENT if followed else theme.FAINT, 6 if followed else 3
    )
