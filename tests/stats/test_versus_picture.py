import io
from datetime import UTC, date, datetime

import pytest
from PIL import Image

from bot.features.ladders.model import Record
from bot.features.stats.model import Corner, Game, Odds, Versus
from bot.features.stats.pictures.versus import VersusPicture
from bot.i18n import LANGUAGES
from tests.drawing.samples import AWKWARD

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("language", LANGUAGES)
def test_awkward_names_and_long_scores_are_drawn_and_stay_text(language):
    history = ((datetime(2026, 3, 1, tzinfo=UTC), 1500.0),)
    corners = tuple(Corner(name, 1500, history, odds=Odds(0.5, 16, 0, -16)) for name in (AWKWARD[0], "@everyone `*"))
    games = (Game(123456, date(2026, 3, 1), (2, 1), " ".join(["11-13"] * 25)),) * 5
    picture = VersusPicture(language, Versus("Main", corners, Record(1234, 1000, 21), games))
    assert Image.open(io.BytesIO(picture.draw())).width == 1000
    assert "@\u200beveryone \\`\\*" in picture.as_text()
    assert "1234–1000" in picture.alt_text()
