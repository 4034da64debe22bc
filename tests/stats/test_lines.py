"""Trends and graphs."""

import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from bot.core import people
from bot.features.ladders import ladders, standings
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.stats import profiles, rivals
from bot.features.stats.pictures.timeline import Timeline
from tests.support.matches import play
from tests.support.refereeing import confirmed


async def otter_history(club):
    ladder = await ladders.pick(club.core, club.operator, None)
    return (await profiles.profile(club.core, ladder, await people.by_name(club.core, club.guild.id, "Otter"))).history


async def test_lines_start_from_the_imported_rating(club):
    sheet = b"player,rating\nOtter,1000\nMarten,2000\n"
    await club.click(club.mod, await club.run(club.mod, "data import", file=("old.csv", sheet)), "Import")
    assert {earned for _at, earned, _shown in await otter_history(club)} == {1000}
    for _win in range(2):
        await confirmed(club, "referee record", winners="Otter", losers="Marten")
    ladder = await ladders.pick(club.core, club.operator, None)
    marten, otter = (row.trend for row in (await standings.board(club.core, ladder)).rows)
    assert (otter[0], marten[0], len(otter)) == (1000, 2000, 3)
    assert otter[0] < otter[1] < otter[2]
    earned = [earned for _at, earned, _shown in await otter_history(club)]
    assert earned[0] == 1000
    assert earned == sorted(earned)
    both = [await people.by_name(club.core, club.guild.id, name) for name in ("Otter", "Marten")]
    assert [corner.history[0][1] for corner in (await rivals.versus(club.core, ladder, *both)).corners] == [1000, 2000]
    assert (await club.run(club.mod, "profile", name="Otter")).image


async def test_a_nights_matches_are_apart_and_idle_days_are_level(club):
    for _night in range(2):
        for winner, loser in [(club.otter, club.marten), (club.badger, club.otter), (club.otter, club.heron)]:
            await play(club, winner, loser)
            await club.advance(minutes=10)
        await club.advance(days=20)
    history = await otter_history(club)
    moments = [at for at, _earned, _shown in history]
    line = zip(Timeline(moments).places(moments), history, strict=True)
    moves = [(x1 - x0, b[0] - a[0]) for (x0, a), (x1, b) in pairwise(line) if a[2] != b[2]]
    assert len(moves) == 6
    assert all(width > 0.1 and not elapsed for width, elapsed in moves)


def test_any_lines_run_forwards_and_fill_the_axis():
    chance, start = random.Random(3), datetime(1900, 1, 1, tzinfo=UTC)
    for _turn in range(200):
        moments = [start + timedelta(seconds=9 ** chance.uniform(0, 10)) for _each in range(chance.randint(2, 9))]
        lines = [sorted([each, *chance.choices(moments, k=chance.randint(0, 20))]) for each in moments[:2]]
        places = [Timeline(*lines).places(line) for line in lines]
        assert all(left < right for each in places for left, right in pairwise(each))
        assert (min(map(min, places)), max(map(max, places))) == pytest.approx((0, 1))


async def test_the_board_of_lobbies_has_games_played(club):
    for order in ("Otter, Marten, Badger, Heron", "Marten, Badger, Otter, Heron"):
        mentions = ", ".join(f"<@{getattr(club, name.lower()).id}>" for name in order.split(", "))
        await confirmed(club, "referee record", players=mentions)
    board = await standings.board(club.core, await ladders.pick(club.core, club.operator, None))
    assert "2 games · average place 2.0, top half 50%" in LeaderboardPicture("en", board).as_text()
