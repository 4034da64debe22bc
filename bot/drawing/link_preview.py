"""The image that a chat or a social network shows under a link to a page."""

from dataclasses import dataclass

from bot.drawing import CONTENT_TOP, Heading, Stat, card, notice, theme
from bot.drawing.card import FOOTER_HEIGHT
from bot.drawing.picture import ToldByFacts
from bot.drawing.theme import Weight
from bot.i18n import Text, raw

# The shape that link previews are cropped to.
HEIGHT = 524
LINES = 4


@dataclass(frozen=True, slots=True)
class LinkPreview(ToldByFacts):
    language: str
    club: str
    heading: Heading
    highlights: tuple[Stat, ...]

    def draw(self) -> bytes:
        room = HEIGHT - CONTENT_TOP - FOOTER_HEIGHT
        canvas, box = card(self.language, self.heading, room, raw("{club}", club=self.club))
        if not (shown := self.highlights[:LINES]):
            notice(canvas, box, raw("{club}", club=self.club))
        for index, stat in enumerate(shown):
            step = (room + 8) / len(shown)
            line = box._replace(top=box.top + index * step, bottom=box.top + (index + 1) * step - 8)
            canvas.panel(line, theme.RAISED)
            right, y = line.right - 28, line.centre_y
            used = canvas.text(right, y, stat.value, 44, stat.colour, weight=Weight.HEAVY, align="right", max_width=460)
            canvas.text(line.left + 28, y, stat.label, 40, weight=Weight.BOLD, max_width=line.width - used - 80)
        return canvas.png()

    def facts(self) -> list[Text]:
        return [stat.line if stat.value else stat.label for stat in self.highlights[:LINES]]
