"""Ignoring a loss does not pay, and no report runs out unnoticed."""

import time

import pytest

from bot.app import downtime
from bot.features.matches import views
from tests.support.matches import ratings, report, side

HOUR = 3600


async def lapse(club):
    await club.advance(hours=49)
    await club.run_jobs()


async def ignored(club, *reporters):
    """Wins over Marten, who says nothing."""
    cards = [await report(club, each, club.marten, score=f"{n + 1}-0") for n, each in enumerate(reporters)]
    await lapse(club)
    return cards


async def filed(club, reporter, count):
    for _each in range(count):
        asked = await report(club, reporter, club.marten)
        if "Another game" in asked.buttons:
            await club.click(reporter, asked, "Another game")


async def hours_left(club, field="expires_at"):
    match = (await views.show(club.core, club.guild.id, 1)).match
    return round((getattr(match, field) - club.core.now()) / HOUR, 1)


async def test_the_reporter_is_told_and_it_stays_listed_for_a_week(club):
    [card] = await ignored(club, club.otter)
    text, notified = club.notified()[-1]
    assert "match #1 was not confirmed in time, so it does not count. Until" in text
    assert notified == [club.otter.id]
    assert await ratings(club) == {}
    for member in (club.otter, club.marten):
        assert "but still can be until" in (await club.run(member, "match pending")).text
    assert "Unanswered" in (await club.run(club.mod, "referee disputes")).text

    told = len(club.notified())
    await club.advance(days=7)
    await club.run_jobs()
    assert card.buttons == []
    assert [post.id for post in club.posts()] == [card.id]
    assert len(club.notified()) == told
    assert "no open reports" in (await club.run(club.marten, "match pending")).text
    assert "No match is waiting" in (await club.run(club.mod, "referee disputes")).text
    assert "Waiting for confirmation" in (await report(club, club.marten, club.heron)).text


async def test_a_late_confirmation_counts_where_the_match_was_played(club):
    [card] = await ignored(club, club.otter)
    await club.click(club.heron, await report(club, club.otter, club.heron), "Confirm")
    await club.advance(days=6)
    await club.click(club.marten, card, "Confirm")
    assert "**Otter** 1500 → 1548" in card.text
    assert not any("not confirmed in time" in post.text for post in club.posts())


async def test_a_stale_confirm_after_the_week_counts_nothing(club):
    await ignored(club, club.otter)
    stale = await club.run(club.marten, "match pending")
    await club.advance(days=7)
    assert "has expired" in (await club.click(club.marten, stale, "Confirm")).refusal
    assert await ratings(club) == {}


async def test_he_answers_each_loss_and_then_his_own_report_is_posted(club):
    cards = await ignored(club, club.otter, club.badger, club.heron)
    asked = await report(club, club.marten, club.mod)
    assert asked.private
    assert "3 reports have expired with no answer from you" in asked.text
    for label in ("Confirm #1", "Dispute #2"):
        await club.click(club.marten, asked, label)
    assert asked.buttons == ["Confirm #3", "Fix the result", "Dispute #3", "Cancel"]
    await club.click(club.marten, asked, "Confirm #3")
    await club.run_jobs()
    assert not asked.exists
    assert ["Confirmed" in card.text for card in cards] == [True, False, True]
    assert "Marten disputes it" in cards[1].text
    assert any("Match #2 needs a moderator" in post.text for post in club.posts())
    assert any("**Marten** beat **Keeper**" in post.text for post in club.posts())


async def test_he_can_confirm_a_loss_but_not_a_win(club):
    await ignored(club, club.otter)
    loss, win = await report(club, club.badger, club.marten), await report(club, club.heron, club.marten, "loss")
    await club.click(club.marten, loss, "Confirm")
    assert "Confirmed" in loss.text
    asked = await club.click(club.marten, win, "Confirm")
    assert "Waiting for confirmation" in win.text
    await club.click(club.marten, asked, "Confirm #1")
    assert "Confirmed" in win.text


async def test_lapsed_wins_wait_for_lapsed_losses_but_not_for_each_other(club):
    wins = [await report(club, each, club.marten, "loss") for each in (club.badger, club.heron)]
    await ignored(club, club.otter)
    await club.click(club.marten, await club.click(club.marten, wins[0], "Confirm"), "Confirm #3")
    await club.click(club.marten, wins[1], "Confirm")
    assert all("Confirmed" in card.text for card in wins)


@pytest.mark.parametrize("by_panel", [False, True])
async def test_he_cannot_queue_until_he_has_answered(club, by_panel):
    await ignored(club, club.otter)
    panel = await club.run(club.heron, "queue join", team_size=2)
    asked = await (club.click(club.marten, panel, "Join") if by_panel else club.run(club.marten, "queue join"))
    assert asked.private
    assert "Marten" not in panel.text
    await club.click(club.marten, asked, "Dispute #1")
    await club.run_jobs()
    [panel] = [post for post in club.posts() if "Leave" in post.buttons]
    assert "Marten" in panel.text


async def test_one_press_disputes_all_from_one_reporter(club):
    await filed(club, club.otter, 3)
    await ignored(club, club.badger)
    asked = await report(club, club.marten, club.heron)
    await club.click(club.marten, asked, "Dispute all 3 from Otter")
    assert asked.buttons == ["Confirm #4", "Fix the result", "Dispute #4", "Cancel"]
    assert (await club.run(club.mod, "referee disputes")).text.count("🚩 Disputed") == 3


async def test_the_same_press_is_in_the_pending_list_and_skips_what_has_moved_on(club):
    await filed(club, club.otter, 3)
    listed = await club.run(club.marten, "match pending")
    await club.click(club.otter, club.posts()[0], "Withdraw")
    await club.click(club.marten, listed, "Dispute all 3 from Otter")
    assert listed.text == "2 matches have gone to the moderators."
    assert (await club.run(club.otter, "match pending")).buttons == []


async def test_one_answer_frees_a_whole_side_and_the_reporters_side_is_never_held(club):
    stoat = club.member("Stoat")
    card = await club.run(
        club.otter, "match teams", winners=side(club.otter, stoat), losers=side(club.marten, club.heron)
    )
    await lapse(club)
    assert not (
        await club.run(stoat, "match teams", winners="Stoat, Otter", losers=side(club.badger, club.mod))
    ).private
    assert (await club.run(club.heron, "queue join")).private
    await club.click(club.marten, card, "Confirm")
    assert not (await club.run(club.heron, "queue join")).private
    assert club.notified()[-1][1] == [stoat.id, club.heron.id]


async def test_in_a_lobby_each_answers_for_himself(club):
    more = [club.member("Stoat"), club.member("Wren")]
    card = await club.run(
        club.otter, "match lobby", players=side(club.otter, club.badger, club.heron, club.marten, *more)
    )
    await club.click(club.badger, card, "Confirm")
    await lapse(club)
    assert not (await report(club, club.badger, club.mod)).private
    await club.click(club.marten, await report(club, club.marten, club.mod), "Confirm #1")
    await club.run_jobs()
    assert "By 3 of its players" in card.text


@pytest.mark.parametrize("label", ["Withdraw", "Ask a moderator"])
async def test_the_reporter_can_end_the_wait(club, label):
    [card] = await ignored(club, club.otter)
    await club.click(club.otter, card, label)
    assert not (await report(club, club.marten, club.heron)).private


async def test_a_moderator_can_uphold_it_or_void_it_and_the_reporter_hears(club):
    await ignored(club, club.otter, club.badger)
    for number, decision in enumerate(["uphold", "void"], 1):
        preview = await club.run(club.mod, "referee resolve", number=number, decision=decision, reason="Asked around")
        await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}
    last = {ids[0]: text for text, ids in club.notified()}
    assert "match #1 counts" in last[club.marten.id]
    assert "voided your report of match #2" in last[club.badger.id]


async def test_reporting_it_again_is_recognised(club):
    await ignored(club, club.otter)
    assert "looks like match #1" in (await report(club, club.otter, club.marten, score="1-0")).text


async def test_deleting_his_data_sends_it_to_the_moderators(club):
    [card] = await ignored(club, club.otter)
    asked = await club.run(club.marten, "privacy delete")
    await club.click(club.marten, asked, asked.buttons[0])
    await club.run_jobs()
    assert "Waiting for a moderator" in card.text


async def test_a_stop_extends_the_deadline_by_its_length(club):
    card = await report(club, club.otter, club.marten)
    shown = card.text
    await club.advance(hours=10)
    await club.restart(days=3)
    await club.run_jobs()
    assert await hours_left(club) == 38
    assert await hours_left(club, "remind_at") == 14
    assert "Waiting for confirmation" in card.text
    assert card.text != shown
    await club.restart(minutes=2)
    await club.advance(hours=38)
    await club.run_jobs()
    assert "Expired" in card.text

    await club.restart(days=10)
    assert await hours_left(club, "closes_at") == pytest.approx(7 * 24, abs=0.1)
    await club.click(club.marten, card, "Confirm")
    assert "Confirmed" in card.text


async def test_a_kill_is_measured_from_the_last_note(club, monkeypatch):
    monkeypatch.setattr(downtime.Downtime, "note_stop", lambda _self: None)
    await report(club, club.otter, club.marten)
    await club.advance(hours=10)
    await club.restart(days=3)
    assert await hours_left(club) == 38


async def test_silence_during_downtime_confirms_nothing(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await club.run(club.mod, "ladder rules", auto_confirm=True)
    await report(club, club.otter, club.marten)
    await club.restart(days=5)
    await club.run_jobs()
    assert await ratings(club) == {}


async def test_a_sleeping_host_is_downtime(club, monkeypatch):
    await report(club, club.otter, club.marten)
    monkeypatch.setattr(downtime, "host_clock", lambda: time.time() + 72 * HOUR)
    await club.advance(hours=72)
    assert await hours_left(club) == 48


async def test_so_is_a_lost_connection_but_not_the_time_after_it(club, monkeypatch):
    await report(club, club.otter, club.marten)
    start = time.time() - club.core.now()
    monkeypatch.setattr(downtime, "host_clock", lambda: start + club.core.now())
    await club.bot.on_shard_disconnect(0)
    for _half_minute in range(60):
        await club.advance(seconds=30)
    await club.bot.on_shard_resumed(0)
    assert await hours_left(club) == 48
    for _half_minute in range(60):
        await club.advance(seconds=30)
    assert await hours_left(club) == 47.5


async def test_the_reporter_is_told_in_a_thread_that_has_been_archived(club):
    backend = club.env.backend
    thread = backend.create_thread(club.channel.id, "finals", club.otter.id)
    await club.env.settle()
    card = await report(club, club.otter, club.marten, where=type(club.channel)(club.env, club.guild, thread))
    await club.advance(hours=25)
    thread.thread_metadata.archived = True
    club.bot.get_guild(club.guild.id)._remove_thread(thread)
    sent = len(club.env.http_requests)
    await lapse(club)
    writes = [each.method for each in club.env.http_requests[sent:] if each.method != "GET"]
    assert writes == ["POST", "DELETE", "PATCH"]
    assert club.notified()[-1][1] == [club.otter.id]
    assert "Expired" in card.text
