"""One-on-one reports, from the command to the end of the card."""

import asyncio

import discord
import pytest

from bot.core.context import Actor
from bot.features.matches import confirmation
from tests.support.matches import play, ratings, report

NEWCOMERS = {"Otter": 1548, "Marten": 1452}


async def test_a_first_report_needs_no_set_up_and_counts_only_once_confirmed(club):
    card = await report(club, club.otter, club.marten, score="3:1")
    assert not card.private
    assert card.buttons == ["Confirm", "Fix the result", "Dispute", "Withdraw", "Ask a moderator"]
    for expected in ("Match #1 · Main", "**Otter** beat **Marten** · 3–1", "1500 → 1548 (+48)", "1500 → 1452 (−48)"):
        assert expected in card.text
    assert await ratings(club) == {}

    await club.click(club.marten, card, "Confirm")
    assert "✅ Confirmed: By Marten." in card.text
    assert card.buttons == ["Rematch"]
    assert await ratings(club) == NEWCOMERS


async def test_the_ping_is_a_new_message_for_the_opponent_alone_and_goes_once_answered(club):
    card = await report(club, club.otter, club.marten)
    assert club.notified() == [(f"{club.marten.mention}, please confirm or dispute match #1.", [club.marten.id])]
    await club.click(club.marten, card, "Confirm")
    assert [post.id for post in club.posts()] == [card.id]


@pytest.mark.parametrize(
    ("outcome", "score", "words", "after"),
    [
        ("loss", "4-6 6-3 6-7(5)", "**Marten** beat **Otter** · 6–4 3–6 7–6(5)", {"Marten": 1548, "Otter": 1452}),
        ("draw", "2-2", "**Otter** drew with **Marten** · 2–2", {"Otter": 1500, "Marten": 1500}),
    ],
)
async def test_losses_and_draws(club, outcome, score, words, after):
    assert words in (await play(club, club.otter, club.marten, outcome=outcome, score=score)).text
    assert await ratings(club) == after


async def test_refusals_are_private_and_leave_nothing_behind(club):
    robot = club.member("Robot", bot=True)
    for opponent, options, cause in [
        (club.otter, {}, "against yourself"),
        (robot, {}, "Robot is a bot"),
        (club.marten, {"score": "1-3"}, "a win for Otter, but the score 1-3 is a loss"),
        (club.marten, {"score": "lots"}, "“lots” is not a score"),
        (club.marten, {"played": "2026-01-02"}, "in the future"),
        (club.marten, {"played": "8 days ago"}, "up to 7 days"),
        (club.marten, {"played": "the other day"}, "cannot read “the other day”"),
        (club.marten, {"ladder": "Chess"}, "no ladder called “Chess”"),
    ]:
        refused = await report(club, club.otter, opponent, **options)
        assert cause in refused.refusal
        assert refused.result.response.id == refused.id
    assert club.posts() == []
    assert "no ladder here yet" in (await club.run(club.otter, "leaderboard")).refusal


async def test_only_the_right_person_can_press_each_button(club):
    card = await report(club, club.otter, club.marten)
    for member, label, cause in [
        (club.otter, "Confirm", "someone else has to confirm"),
        (club.badger, "Confirm", "Only those who played"),
        (club.mod, "Confirm", "`/referee resolve`"),
        (club.otter, "Dispute", "press **Withdraw**"),
        (club.badger, "Dispute", "Only those who played"),
        (club.marten, "Withdraw", "If the result is wrong, press **Fix the result**"),
        (club.marten, "Ask a moderator", "Only the player who reported"),
    ]:
        assert cause in (await club.click(member, card, label)).refusal
    assert "Waiting for confirmation" in card.text


async def test_buttons_outlive_a_restart(club):
    card = await report(club, club.otter, club.marten)
    await club.restart(hours=3)
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club) == NEWCOMERS


async def test_simultaneous_confirms_count_once(club):
    card = await report(club, club.otter, club.marten)
    answers = await club.together(*(club.click(club.marten, card, "Confirm") for _click in range(5)))
    assert sum(answer.private and "already confirmed" in answer.text for answer in answers) == 4
    assert await ratings(club) == NEWCOMERS


@pytest.mark.parametrize("confirm_first", [True, False])
async def test_confirm_racing_withdraw_has_one_winner(club, confirm_first):
    card = await report(club, club.otter, club.marten)
    clicks = [club.click(club.marten, card, "Confirm"), club.click(club.otter, card, "Withdraw")]
    answers = await club.together(*clicks[:: 1 if confirm_first else -1])
    assert sum(answer.private for answer in answers) == 1
    assert await ratings(club) == (NEWCOMERS if "Confirmed" in card.text else {})
    assert ("Confirmed" in card.text) != ("Withdrawn" in card.text)


async def test_confirm_racing_dispute_has_one_winner(club):
    card = await report(club, club.otter, club.marten)
    form = await club.click(club.marten, card, "Dispute")
    answers = await club.together(club.submit(club.marten, form, reason="no"), club.click(club.marten, card, "Confirm"))
    assert sum(answer.private for answer in answers) == 1
    assert await ratings(club) == ({} if "Disputed" in card.text else NEWCOMERS)


async def test_a_dispute_holds_the_match_and_alerts_the_moderators(club):
    role, log = club.guild.create_role("Referees"), club.guild.create_text_channel("log")
    await club.run(club.mod, "setup", moderator_role=role, log_channel=log)
    card = await report(club, club.otter, club.marten)
    await club.submit(club.marten, await club.click(club.marten, card, "Dispute"), reason="I won `it` @everyone")
    [alert] = club.posts(log)
    assert "I won \\`it\\` @\u200beveryone" in alert.text
    assert club.notified()[-1][1] == [role.id]

    await club.advance(days=30)
    assert "Marten disputes it" in card.text
    assert await ratings(club) == {}
    await club.click(club.otter, card, "Withdraw")
    assert "is settled" in alert.text


@pytest.mark.parametrize("log_is_closed", [False, True])
async def test_with_no_usable_log_channel_the_alert_goes_where_the_match_was_reported(club, log_is_closed):
    if log_is_closed:
        log = club.guild.create_text_channel("log")
        await club.run(club.mod, "setup", log_channel=log)
        club.env.inject_error("POST", f"/channels/{log.id}/messages", status=403, code=50013)
    card = await report(club, club.otter, club.marten)
    await club.submit(club.marten, await club.click(club.marten, card, "Dispute"), reason="wrong score")
    assert "Match #1 needs a moderator" in club.posts()[-1].text


async def test_one_reminder_after_a_day_and_expiry_after_two(club):
    card = await report(club, club.otter, club.marten)
    await club.advance(hours=23, minutes=59)
    assert len(club.notified()) == 1
    await club.advance(minutes=1)
    await club.restart(hours=5)
    [_ping, (reminder, notified)] = club.notified()
    assert "still waiting for you" in reminder
    assert notified == [club.marten.id]

    await club.advance(hours=24)
    assert "Expired" in card.text
    assert card.buttons == ["Confirm", "Fix the result", "Dispute", "Withdraw", "Ask a moderator"]
    [_card, lapse] = club.posts()
    assert club.notified()[-1] == (lapse.text, [club.otter.id])
    assert await ratings(club) == {}


async def test_a_moderator_can_be_asked_for_a_week_after_expiry(club):
    in_time, late = await report(club, club.otter, club.marten), await report(club, club.otter, club.badger)
    await club.advance(days=8, hours=23)
    await club.click(club.otter, in_time, "Ask a moderator")
    assert "Match #1 needs a moderator" in club.posts()[-1].text
    club.env.inject_error("PATCH", "/channels/*", status=500)
    await club.advance(hours=2)
    assert "too late" in (await club.click(club.otter, late, "Ask a moderator")).refusal
    await club.click(club.mod, in_time, "Confirm")
    assert await ratings(club) == NEWCOMERS


async def test_a_moderator_by_role_does_not_referee_their_own_match(club):
    role = club.guild.create_role("Referees")
    await club.run(club.mod, "setup", moderator_role=role)
    referee = club.member("Stoat", roles=[role])
    own, managers = await report(club, referee, club.marten), await report(club, club.mod, club.marten)
    await club.click(referee, own, "Ask a moderator")
    await club.click(club.mod, managers, "Ask a moderator")
    assert "another moderator" in (await club.click(referee, own, "Confirm")).refusal
    assert "Confirmed" in (await club.click(club.mod, managers, "Confirm")).text


async def test_silence_confirms_where_a_ladder_says_so(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await club.run(club.mod, "ladder rules", auto_confirm=True)
    card = await report(club, club.otter, club.marten)
    assert "With no answer, it counts" in card.text
    await club.advance(days=2)
    assert "Nobody objected" in card.text
    assert await ratings(club) == NEWCOMERS


async def test_both_players_reporting_one_game_counts_it_once(club):
    card = await report(club, club.otter, club.marten)
    question = await report(club, club.marten, club.otter, "loss")
    assert question.private
    await club.click(club.marten, question, "Same game: confirm it")
    assert "Confirmed" in card.text
    assert await ratings(club) == NEWCOMERS


async def test_a_rematch_with_the_same_result_is_another_game(club):
    await report(club, club.otter, club.marten)
    same = await club.click(club.otter, await report(club, club.otter, club.marten), "Same game")
    assert "Nothing was added" in same.text
    question = await report(club, club.otter, club.marten)
    second = await club.click(club.otter, question, "Another game")
    assert "Match #2" in second.text
    assert not second.private
    assert not question.exists
    assert "Match #3" in (await report(club, club.otter, club.marten, "loss")).text


async def test_simultaneous_reports_of_one_game_make_one_match(club):
    answers = await club.together(report(club, club.otter, club.marten), report(club, club.marten, club.otter, "loss"))
    assert sorted(answer.private for answer in answers) == [False, True]
    assert sum("Match #" in post.text for post in club.posts()) == 1


async def test_ten_open_reports_are_the_limit(club):
    cards = [await report(club, club.otter, club.member(f"Rival {number}")) for number in range(10)]
    assert "10 open reports" in (await report(club, club.otter, club.marten)).refusal
    await club.click(club.otter, cards[0], "Withdraw")
    assert "Match #11" in (await report(club, club.otter, club.marten)).text


async def test_a_backdated_match_is_rated_where_it_was_played(club):
    await play(club, club.otter, club.marten)
    card = await play(club, club.badger, club.otter, played="yesterday")
    assert "Played <t:1767139200:f>" in card.text
    # Otter falls to 1452 first, then beats a 1500 with K = 92.8 and an expected score of 0.43136.
    assert await ratings(club) == {"Badger": 1548, "Otter": 1504.77, "Marten": 1445.41}


async def test_commands_are_acknowledged_while_the_writer_is_busy(club):
    async with club.core.db.write():
        reporting = asyncio.create_task(report(club, club.otter, club.marten))
        async with asyncio.timeout(60):
            while not any(request.path.endswith("/callback") for request in club.env.http_requests):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert not reporting.done()
    assert "Match #1" in (await reporting).text


async def test_a_failed_reply_after_the_commit_counts_once_and_the_card_heals(club):
    card = await report(club, club.otter, club.marten)
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "may have been saved" in (await club.click(club.marten, card, "Confirm")).refusal
    await club.run_jobs()
    assert "Confirmed" in card.text
    assert await ratings(club) == NEWCOMERS


async def test_a_report_whose_reply_failed_gets_its_card_and_ping_from_the_bot(club):
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "may have been saved" in (await report(club, club.otter, club.marten)).refusal
    await club.run_jobs()
    [card, _ping] = club.posts()
    assert club.notified()[0][1] == [club.marten.id]
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club) == NEWCOMERS
    assert len(club.posts()) == 1


async def test_a_card_heals_after_a_stop_between_the_commit_and_the_reply(club):
    card = await report(club, club.otter, club.marten)
    await confirmation.confirm(club.core, Actor(club.guild.id, club.person(club.marten)), 1)
    await club.restart()
    assert "Confirmed" in card.text


async def test_a_card_that_was_answered_in_time_is_not_drawn_again(club):
    await play(club, club.otter, club.marten)
    requests = len(club.env.http_requests)
    await club.run_jobs()
    assert len(club.env.http_requests) == requests


async def test_public_cards_follow_the_server_and_refusals_the_user(club):
    await club.run(club.mod, "setup", language="ru")
    card = await report(club, club.otter, club.marten)
    assert card.buttons == ["Подтвердить", "Исправить", "Оспорить", "Отозвать", "Позвать модератора"]
    assert "someone else" in (await club.click(club.otter, card, "Подтвердить")).refusal
    club.set_locale(club.badger, "ru")
    assert "только те, кто в нём играл" in (await club.click(club.badger, card, "Подтвердить")).refusal


async def test_servers_share_nothing(club):
    await play(club, club.otter, club.marten)
    other = club.env.create_guild("Other")
    channel = other.create_text_channel("games")
    otter, stoat = other.add_member(club.otter.user), club.member("Stoat", guild=other)
    assert "no match #1" in (await club.run(otter, "match show", number=1, where=channel)).refusal
    assert "not played here" in (await club.run(otter, "profile", where=channel)).refusal
    card = await report(club, otter, stoat, where=channel)
    assert "Match #1" in card.text
    assert "1500 → 1548" in card.text


async def test_a_card_is_edited_as_text_where_embeds_are_not_allowed(club):
    plain = {club.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = club.guild.create_text_channel("plain", overwrites=plain)
    card = await report(club, club.otter, club.marten, where=channel)
    await club.advance(days=2)
    assert "Expired" in card.message.content
