from unittest.mock import patch

from bot.drawing.surface import Surface


def pixels(picture):
    """As drawn, in RGBA. A PNG's palette would move each colour a little, and differently in each picture."""
    with patch.object(Surface, "png", lambda surface: surface._pixels.copy()):
        return picture.draw()
