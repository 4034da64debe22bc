import io
from unittest.mock import patch

import numpy as np
from PIL import Image


def pixels(picture):
    """As drawn, in RGBA. A PNG's palette would move each colour a little, and differently in each picture."""
    with patch.object(Image.Image, "quantize", lambda image, *_arguments, **_options: image):
        return np.asarray(Image.open(io.BytesIO(picture.draw())).convert("RGBA"))
