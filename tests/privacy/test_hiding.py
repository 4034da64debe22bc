"""What hiding does to cards, closed seasons and one's own view. The walk checks that nothing leaks."""

import pytest

from bot.core import people
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import stakes, views
from bot.features.stats import profiles, rivals
from tests.support import seasons
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.matches import play, report
from tests.support.refereeing import confirmed, dispute
from tests.support.upkeep import requests, win

NOT_SHOWN = "Ratings are not shown"


async def hide(club, member, hidden=True):
    await club.run(member, "privacy hide", hidden=hidden)


async def delete(club, member):
    await club.click(member, await club.run(member, "privacy delete"), "Confirm")


async def play_a_season(club):
    """On a ladder and in a league, Marten is first, Otter second and Badger third."""
    await win(club, club.marten, club.badger)
    await win(club, club.marten, club.otter)
    await add_league(club, "Marten, Otter, Badger")


async def end_both_seasons(club):
    await club.advance(days=2)
    return [await seasons.confirmed(club, "season end", **each) for each in ({"ladder": "Main"}, {"league": "Poker"})]


def places_in_the_terminal(club):
    commands = (["leaderboard", "--at", "2026-01-01"], ["league", "standings", "--season", "1"])
    tables = [ladderkeep(*command, "--json", "--db", club.database).json() for command in commands]
    return [[(row["rank"], row["name"]) for row in table] for table in tables]


async def test_use_cases_withhold_unless_told_who_looks_in_private(club):
    await win(club, club.marten, club.otter)
    await hide(club, club.marten)
    core, operator = club.core, club.operator
    ladder = await ladders.pick(core, operator, None)
    pair = [await people.by_name(core, club.guild.id, name) for name in ("Marten", "Otter")]
    assert (await views.show(core, club.guild.id, 1)).changes == {}
    for refused in (
        profiles.profile(core, ladder, pair[0]),
        rivals.versus(core, ladder, *pair),
        stakes.chart(core, operator, None, [[*map(people.person_of, pair)]]),
        views.history(core, club.guild.id, None, pair[0].id, 1),
    ):
        with pytest.raises(UserError, match="keep their results private"):
            await refused


async def test_he_sees_his_own_figures_in_private_unless_another_player_hides_too(club):
    await win(club, club.marten, club.otter)
    await win(club, club.marten, club.otter, ladder="Blitz")
    old = await club.run(club.marten, "profile", ladder="Blitz")
    posted = old.text
    await hide(club, club.marten)
    for own in (
        await club.choose(club.marten, old, [old.menus[0]["options"][0]["value"]]),
        await club.run(club.marten, "match show", number=1),
        await club.run(club.marten, "match history", player=club.marten),
    ):
        assert own.private
        assert "1548" in own.text
    assert old.text == posted
    assert (await club.run(club.marten, "match stakes", players="Otter", ladder="Main")).private
    assert "ratings not shown" in (await club.run(club.otter, "match history", player=club.otter)).text
    await hide(club, club.otter)
    assert NOT_SHOWN in (await club.run(club.marten, "match show", number=1)).text


async def test_posted_cards_follow_hiding_and_coming_back(club):
    played = await play(club, club.marten, club.otter)
    await add_league(club)
    await club.click(club.mod, await club.run(club.mod, "league-admin record", players="Marten, Otter"), "Save")
    event = club.posts()[-1]
    await dispute(club, club.badger, club.marten)
    alert = club.posts()[-1]
    await hide(club, club.marten)
    await club.run_jobs()
    assert "**Marten** beat **Otter**" in played.text
    assert all(NOT_SHOWN in card.text and "→" not in card.text for card in (played, alert))
    assert alert.buttons == ["Uphold", "Correct", "Void"]
    assert "Marten" not in event.text
    assert "2 players. 2. Otter, 1" in event.text

    await hide(club, club.marten, False)
    await club.run_jobs()
    assert "**Marten** 1500 → 1548" in played.text
    assert "1. Marten, 2" in event.text


async def test_an_old_card_that_cannot_be_edited_is_tried_once(club):
    card = await play(club, club.marten, club.otter)
    club.env.inject_error("PATCH", f"*/messages/{card.id}", status=400, code=50083, times=100)
    await hide(club, club.marten)
    await club.run_jobs()
    await report(club, club.otter, club.badger)
    await club.advance(hours=1)
    assert len(requests(club, "PATCH", f"/messages/{card.id}")) == 1


@pytest.mark.parametrize(("leave", "name"), [(hide, "Marten"), (delete, "Deleted player 1")])
async def test_a_past_champion_who_leaves_keeps_the_place(club, leave, name):
    await play_a_season(club)
    await end_both_seasons(club)
    await leave(club, club.marten)

    assert places_in_the_terminal(club) == [[(2, "Otter"), (3, "Badger")]] * 2
    for command in ("leaderboard", "league standings"):
        table = (await club.run(club.otter, command, season="1")).text
        assert "1 hidden. 2. Otter" in table
        assert name not in table
    for source in ({"ladder": "Main"}, {"league": "Poker"}):
        listed = await club.run(club.mod, "season list", **source)
        assert f"🥇 {name}  🥈 Otter  🥉 Badger" in listed.text
        await club.choose(club.mod, listed, ["1"])
        assert f"1. {name}. 2. Otter, " in club.posts()[-1].text
    assert await titles(club, "Otter") == [2, 2]


async def titles(club, name):
    player = await people.by_name(club.core, club.guild.id, name)
    ladder = await ladders.pick(club.core, club.operator, "Main")
    return [title.place for title in (await profiles.profile(club.core, ladder, player)).titles]


async def test_someone_hidden_when_a_season_ends_never_displaces_its_champion(club):
    await play_a_season(club)
    await hide(club, club.marten)
    assert all("Congratulations, **Otter**" in post.text for post in await end_both_seasons(club))
    await hide(club, club.marten, False)
    assert places_in_the_terminal(club) == [
        [(None, "Marten"), (1, "Otter"), (2, "Badger")],
        [(1, "Otter"), (2, "Badger")],
    ]
    assert (await titles(club, "Otter"), await titles(club, "Marten")) == ([1, 1], [])
    past = await club.run(club.marten, "leaderboard", season="1")
    assert "Hidden from the board" in (await club.click(club.marten, past, "Find me")).refusal


async def test_a_step_shared_with_a_hidden_player_shows_no_figure(club):
    await add_league(club, "Marten = Otter, Badger")
    await seasons.confirmed(club, "season end")
    await hide(club, club.marten)
    await club.choose(club.mod, await club.run(club.mod, "season list"), ["1"])
    assert "1. Marten. 1. Otter. 3. Badger, 1 pts" in club.posts()[-1].text


async def test_the_terminal_leaves_out_the_hidden_and_the_deleted(club):
    await play_a_season(club)
    await hide(club, club.marten)
    await delete(club, club.badger)
    assert places_in_the_terminal(club) == [[(1, "Otter")]] * 2


async def test_a_correction_shows_the_others_who_move(club):
    await win(club, club.otter, club.marten)
    await win(club, club.otter, club.badger)
    await hide(club, club.marten)
    done = await confirmed(club, "referee void", number=1, reason="Twice")
    assert "3 players affected" in done.text
    assert "→ 1452" in done.text
    assert "Not shown, to keep a hidden rating private: Marten, Otter" in done.text


async def test_correcting_an_event_keeps_its_hidden_player(club):
    await add_league(club, "Marten, Otter")
    await hide(club, club.marten)
    await club.click(club.mod, await club.run(club.mod, "league-admin edit", number=1, name="Opener"), "Save")
    await hide(club, club.marten, False)
    assert "1. Marten, 2. 2. Otter, 1" in (await club.run(club.otter, "league event")).text


async def test_a_recap_names_no_gain_that_came_from_hidden_players_alone(club):
    await win(club, club.otter, club.marten)
    await win(club, club.badger, club.heron)
    await hide(club, club.marten)
    await club.run(club.mod, "board recap")
    await club.advance(days=5)
    assert "Climbers: Badger (+48)." in club.posts()[-1].text
