"""Tournaments beside challenges, bans, imports, leagues and other ladders, and at their smallest."""

import json
from random import Random

import pytest

from bot.scoring.league.event import Finish, Terms, settled
from bot.scoring.tournaments import MAX_ENTRANTS, Format, Plan, derive
from tests.support import cups, queues
from tests.support.cli import ladderkeep
from tests.support.draws import at_random, play, start
from tests.support.leagues import add_league, points
from tests.support.matches import ratings, report
from tests.support.seasons import confirmed
from tests.support.upkeep import deny_bot, edited


def shown(club):
    return json.loads(ladderkeep("tournament", "show", "--name", "Cup", "--json", "--db", club.database).out)


async def test_a_report_that_fits_several_games_asks_which(club):
    otter, marten = everyone = cups.field(club, 2)
    await cups.started(club, "single", everyone)
    await cups.started(club, "single", everyone, name="Shield")
    challenge = await club.run(otter, "challenge", opponent=marten)
    await club.click(marten, challenge, "Accept")

    question = await report(club, otter, marten)
    assert question.buttons == ["Cup", "Shield", "Challenge: Main", "Another game", "Cancel"]
    await club.click(otter, question, "Challenge: Main")
    await club.click(marten, cups.last_match(club), "Confirm")
    assert "Reported as match #1" in challenge.text
    await club.click(marten, await report(club, marten, otter), "Shield")
    await club.click(otter, cups.last_match(club), "Confirm")
    assert (await cups.places(club, "Shield"))["Marten"] == 1
    assert await cups.ready(club, "Cup") == [("Otter", "Marten")]


async def test_a_queues_game_is_reported_before_the_same_players_game_of_a_draw(club):
    otter, marten = everyone = cups.field(club, 2)
    await cups.started(club, "single", everyone)
    game = await queues.start(club, everyone)
    assert "🏆" not in (await report(club, otter, marten)).text
    assert "Reported as match #1" in game.text
    assert await cups.ready(club) == [("Otter", "Marten")]


async def test_a_draw_is_entered_by_its_players_or_for_the_only_game(club):
    await cups.started(club, "round_robin", cups.field(club, 4))
    assert "several games" in (await cups.admin(club, "result", draw=True)).refusal
    for typed in ({"players": "Otter, Heron"}, {"players": "Otter, Heron, Badger", "draw": True}):
        assert "both sides of a draw" in (await cups.admin(club, "result", **typed)).refusal
    drawn = await cups.admin(club, "result", players=f"<@{club.otter.id}> Heron", draw=True, score="1-1")
    assert "**Otter** drew with **Heron** · 1–1" in drawn.text
    assert "**Marten** drew with **Badger**" in (await cups.admin(club, "result", draw=True)).text

    await cups.confirmed(club, "cancel")
    assert [game["status"] for game in shown(club)["games"]] == ["done"] * 2 + ["waiting"] * 4


async def test_a_team_is_named_by_several_of_its_players(club):
    *_others, stoat, vole = everyone = cups.field(club, 6)
    await cups.started(club, "round_robin", everyone, team_size=2)
    assert "is not in Cup" in (await cups.admin(club, "result", winner="Otter, Heron")).refusal
    match = await cups.admin(club, "result", winner="Marten, Otter", loser=f"<@{stoat.id}> <@{vole.id}>")
    assert "**Otter** and **Marten** beat **Stoat** and **Vole**" in match.text


async def test_a_lobbys_order_finds_its_tournament(club):
    everyone = cups.field(club, 6)
    await cups.started(club, "lobbies", everyone[:3], rounds=1)
    await cups.started(club, "lobbies", everyone[3:], name="Shield", rounds=1)
    assert "played in lobbies" in (await cups.admin(club, "result", players="Vole, Heron, Stoat", score="1-0")).refusal
    await cups.admin(club, "result", players=f"Vole, <@{club.heron.id}>, Stoat")
    assert await cups.places(club, "Shield") == {"Vole": 1, "Heron": 2, "Stoat": 3}


async def test_a_ban_says_what_an_unban_will_not_undo(club):
    await cups.started(club, "single", cups.field(club, 4))
    assert "also out of Cup" in (await club.run(club.mod, "referee ban", player=club.marten, reason="Rude")).text
    await club.run(club.mod, "referee unban", player=club.marten)
    await cups.confirmed(club, "add", players="Marten")
    assert ("Marten", "Badger") in await cups.ready(club)


async def test_an_unrated_game_is_in_no_imports_table_and_its_winner_has_the_title(club):
    otter, marten = everyone = cups.field(club, 2)
    await cups.started(club, "single", everyone, rated=False)
    await cups.claim(club, otter, marten)
    preview = await club.run(club.mod, "data import", file=("a.csv", b"date,winner,loser\n2026-01-01,Otter,Marten\n"))
    assert "confirms: #1" in preview.text
    assert "1548" not in preview.text
    await club.click(club.mod, preview, preview.buttons[0])
    assert await ratings(club) == {}
    assert "🏆 Cup" in (await club.run(marten, "profile", player=otter)).text


async def test_a_leagues_event_follows_a_moved_match_a_new_winner_a_void_and_a_restore(club):
    await add_league(club, formula="p - f + 1")
    await cups.started(club, "single", cups.field(club, 4), league="Poker")
    await club.run(club.mod, "ladder create", name="Side", kind="elo")
    await cups.play_out(club)

    async def after(command, **options):
        await cups.refereed(club, command, reason="A slip", **options)
        await club.run_jobs()
        assert await cups.problems(club) == []
        return await points(club)

    as_played = await after("edit", number=3, ladder="Side")
    assert as_played["Otter"] == 4
    flipped = await after("edit", number=3, winners="Marten", losers="Otter")
    assert flipped == {**as_played, "Marten": 4, "Otter": 3}
    assert await after("void", number=1) == {}
    assert not cups.podiums(club)
    assert await after("restore", number=1) == flipped
    assert "**Marten** wins" in cups.podiums(club)[0].text


async def test_undoing_the_import_that_made_its_ladder_and_guests_leaves_a_tournament_whole(club):
    preview = await club.run(club.mod, "data import", file=("a.csv", b"date,winner,loser\n2025-12-01,ace,bolt\n"))
    await club.click(club.mod, preview, preview.buttons[0])
    await cups.admin(club, "create", name="Cup", format="single")
    await cups.admin(club, "add", players="ace, bolt")
    await cups.admin(club, "start")
    await club.click(club.mod, await club.run(club.mod, "data undo"), "Undo this import")
    await cups.admin(club, "result", winner="bolt")
    assert await cups.places(club) == {"bolt": 1, "ace": 2}


@pytest.mark.parametrize("format_", ["double", "swiss", "lobbies"])
async def test_when_everyone_withdraws_the_last_one_has_won(club, format_):
    *leavers, badger = everyone = cups.field(club, 3)
    await cups.started(club, format_, everyone)
    for each in leavers:
        await club.click(each, await club.run(each, "tournament leave"), "Confirm")
    assert "is over" in (await club.run(badger, "tournament leave")).refusal
    assert shown(club)["standings"][0] == {"rank": 1, "name": "Badger"}
    assert await cups.problems(club) == []


def test_the_places_of_the_largest_knockout_fit_a_leagues_event():
    history = play(start(Plan(Format.SINGLE), MAX_ENTRANTS), at_random(Random(1)))
    finishes = settled(Terms(), [Finish(each.rank) for each in derive(history).places])
    assert [each.place for each in finishes].count(257) == 256


async def test_a_game_that_could_not_be_announced_is_once_the_bot_may_post(club):
    otter, marten, *_rest = players = cups.field(club, 4)
    await cups.started(club, "single", players)
    deny_bot(club, club.channel, send_messages=True)
    for winner in ("Otter", "Marten"):
        await cups.admin(club, "result", winner=winner)
    await club.run_jobs()
    assert cups.open_cards(club) == []
    deny_bot(club, club.channel)
    await club.run_jobs()
    assert "Final" in cups.card_of(club, otter, marten).text


async def test_an_event_that_a_moderator_voided_stays_void_through_corrections(club):
    await add_league(club, formula="p - f + 1")
    await cups.started(club, "single", cups.field(club, 2), league="Poker")
    await cups.play_out(club)
    await confirmed(club, "league-admin void", number=1, reason="A friendly")
    for command, options in (("void", {}), ("restore", {}), ("edit", {"winners": "Marten", "losers": "Otter"})):
        await cups.refereed(club, command, number=1, reason="A slip", **options)
        await club.run_jobs()
        assert await points(club) == {}
    await confirmed(club, "league-admin restore", number=1, reason="It counts")
    assert await points(club) == {"Marten": 2, "Otter": 1}


@pytest.mark.parametrize("owner", ["tournament", "queue"])
async def test_an_open_games_card_follows_its_players_ratings(club, owner):
    await club.click(club.badger, await report(club, club.otter, club.badger), "Confirm")
    if owner == "queue":
        card = await queues.start(club, [club.otter, club.marten], team_size=1)
    else:
        await cups.started(club, "single", [club.otter, club.marten])
        card = cups.card_of(club, club.otter, club.marten)
    for command, rating in (("void", 1500), ("restore", 1548)):
        await cups.refereed(club, command, number=1, reason="A slip")
        await club.run_jobs()
        assert f"Otter: {rating} (" in card.text
    await confirmed(club, "season end")
    await club.run_jobs()
    assert "Otter: 1524 (" in card.text

    edits = edited(club).count(card.id)
    await club.click(club.badger, await report(club, club.heron, club.badger), "Confirm")
    await club.run_jobs()
    assert edited(club).count(card.id) == edits
