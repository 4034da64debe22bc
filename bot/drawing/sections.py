"""A card made of panels, one under another."""

from collections.abc import Callable, Sequence

from bot.drawing import Box, Canvas, Heading, card
from bot.i18n import Text

GAP = 12

Section = tuple[float, Callable[[Canvas, Box], None]]
"""A height, and what draws in it."""


def draw_sections(language: str, heading: Heading, sections: Sequence[Section], footer: Text | None = None) -> bytes:
    canvas, box = card(language, heading, sum(height + GAP for height, _draw in sections) - GAP, footer)
    top = box.top
    for height, draw in sections:
        draw(canvas, box._replace(top=top, bottom=top + height))
        top += height + GAP
    return canvas.png()
