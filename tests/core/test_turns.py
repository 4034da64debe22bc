"""Heavy work is done for one request of a user at a time, and the others are refused before any of it."""

import sys
from unittest.mock import Mock

import pytest

from bot.scoring.league.points import score_event
from cogs.leagues.formula_option import read_formula
from tests.support.wheel_league import add_league

WHEEL = ("wheel.toml", b'[[sector]]\nname = "Five"\nweight = 1\ncash = 5\n')
SHEET = ("night.csv", b"place,player\n1,Otter\n2,Marten\n")


def refused(answers):
    return sum("still being worked on" in seen.text for seen in answers)


async def test_of_twelve_previews_at_once_only_one_is_parsed_or_scored(club, monkeypatch):
    parsed, scored = Mock(wraps=read_formula), Mock(wraps=score_event)
    monkeypatch.setattr("cogs.leagues.formula_option.read_formula", parsed)
    monkeypatch.setattr("bot.features.leagues.results.score_event", scored)
    answers = await club.together(
        *(club.run(club.otter, "league preview", formula=f"p - f + {n}", players=100, place=1) for n in range(12))
    )
    assert refused(answers) == 11
    assert parsed.call_count == 1
    assert scored.call_count == 2, "once for the place, and once for the chart"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("wheel odds", {"file": WHEEL}),
        ("wheel compare", {"cash": "5", "multiplier": "3"}),
        ("poker equity", {"hands": "AsAh 2s2d"}),
        ("poker icm", {"stacks": "5000 3000 2000", "payouts": "50 30"}),
        ("league preview", {}),
        ("league-admin formula", {"formula": "100 / f"}),
        ("league-admin record", {"sheet": SHEET}),
    ],
)
async def test_one_request_at_a_time(club, command, options):
    await add_league(club)
    with club.bot.core.workers.turn(club.mod.id):
        assert refused([await club.run(club.mod, command, **options)]) == 1
    assert refused([await club.run(club.mod, command, **options)]) == 0


@pytest.mark.parametrize(
    ("command", "options"), [("ladder backtest", {}), ("ladder rules", {"k_new": 20.0, "scope": "season"})]
)
async def test_a_ladder_is_not_replayed_during_another_request(club, command, options):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    with club.core.workers.turn(club.mod.id):
        assert "still being worked on" in (await club.run(club.mod, command, **options)).refusal


async def test_others_do_not_wait_for_a_users_turn(club):
    with club.core.workers.turn(club.otter.id):
        assert "82.22%" in (await club.run(club.marten, "poker equity", hands="AsAh 2s2d")).text


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is set on Linux only")
async def test_a_wheel_file_made_to_eat_memory_meets_the_cap(club):
    keys = "".join(f"k{n}{'.a' * 499} = 1\n" for n in range(255))
    seen = await club.run(club.otter, "wheel odds", file=("wheel.toml", keys.encode()))
    assert "more than 256 MB" in seen.refusal
