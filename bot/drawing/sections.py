"""A card made of panels, one under another."""

from collections.abc import Callable, Sequence

from bot.drawing import Box, Canvas, Heading, card

GAP = 12

Section = tuple[float, Callable[[Canvas, Box], None]]
"""A height, and what draws in it."""


def draw_sections(language: str, heading: Heading, sections: Sequence[Section]) -> bytes:
    canvas, box = card(language, heading, sum(height + GAP for height, _draw in sections) - GAP)
    top = box.top
    for height, draw in sections:
        draw(canvas, box._replace(top=top, bottom=top + height))
        top += height + GAP
    return canvas.png()
