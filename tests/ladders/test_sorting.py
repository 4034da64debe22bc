"""`/leaderboard sort:`, in Discord and in the terminal."""

import json
from collections import Counter
from random import Random

import pytest

from bot.core.context import Person
from bot.features.matches import result
from storage import ratings
from storage.ledger import END
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record
from tests.support.seasons import end_season

DAY = 86400


@pytest.fixture
async def ladder(club):
    """Otter is 6–2, Marten 3–5, Badger 1–0 and Vole 0–3. Only the last two matches are of this week."""
    otter, marten, badger = map(club.person, (club.otter, club.marten, club.badger))
    old = [*[beats(otter, marten)] * 5, beats(otter, "Vole"), beats(marten, "Vole"), beats(marten, otter)]
    await record(club.core, club.operator, old, at=club.core.now() - 8 * DAY)
    return await record(club.core, club.operator, [beats(marten, otter), beats(badger, "Vole")])


async def board(club, sort, **options):
    return await club.run(club.otter, "leaderboard", sort=sort, **options)


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("wins", "1. Otter, 6. 2. Marten, 3. 3. Badger, 1. 4. Vole, 0."),
        ("win_rate", "1. Otter, 75%. 2. Marten, 38%."),
        ("streak", "1. Marten, 3. 2. Badger, 1."),
    ],
)
async def test_each_figure_orders_the_table(club, ladder, sort, expected):
    assert (await board(club, sort)).text.endswith(expected)


async def test_the_terminal_has_every_order(club, ladder):
    def table(*options):
        return json.loads(ladderkeep("leaderboard", "--json", "--db", club.database, *options).out)

    matches = table("--sort", "matches")
    assert [(row["rank"], row["figure"]) for row in matches] == [(1, 8), (1, 8), (3, 3), (4, 1)]
    assert "figure" not in table()[0]
    assert "Win rate" in ladderkeep("leaderboard", "--sort", "win_rate", "--db", club.database).out
    assert ladderkeep("leaderboard", "--sort", "luck", "--db", club.database).code == 2


async def test_a_peak_outlasts_a_fall_and_a_gain_is_of_the_last_seven_days(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await club.run(club.mod, "ladder rules", k_new=40, k_settled=40)
    await record(club.core, club.operator, [beats("Ash", "Birch")])
    await club.advance(days=7)
    await record(club.core, club.operator, [beats("Birch", "Ash"), beats("Cedar", "Elm")])
    # From 40 points behind, a win pays 40 / (1 + 10^(−40/400)) = 22.3.
    assert (await board(club, "gain")).text.endswith("1. Birch, +22. 2. Cedar, +20. 3. Elm, −20. 4. Ash, −22.")
    assert "3. Birch, 1502. 4. Elm, 1500." in (await board(club, "peak")).text
    await club.advance(days=7)
    assert "Nobody ranked has played in the last 7 days" in (await board(club, "gain")).text


async def test_pages_find_me_and_another_ladder_keep_the_order(club, ladder):
    await record(club.core, club.operator, [beats(f"Guest {n}", "Stoat") for n in range(9)])
    lobby = result.lobby([[Person(name)] for name in ("Ash", "Birch", "Cedar")])
    chess = await record(club.core, club.operator, [lobby] * 2, ladder="Chess")
    seen = await board(club, "wins", ladder="Main")
    await club.click(club.otter, seen, "Next ▶")
    assert seen.text.startswith("Most wins: Main")
    assert "page 2 of 2" in seen.text
    assert "1. Otter, 6" in (await club.click(club.otter, seen, "Find me")).text
    await club.choose(club.otter, seen, [str(chess.id)])
    assert "1. Ash, 2. 2. Birch, 0" in seen.text
    rates = await board(club, "win_rate", ladder="Main")
    assert "at least 5 matches" in rates.text
    assert "at least 5 matches" in (await club.click(club.badger, rates, "Find me")).refusal


async def test_corrections_hiding_and_seasons_are_followed(club, ladder):
    await club.click(club.mod, await club.run(club.mod, "referee void", number=9, reason="A friendly"), "Confirm")
    assert "1. Marten, 2." in (await board(club, "streak")).text
    await end_season(club.core, club.operator, ladder)
    await record(club.core, club.operator, [beats(club.person(club.marten), "Vole")])
    assert (await board(club, "streak")).text.endswith("1. Marten, 1.")
    await club.run(club.otter, "privacy hide")
    past = (await board(club, "wins", season="1")).text
    assert "1. Marten, 2" in past
    assert "Otter" not in past


async def test_a_gain_does_not_tell_what_a_hidden_player_was_worth(club, ladder):
    assert "Marten, +" in (await board(club, "gain")).text
    await club.run(club.otter, "privacy hide")
    shown = (await board(club, "gain")).text
    assert "1. Badger, +" in shown
    assert "Marten" not in shown


async def test_a_gain_is_the_sum_of_a_players_own_matches(club):
    chance, names = Random(3), ["Ash", "Birch", "Cedar", club.person(club.otter)]
    for day in range(9):
        await record(club.core, club.operator, [beats(*chance.sample(names, 2)) for _match in range(4)])
        preview = await club.run(club.mod, "referee adjust", name="Ash", points=10.0 + day, reason="A bonus")
        await club.click(club.mod, preview, "Confirm")
        await club.advance(days=1)
    await club.run(club.otter, "privacy hide")
    db, since = club.core.db.quick, club.core.now() - 5 * DAY
    steps = await db.all(
        "SELECT seq, player_id, earned - earned_before, outcome, hidden FROM steps "
        "JOIN players ON id = player_id WHERE at >= ?",
        since,
    )
    left_out, expected = {seq for seq, *_rest, outcome, hidden in steps if hidden or outcome is None}, Counter()
    for seq, player, change, *_rest in steps:
        if seq not in left_out:
            expected[player] += change
    assert len(expected) == 3
    assert await ratings.gains(db, 1, range(1, 9), (since, 0), END) == pytest.approx(expected)
