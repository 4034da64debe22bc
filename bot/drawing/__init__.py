"""What pictures are drawn with. Importing it does not import matplotlib; making a `Canvas` does."""

from bot.drawing.canvas import Align, Box, Canvas, Point
from bot.drawing.card import CONTENT_TOP, Heading, Stat, card, notice, stat_tiles
from bot.drawing.charts import Key, Plot, legend, meter, padded_range, sparkline
from bot.drawing.table import NEW, Column, Divider, Entry, Movement, entry_line, ranked_table

__all__ = [
    "CONTENT_TOP",
    "NEW",
    "Align",
    "Box",
    "Canvas",
    "Column",
    "Divider",
    "Entry",
    "Heading",
    "Key",
    "Movement",
    "Plot",
    "Point",
    "Stat",
    "card",
    "entry_line",
    "legend",
    "meter",
    "notice",
    "padded_range",
    "ranked_table",
    "sparkline",
    "stat_tiles",
]
