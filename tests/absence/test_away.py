"""`/away` and `/referee retire`."""

from bot.features.ladders import ladders
from tests.support import queues
from tests.support.challenges import accepted
from tests.support.leagues import add_league
from tests.support.matches import beats, play, ratings, record
from tests.support.nights import labels
from tests.support.seasons import end_season


async def played(club):
    for winner, loser in [(club.otter, club.marten), (club.otter, club.badger), (club.marten, club.badger)]:
        await play(club, winner, loser)


async def test_away_marks_the_board_and_ends_by_itself_while_decay_runs(club):
    await played(club)
    before = (await ratings(club))["Otter"]
    await club.run(club.mod, "board pin")
    await club.run_jobs()
    board = club.posts()[-1]
    assert (await club.run(club.otter, "away", until="9 February")).private
    await club.run_jobs()
    assert board.text.count("away") == 1
    assert "Otter" not in (await club.run(club.marten, "opponents")).text
    assert "Otter is away until" in (await club.run(club.marten, "challenge", opponent=club.otter)).refusal
    assert "Accept" in (await club.run(club.marten, "challenge", opponent=club.otter, when="10 Feb 9:00")).buttons

    await club.restart(days=39, hours=12)
    await club.run_jobs()
    assert "away" in board.text
    await club.advance(hours=12)
    await club.run_jobs()
    assert "away" not in board.text
    assert "Otter" in (await club.run(club.marten, "opponents")).text
    assert (await ratings(club))["Otter"] == round(before - 10, 2)


async def test_away_with_no_date_lasts_until_the_button(club):
    asked = await club.run(club.marten, "challenge", opponent=club.otter)
    playing = await accepted(club, club.badger, club.otter)
    answer = await club.run(club.otter, "away")
    await club.run_jobs()
    assert "This game is off" in asked.text
    assert "Enter a score" in playing.buttons
    await club.restart(days=400)
    refused = await club.run(club.otter, "challenge")
    assert "marked as away" in refused.refusal
    assert "Welcome back" in (await club.click(club.otter, refused, "I'm back")).text
    assert "not marked as away" in (await club.click(club.otter, answer, "I'm back")).refusal
    assert "Accept" in (await club.run(club.otter, "challenge")).buttons


async def test_away_refuses_unfit_dates_and_keeps_its_end_when_asked_again(club):
    for until, cause in [("yesterday", "has passed"), ("2 years", "more than a year"), ("a while", "cannot read")]:
        assert cause in (await club.run(club.otter, "away", until=until)).refusal
    assert (await club.run(club.otter, "away", until="Sunday")).text == (await club.run(club.otter, "away")).text


async def test_deleting_ones_data_forgets_the_absence(club):
    await club.run(club.otter, "away", until="2w")
    await club.click(club.otter, await club.run(club.otter, "privacy delete"), "Confirm")
    assert await club.core.db.quick.value("SELECT count(*) FROM absences") == 0


async def test_a_retired_player_leaves_the_table_and_keeps_past_seasons(club):
    async def names(**options):
        text = (await club.run(club.heron, "leaderboard", **options)).text
        return [name for name in ("Otter", "Marten", "Badger") if name in text]

    await played(club)
    main = await ladders.pick(club.core, club.operator, "Main")
    await end_season(club.core, club.operator, main, keep=1)
    await club.advance(days=1)
    await played(club)
    before = await ratings(club)
    assert "is retired" in (await club.run(club.mod, "referee retire", player=club.otter, reason="Moved away")).text
    assert await ratings(club) == before
    assert await names() == ["Marten", "Badger"]
    assert await names(season="1") == ["Otter", "Marten", "Badger"]
    assert "Retired" in (await club.run(club.heron, "profile", player=club.otter)).text
    assert "Otter" not in (await club.run(club.marten, "opponents")).text
    assert "does not play here" in (await club.run(club.marten, "challenge", opponent=club.otter)).refusal
    assert "listed as retired" in (await club.run(club.otter, "challenge")).refusal
    assert "Moved away" in (await club.run(club.mod, "referee log")).text

    await club.advance(days=1)
    await end_season(club.core, club.operator, main, keep=1)
    await club.advance(days=1)
    assert "is back" in (await club.run(club.mod, "referee retire", name="Otter", back=True)).text
    await played(club)
    assert "Otter" in await names()
    assert await names(season="2") == ["Marten", "Badger"]
    seasons = (await club.run(club.mod, "season list")).text
    assert seasons.count("Otter") == 1
    # Without one win, Otter would still have been ahead in the season that closed without them.
    preview = await club.run(club.mod, "referee void", number=5, reason="A friendly")
    assert "Confirm" in preview.buttons
    assert "Its podium stays as it is" in preview.text


async def test_retiring_refusals_and_its_undo(club):
    await played(club)
    assert "never played" in (await club.run(club.mod, "referee retire", player=club.heron)).refusal
    assert "not retired" in (await club.run(club.mod, "referee retire", player=club.otter, back=True)).refusal
    done = await club.run(club.mod, "referee retire", player=club.otter)
    assert "already retired" in (await club.run(club.mod, "referee retire", player=club.otter)).refusal
    await club.click(club.mod, done, "Bring back")
    assert "1. Otter" in (await club.run(club.heron, "leaderboard")).text


async def test_a_retired_guest_who_is_linked_to_a_member_is_back(club):
    await queues.rate(club, {club.otter: 1500})
    await record(club.core, club.operator, [beats("Stoat", "Vole")])
    await club.run(club.mod, "referee retire", name="Stoat")
    await club.click(club.mod, await club.run(club.mod, "referee link", guest="Stoat", player=club.heron), "Confirm")
    assert "1. Heron" in (await club.run(club.heron, "leaderboard")).text


async def test_a_retired_player_is_no_regular_at_a_league_night(club):
    await add_league(club, "Otter, Marten, Vole")
    await club.run(club.mod, "referee retire", name="Vole")
    card = await club.run(club.mod, "league-admin open")
    assert labels(await club.click(club.mod, card, "Add players")) == [["Marten", "Otter"]]
