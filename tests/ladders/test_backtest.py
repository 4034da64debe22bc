"""Backtests, in Discord and on the command line."""

from math import log

import pytest

from bot.core.context import Person
from bot.features.ladders import rules
from bot.features.matches import result
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record


async def pairs_that_repeat_their_result(club, pairs):
    """The later half is each pair's second match, which the first winner wins again."""
    return await record(club.core, club.operator, [beats(f"Strong {i}", f"Weak {i}") for i in range(pairs)] * 2)


def loss_at_a_lead_of(points):
    return log(1 + 10 ** (-points / 400))


async def test_it_compares_the_rules_with_plain_elo_and_tries_others_without_saving_them(club):
    ladder = await pairs_that_repeat_their_result(club, 40)
    seen = await club.run(club.mod, "ladder backtest")
    assert seen.private
    assert seen.image
    for expected in ("better than plain Elo", "40 matches scored", f"log-loss {loss_at_a_lead_of(96):.3f}"):
        assert expected in seen.text
    assert "worse than plain Elo" in (await club.run(club.mod, "ladder backtest", k_new=8)).text
    assert "same predictions" in (await club.run(club.mod, "ladder backtest", k_new=32)).text
    assert (await rules.current(club.core, ladder)).system.k_new == 96


async def test_too_few_matches_and_refusals(club):
    await pairs_that_repeat_their_result(club, 5)
    await record(club.core, club.operator, [result.lobby([[Person("Otter")], [Person("Marten")]])], ladder="Lobbies")
    assert "at least 30 scored, and this ladder has 5" in (await club.run(club.mod, "ladder backtest")).text
    assert "this ladder has 1" in (await club.run(club.mod, "ladder backtest", ladder="Lobbies")).text
    club.unhide("ladder", club.otter)
    assert "Only moderators" in (await club.run(club.otter, "ladder backtest")).refusal


async def test_the_command_line(club, tmp_path):
    await pairs_that_repeat_their_result(club, 40)
    report = ladderkeep("backtest", "--db", club.database, "--k-new", 200, "--json", "--png", tmp_path / "c.png").json()
    assert (report["matches"], report["scored"], report["verdict"]) == (80, 40, "better")
    assert report["rules"]["log_loss"] == pytest.approx(loss_at_a_lead_of(200))
    assert report["plain"]["log_loss"] == pytest.approx(loss_at_a_lead_of(32))
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")
    assert f"{loss_at_a_lead_of(96):.4f}" in ladderkeep("backtest", "--db", club.database).out


async def test_a_ladder_with_no_matches(club):
    await club.run(club.mod, "ladder create", name="New", kind="elo")
    report = ladderkeep("backtest", "--db", club.database, "--json").json()
    assert (report["verdict"], report["rules"]) == ("too few matches", None)
    assert "Too few matches" in (await club.run(club.mod, "ladder backtest")).text
