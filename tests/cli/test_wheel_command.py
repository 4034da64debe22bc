import pytest

from bot.features.wheels.files import dump_document
from tests.support.cli import ladderkeep
from tests.support.wheels import document


@pytest.fixture
def saved(tmp_path):
    def save(*sectors, **top):
        path = tmp_path / "wheel.toml"
        path.write_text(dump_document(document(*sectors, **top)), encoding="utf-8")
        return path

    return save


def test_json_is_in_units_of_the_bet(saved):
    path = saved({"name": "Ten", "cash": 10, "weight": 3}, {"name": "Thirty", "cash": 30}, trigger=0.01)
    found = ladderkeep("wheel", path, "--bet", 2, "--json").json()
    assert (found["ev"], found["variance"], found["rtp"]) == pytest.approx((30, 300, 0.15))
    sectors = [(sector["name"], sector["probability"], sector["ev"]) for sector in found["sectors"]]
    assert sectors == [("Ten", 0.75, 20), ("Thirty", 0.25, 60)]


def test_json_gives_bounds_for_what_is_not_known(saved):
    found = ladderkeep("wheel", saved({"spins": 10, "spin_value": 1.8}, {"cash": 2}), "--json").json()
    assert (found["ev"], found["variance"], found["variance_bounds"]) == (10, None, [64, None])
    found = ladderkeep("wheel", saved({"base": 12, "cap": 50}), "--json").json()
    assert (found["ev"], found["ev_bounds"], found["rtp"], found["sectors"][0]["ev"]) == (None, [0, 12], None, None)


def test_report_and_picture_of_a_ready_made_wheel(tmp_path):
    run = ladderkeep("wheel", "loyalty", "--tokens", 4, "--png", tmp_path / "odds.png")
    # Weights 10, 5, 6 and 2 on 1, 5, 2 and 10 points: 67 / 23.
    assert "Value 2.91" in run.out
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


def test_compare(saved):
    run = ladderkeep("wheel", saved({"name": "Cash", "cash": 25}, {"name": "Range", "cash": [0, 40]}), "--compare")
    assert "Worth the most: “Cash”.\nSwings the most: “Range”." in run.out


@pytest.mark.parametrize(
    ("sector", "options", "message"),
    [
        ({"name": "Bad", "weight": -1}, [], "Sector “Bad”: “weight” cannot be negative"),
        ({}, ["--bet", "nan"], "The bet must be from"),
        ({}, ["--tokens", "-1"], "tokens must be from 0"),
    ],
)
def test_refusals(saved, sector, options, message):
    run = ladderkeep("wheel", saved(sector), "--json", *options)
    assert (run.code, run.out) == (1, "")
    assert message in run.err


def test_missing_file(tmp_path):
    assert "No such file" in ladderkeep("wheel", tmp_path / "none.toml").err
