from random import Random

import pytest

from bot.features.wheels.pictures import ComparisonPicture, LandingPicture, OddsPicture
from bot.scoring.wheel import spin
from tests.support.wheels import COIN, analysed

WHEELS = {
    "pays nothing": [{"name": "$$"}],
    "many sectors": [{"name": f"Приз {n} " * 5, "cash": n**4, "weight": n} for n in range(64)],
    "only averages": [{"base": 12, "cap": 50}, {"spins": 3, "spin_value": 1}],
    "infinite variance": [{"respin": True, "next_multiplier": 2}, {"base_table": COIN, "weight": 2}],
}


@pytest.mark.parametrize("sectors", WHEELS.values(), ids=WHEELS)
def test_awkward_wheels_are_drawn(sectors):
    analysis = analysed(*sectors)
    landing = LandingPicture.of(analysis.wheel, spin(analysis.wheel, Random(1)), 1, "Рысь", "ru")
    for picture in (OddsPicture.of(analysis, 0.5, "ru"), ComparisonPicture.of(analysis, 1, "en"), landing):
        assert picture.draw().startswith(b"\x89PNG")
        assert len({picture, picture}) == 1
        assert 0 < len(picture.alt_text()) <= 1024


def test_repeated_sectors_share_a_row():
    one = {"name": "One", "cash": 1}
    text = OddsPicture.of(analysed(one, {"name": "*Seven*", "cash": 7}, one, one), 2, "en").as_text()
    assert "Value of a spin: 5\n" in text
    assert "What a spin pays: 2 (75%), 14 (25%)" in text
    assert "One: chance 75%, 30% of the value\n\\*Seven\\*: chance 25%, 70% of the value" in text


def test_the_landing_shows_the_last_wheel_and_every_turn():
    stages = {"Gold": [{"name": "Miss", "weight": 0}, {"name": "Five", "cash": 5}]}
    wheel = analysed({"name": "Up", "next": "Gold", "next_multiplier": 2}, stages=stages).wheel
    picture = LandingPicture.of(wheel, spin(wheel, Random()), 3, "Otter", "en")
    assert picture.slices[picture.winner].name == "Five"
    assert picture.as_text().splitlines()[1:] == ["Bonus points +30", "Up · chance 100%", "Five · ×2 · +30"]
