"""`/wheel odds` and `/wheel compare`."""

import pytest

from bot.features.wheels.files import dump_document
from tests.support.wheel_league import add_league, add_wheel
from tests.support.wheels import document


def upload(*sectors, **top):
    return "wheel.toml", dump_document(document(*sectors, **top)).encode()


async def test_anyone_can_analyse_a_file_and_nothing_is_saved(club):
    file = upload({"name": "@everyone", "cash": 10, "weight": 3}, {"name": "Thirty", "cash": 30}, trigger=0.01)
    seen = await club.run(club.otter, "wheel odds", file=file, bet=2.0)
    assert seen.image
    assert "Value 30 · variance 300 · RTP share 15%" in seen.text
    assert "Thirty: chance 25%, 50% of the value" in seen.text
    assert "@everyone" not in seen.message.embeds[0].description
    assert "no wheel here yet" in (await club.run(club.otter, "wheel odds")).refusal


async def test_a_leagues_wheel_has_no_rtp_share_but_a_file_has(club):
    await add_wheel(club, await add_league(club), {"cash": 6})
    assert "RTP" not in (await club.run(club.otter, "wheel odds")).text
    assert "RTP share 600%" in (await club.run(club.otter, "wheel odds", file=upload({"cash": 6}))).text


async def test_a_long_list_of_sectors_is_attached(club):
    seen = await club.run(club.otter, "wheel odds", file=upload(*({"cash": number} for number in range(64))))
    # 63 of the 2,016 that the prizes add up to.
    assert seen.files["odds.txt"].decode().endswith("• #64 (1.6%): pays 63 · 3.1% of the value")


async def test_a_hard_wheel_is_simulated_in_a_worker(club):
    file = upload({"cash": [0, 6], "mystery": [{"cash": [0, 6]}]}, max_win=6)
    assert "± is one standard error" in (await club.run(club.otter, "wheel odds", file=file)).text


async def test_saved_wheels_are_chosen_by_name(club):
    league = await add_league(club)
    await add_wheel(club, league, {"cash": 1}, name="Small")
    await add_wheel(club, league, {"cash": 4}, {"cash": [0, 2]}, name="Большое", bet=2)
    assert [choice["value"] for choice in await club.complete(club.otter, "wheel odds", "wheel", "бол")] == ["Большое"]
    assert "Which wheel?" in (await club.run(club.otter, "wheel odds")).refusal
    assert "no wheel called" in (await club.run(club.otter, "wheel odds", wheel="Huge")).refusal
    assert "Value 5 " in (await club.run(club.otter, "wheel odds", wheel="большое")).text
    assert "Worth the most: “#1”" in (await club.run(club.otter, "wheel compare", wheel="Большое")).text


async def test_the_three_kinds_of_prize_side_by_side(club):
    prizes = {"cash": "25", "spins": "10", "multiplier": "2"}
    text = (await club.run(club.otter, "wheel compare", **prizes, spin_value="1.8", base="12")).text
    for expected in ("Cash: worth 25", "Free spins: worth 18", "Multiplier: worth 24", "Averages alone cannot tell"):
        assert expected in text
    seen = await club.run(club.otter, "wheel compare", **prizes, spin_value="0: 70%, 6: 30%", base="0: 50%, 24: 50%")
    assert seen.image
    assert "Worth the most: “Cash”. Swings the most: “Multiplier”." in seen.text


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("odds", {"file": upload({"name": "Bad", "weight": -1})}, "Sector “Bad”: “weight” cannot be negative"),
        ("odds", {"file": upload({"name": "Loop", "respin": True})}, "Sector “Loop”: it is part of an endless loop"),
        ("odds", {"file": ("wheel.png", b"\x89PNG")}, "TOML text in UTF-8"),
        ("odds", {"file": ("big.toml", b"#" * 300_000)}, "at most 256 KB"),
        ("odds", {"file": upload({}), "wheel": "Bonus"}, "not both"),
        ("compare", {"cash": "5"}, "at least two prizes"),
        ("compare", {"cash": "lots", "multiplier": "2"}, "“lots” is not a number"),
        ("compare", {"cash": "5", "spins": "10"}, "say what a free spin pays"),
        ("compare", {"cash": "5", "wheel": "Bonus"}, "not both"),
        ("spin", {}, "no wheel here yet"),
    ],
    ids=range(10),
)
async def test_refusals(club, command, options, message):
    assert message in (await club.run(club.otter, f"wheel {command}", **options)).refusal
