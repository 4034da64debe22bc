"""Posted cards stay true, whatever Discord refuses and whenever the bot is stopped."""

import pytest

from bot.core.cards import ALERT, CARD
from bot.features.matches import posted
from tests.support.matches import play, report
from tests.support.privacy import delete
from tests.support.queues import cards
from tests.support.upkeep import edited, open_log, requests


async def catch_up(club):
    for _round in range(8):
        await club.advance(seconds=15)


async def test_twenty_reports_that_expire_in_an_archived_thread_hold_up_no_other_card(club):
    log, thread = await open_log(club), club.guild.create_text_channel("archived")
    for reporter in (club.otter, club.marten):
        for number in range(10):
            await report(club, reporter, club.member(f"{reporter.name}'s rival {number}"), where=thread)
    other = club.env.create_guild("Other")
    stoat, mink = (club.member(name, guild=other) for name in ("Stoat", "Mink"))
    elsewhere = [
        await report(club, club.badger, club.heron),
        await report(club, stoat, mink, where=other.create_text_channel("games")),
    ]
    club.env.inject_error("PATCH", f"/channels/{thread.id}/*", status=400, code=50083, times=100)
    await club.advance(days=2)
    await catch_up(club)
    assert all("Expired" in card.text for card in elsewhere)
    [warning] = club.posts(log)
    assert "that thread is archived" in warning.text

    await play(club, club.badger, club.mod)
    await catch_up(club)
    assert len(requests(club, "PATCH", f"/channels/{thread.id}/")) == 20


async def test_confirming_the_older_of_two_games_last_redraws_the_newer(club):
    older, newer = await report(club, club.badger, club.otter), await play(club, club.otter, club.marten)
    assert "**Otter** 1500 → 1548" in newer.text
    await club.click(club.otter, older, "Confirm")
    await catch_up(club)
    # Otter falls to 1452 first, then beats a 1500 with K = 92.8 and an expected score of 0.43136.
    assert "**Otter** 1452 → 1505" in newer.text
    assert edited(club) == [newer.id]


async def test_a_correction_redraws_the_changed_cards_of_30_days_newest_first(club):
    voided = await play(club, club.otter, club.marten)
    too_old = await play(club, club.otter, club.marten)
    await club.advance(days=2)
    changed = [await play(club, club.otter, club.marten) for _game in range(3)]
    await play(club, club.badger, club.heron)
    await club.advance(days=29)
    club.rename(club.badger, "Brock")
    await club.run(club.badger, "match pending")

    await club.click(club.mod, await club.run(club.mod, "referee void", number=1, reason="A test"), "Confirm")
    await catch_up(club)
    assert edited(club) == [card.id for card in (voided, *reversed(changed))]
    assert "**Otter** 1548 →" in too_old.text
    assert "**Otter** 1548 →" in changed[0].text


@pytest.mark.parametrize("by_the_bot", [False, True])
async def test_a_stop_before_a_card_is_noted_makes_no_second_card_or_ping(club, monkeypatch, by_the_bot):
    async def unnoted(*_arguments, **_ids):
        pass

    if by_the_bot:
        club.env.inject_error("PATCH", "/webhooks/*", status=503)
    with monkeypatch.context() as stopped:
        stopped.setattr(posted, "note_card", unnoted)
        stopped.setattr(posted, "note_messages", unnoted)
        await report(club, club.otter, club.marten)
        await club.run_jobs()
    [card, _ping] = club.posts()
    async with club.core.db.write() as db:
        await CARD.add(db, club.guild.id, 1)
    await club.restart(hours=1)
    await club.run_jobs()
    assert len(club.posts()) == 2

    await club.advance(days=2)
    await club.run_jobs()
    [_card, lapse] = club.posts()
    assert "not confirmed in time" in lapse.text
    assert "Expired" in card.text


async def test_a_stop_before_an_alert_is_noted_makes_no_second_alert(club):
    log = await open_log(club)
    card = await report(club, club.otter, club.marten)
    await club.click(club.otter, card, "Ask a moderator")
    async with club.core.db.write() as db:
        await db.run("UPDATE matches SET alert_id = NULL, alert_channel_id = NULL")
        await ALERT.add(db, club.guild.id, 1)
    await club.restart(hours=1)
    await club.run_jobs()
    [alert] = cards(club, "Match #1", log)
    await club.click(club.marten, card, "Confirm")
    assert "is settled" in alert.text


async def test_a_reminder_that_discord_fails_is_sent_again(club):
    await report(club, club.otter, club.marten)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.advance(days=1)
    await club.run_jobs()
    [_card, reminder] = club.posts()
    assert "still waiting for you" in reminder.text


async def test_a_card_that_is_pressed_before_it_was_noted_still_follows_its_match(club):
    card = await report(club, club.otter, club.marten)
    async with club.core.db.write() as db:
        await db.run("UPDATE matches SET card_id = NULL")
    await club.click(club.marten, card, "Confirm")
    await club.run_jobs()
    await club.click(club.mod, await club.run(club.mod, "referee void", number=1, reason="A test"), "Confirm")
    await club.run_jobs()
    assert "Void" in card.text
    assert len(club.posts()) == 1


async def test_a_deleted_moderator_is_taken_off_the_cards_that_they_signed(club):
    card = await report(club, club.otter, club.marten)
    await club.click(club.otter, card, "Ask a moderator")
    await club.click(club.mod, card, "Confirm")
    assert "By Keeper" in card.text
    await delete(club, club.mod)
    await catch_up(club)
    assert "By Deleted player 1" in card.text
    assert not any("Keeper" in post.text for post in club.posts())


async def test_hiding_reaches_a_card_that_is_still_being_posted(club, monkeypatch):
    async def hiding_first(core, view, **ids):
        monkeypatch.undo()
        marten = view.confirmers[0].player
        async with core.db.write() as db:
            await db.run("UPDATE players SET hidden = true WHERE id = ?", marten.id)
        await posted.recheck_player(core, club.guild.id, marten.id)
        await posted.note_card(core, view, **ids)

    monkeypatch.setattr(posted, "note_card", hiding_first)
    card = await report(club, club.otter, club.marten)
    await catch_up(club)
    assert "Ratings are not shown" in card.text
