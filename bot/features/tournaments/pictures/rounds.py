"""The games of a Swiss round, or the lobbies of one round."""

from dataclasses import dataclass

from bot.drawing import Heading, card
from bot.drawing.picture import ToldByFacts
from bot.features.tournaments.pictures.games import GameBox, caption, draw_game
from bot.i18n import Text

CAPTION_HEIGHT = 24
GAP = 44


@dataclass(frozen=True, slots=True)
class RoundPicture(ToldByFacts):
    language: str
    heading: Heading
    games: tuple[GameBox, ...]
    footer: Text | None

    def draw(self) -> bytes:
        across, scale = (1, 1.35) if len(self.games) == 1 else (2, 1.1)
        lines = [self.games[start : start + across] for start in range(0, len(self.games), across)]
        heights = [max(game.height for game in line) * scale + GAP for line in lines]
        canvas, content = card(self.language, self.heading, CAPTION_HEIGHT + sum(heights) - GAP, self.footer)
        top = content.top + CAPTION_HEIGHT
        for line, height in zip(lines, heights, strict=True):
            for game, lane in zip(line, content.columns(across, 24), strict=False):
                box = lane._replace(top=top, bottom=top + game.height * scale)
                caption(canvas, box, game)
                draw_game(canvas, box, game)
            top += height
        return canvas.png()

    def facts(self) -> list[Text]:
        return [game.line for game in self.games]
