"""A match that a game server sends and people also enter counts once, and a rematch counts by itself."""

from datetime import UTC, datetime

import pytest

from bot.core import people
from tests.support import cups, queues
from tests.support.matches import play, report
from tests.support.privacy import delete

WIN = {"sides": [["Otter"], ["Badger"]], "score": "3-1"}
LOSS = {"sides": [["Badger"], ["Otter"]], "score": "3-1"}


async def send(api, match=WIN, **more):
    answer = await api.post("/-/ladders/1/matches", json=match | more)
    assert answer.status_code == 201, answer.text
    return answer.json()


async def statuses(club):
    """Of the matches after the fixture's two."""
    return await club.core.db.quick.column("SELECT status FROM matches WHERE number > 2 ORDER BY number")


@pytest.mark.parametrize("minutes", [0, 600])
async def test_a_player_who_reports_a_sent_match_is_asked(club, api, minutes):
    await send(api)
    await club.advance(minutes=minutes)
    asked = await report(club, club.badger, club.otter, "loss")
    assert "This looks like match #3" in asked.text
    assert ("just been counted" in asked.text) == (not minutes)
    assert "counts once" in (await club.click(club.badger, asked, "Same game")).text
    assert await statuses(club) == ["confirmed"]

    await club.click(club.otter, await report(club, club.otter, club.badger), "Another game")
    assert await statuses(club) == ["confirmed", "pending"]
    assert (await send(api))["number"] == 4
    assert await statuses(club) == ["confirmed"] * 2


async def test_nobody_is_asked_about_another_result_or_another_day(club, api):
    await send(api)
    await report(club, club.badger, club.otter)
    await club.advance(hours=25)
    await report(club, club.otter, club.badger)
    assert len(await statuses(club)) == 3


@pytest.mark.parametrize(("said", "score"), [("win", None), ("win", "3-2"), ("loss", "1-3")])
async def test_an_open_report_takes_the_sent_result(club, api, said, score):
    card = await report(club, club.otter, club.badger, said, **({"score": score} if score else {}))
    match = await send(api)
    assert (match["number"], match["sides"][0], match["score"]) == (3, ["Otter"], "3-1")
    assert match["players"][0][0]["after"] > match["players"][0][0]["before"]
    await club.run_jobs()
    assert "Confirm" not in card.buttons
    assert await statuses(club) == ["confirmed"]


@pytest.mark.parametrize("who", ["players", "a moderator"])
async def test_a_match_that_counts_stands_for_one_sent_match(club, api, who):
    if who == "players":
        await play(club, club.otter, club.badger)
    else:
        preview = await club.run(club.mod, "referee record", winners=club.otter.mention, losers=club.badger.mention)
        await club.click(club.mod, preview, "Confirm")
    await club.advance(minutes=30)
    assert [(await send(api, each))["number"] for each in (LOSS, WIN, WIN, WIN)] == [4, 3, 5, 6]


async def test_what_is_not_that_match(club, api):
    await play(club, club.otter, club.badger, score="3-1")
    assert (await send(api, reported=False))["number"] == 4
    await club.advance(minutes=6)
    assert (await send(api, score="3-0"))["number"] == 5
    await club.advance(hours=1)
    assert (await send(api))["number"] == 6


async def test_a_match_that_is_sent_late_is_found_by_its_time(club, api):
    played_at = datetime.fromtimestamp(club.core.now(), UTC).isoformat()
    await club.advance(hours=2)
    await play(club, club.otter, club.badger)
    await club.advance(hours=12)
    assert (await send(api, played_at=played_at))["number"] == 3


async def test_a_late_match_does_not_close_the_next_game_of_its_players(club, api):
    await queues.start(club, [club.otter, club.badger])
    await play(club, club.otter, club.badger)
    await queues.start(club, [club.otter, club.badger])
    assert [(await send(api))["number"] for _game in range(2)] == [3, 4]
    assert await club.core.db.quick.column("SELECT match_id FROM games ORDER BY id") == [3, 4]


async def test_a_sent_matchs_copy_in_a_results_channel_follows_corrections_hiding_and_deletion(club, api):
    results = club.guild.create_text_channel("results")
    await queues.configure(club, results_channel=results.id)
    await queues.start(club, [club.otter, club.badger])
    await send(api)
    await club.run_jobs()
    [copy] = club.posts(results)
    assert "**Badger** 1548 →" in copy.text

    await club.click(club.mod, await club.run(club.mod, "referee void", number=2, reason="A test"), "Confirm")
    await club.run_jobs()
    assert "**Badger** 1500 →" in copy.text
    await club.run(club.badger, "privacy hide")
    await club.run_jobs()
    assert "1500" not in copy.text
    await delete(club, club.badger)
    await club.run_jobs()
    assert "Badger" not in copy.text


async def record(club, **options):
    return await club.run(club.mod, "referee record", winners=club.otter.mention, losers=club.badger.mention, **options)


@pytest.mark.parametrize("minutes", [0, 600])
async def test_a_moderator_who_records_a_sent_match_is_asked(club, api, minutes):
    await send(api)
    await club.advance(minutes=minutes)
    asked = await record(club, score="3-0")
    assert "This looks like match #3" in asked.text
    assert "Its score is 3-1" in asked.text
    answered = await club.click(club.mod, asked, "Same game")
    assert (answered.text, answered.buttons) == ("Nothing was added. Match #3 counts once.", [])
    assert await statuses(club) == ["confirmed"]

    await club.click(club.mod, await club.click(club.mod, await record(club), "Another game"), "Confirm")
    assert await statuses(club) == ["confirmed"] * 2


async def test_a_match_that_is_sent_between_the_preview_and_confirm_is_asked_about(club, api):
    preview = await record(club)
    await send(api)
    asked = await club.click(club.mod, preview, "Confirm")
    assert "counts once" in (await club.click(club.mod, asked, "Same game")).text
    assert await statuses(club) == ["confirmed"]


@pytest.mark.parametrize("said", ["win", "loss"])
async def test_a_moderators_record_settles_an_open_report_of_that_game(club, api, said):
    card = await report(club, club.otter, club.badger, said)
    preview = await club.click(club.mod, await record(club), "Same game: count it as typed")
    assert (await club.click(club.mod, preview, "Confirm")).private
    await club.run_jobs()
    assert "**Otter** beat **Badger**" in card.text
    assert "By Keeper" in card.text
    assert await statuses(club) == ["confirmed"]


async def test_a_guests_name_follows_a_rename_a_link_and_its_undoing(club, api):
    async def loser():
        return (await send(api, {"sides": [["Otter"], ["stoat"]], "guests": True}))["players"][1][0]["id"]

    guest = await loser()
    await club.run(club.mod, "referee rename", guest="Stoat", name="Ermine")
    assert await loser() == guest
    await cups.refereed(club, "link", guest="Ermine", player=club.heron)
    heron = await people.by_discord_id(club.core, club.guild.id, club.heron.id)
    assert await loser() == heron.id
    await cups.refereed(club, "link", guest="Ermine", undo=True)
    assert await loser() == (await people.by_name(club.core, club.guild.id, "Ermine")).id


async def test_a_linked_guests_name_is_refused_once_the_member_has_deleted_their_data(club, api):
    await cups.refereed(club, "link", guest="Stoat", player=club.heron)
    await delete(club, club.heron)
    answer = await api.post("/-/ladders/1/matches", json={"sides": [["Otter"], ["Stoat"]], "guests": True})
    assert answer.status_code == 422
    assert "deleted their data" in answer.text


@pytest.mark.parametrize("said", ["scheduled", "played_at"])
async def test_a_tournaments_game_is_not_taken_for_the_friendly_before_it(club, api, said):
    await play(club, club.otter, club.badger)
    await club.advance(minutes=20)
    await cups.started(club, "single", [club.otter, club.badger])
    await club.advance(minutes=20)
    value = said == "scheduled" or datetime.fromtimestamp(club.core.now(), UTC).isoformat()
    assert (await send(api, **{said: value}))["number"] == 4
    assert await cups.places(club) == {"Otter": 1, "Badger": 2}


async def test_a_scheduled_game_that_is_sent_late_is_still_the_one_that_was_reported(club, api):
    await queues.start(club, [club.otter, club.badger])
    await play(club, club.otter, club.badger)
    await club.advance(minutes=1)
    await queues.start(club, [club.otter, club.badger])
    await club.advance(minutes=10)
    assert (await send(api, scheduled=True))["number"] == 3


async def test_a_card_says_that_a_game_server_sent_its_match(club, api):
    await send(api)
    await report(club, club.otter, club.marten)
    await send(api, {"sides": [["Otter"], ["Marten"]]})
    shown = [await club.run(club.otter, "match show", number=number) for number in (2, 3, 4)]
    assert ["Sent by a game server" in each.text for each in shown] == [False, True, True]
    club.set_locale(club.otter, "ru")
    assert "прислал игровой сервер" in (await club.run(club.otter, "match show", number=3)).text
