"""After a restore, what is posted agrees with the database again, and nothing is posted twice."""

import pytest

from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.seasons import confirmed


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "earlier.db"


def back_up(club, backup):
    assert ladderkeep("backup", backup, "--db", club.database).code == 0


async def restore(club, backup):
    await club.bot.close()
    assert (done := ladderkeep("restore", backup, "--db", club.database)).code == 0, done.err
    await club.restart()
    for _step in range(3):
        await club.run_jobs()


async def save(club, command, **options):
    answer = await club.click(club.mod, await club.run(club.mod, f"league-admin {command}", **options), "Save")
    await club.run_jobs()
    return answer


async def test_a_scheduled_end_that_comes_round_again_takes_over_its_podium(club, backup):
    await add_league(club, "Otter, Marten")
    await confirmed(club, "season end", when="tomorrow")
    back_up(club, backup)
    await club.advance(days=3)
    await restore(club, backup)
    [podium] = [post for post in club.posts() if "Season podium" in post.text]
    await save(club, "edit", number=1, players="Marten, Otter")
    assert "Congratulations, **Marten**!" in podium.text


async def test_a_correction_that_a_restore_undoes_leaves_the_posts(club, backup):
    await add_league(club)
    event = await save(club, "record", players=f"{club.otter.mention}, {club.marten.mention}")
    podium = await confirmed(club, "season end")
    await club.run_jobs()
    back_up(club, backup)
    await save(club, "edit", number=1, players="Marten, Otter")
    assert all("1. Marten" in post.text for post in (event, podium))
    await restore(club, backup)
    assert ["1. Otter" in post.text for post in (event, podium)] == [True, True]
