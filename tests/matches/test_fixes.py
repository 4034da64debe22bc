"""Fixing a wrong result between its players."""

import pytest

from bot.core.context import Actor
from bot.errors import UserError
from bot.features.matches import confirmation, views
from tests.support.lobbies import go_out, open_lobby, places
from tests.support.matches import ratings, report, side

FIX, CHANGE = "Fix the result", "Change my correction"
# Newcomers have a K of 96.
MARTEN_WON = {"Marten": 1548, "Otter": 1452}
OTTER_WON = {"Otter": 1548, "Marten": 1452}


async def fix(club, member, card, label=FIX, **answers):
    return await club.amend(member, await club.click(member, card, label), **answers)


async def corrected(club):
    card = await report(club, club.otter, club.marten, score="3-0")
    await fix(club, club.marten, card, result="win", score="3-2")
    return card


def pings(club, member):
    return [text for text, ids in club.notified() if member.id in ids]


async def ladder(club, **rules):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await club.run(club.mod, "ladder rules", **rules)


async def status(club, number=1):
    return (await views.show(club.core, club.guild.id, number)).match.status


async def doubles(club):
    winners, losers = side(club.otter, club.heron), side(club.marten, club.badger)
    return await club.run(club.otter, "match teams", winners=winners, losers=losers, score="6-4")


@pytest.mark.parametrize(
    ("language", "locale", "fixing", "accepting"),
    [("en", "en-US", FIX, "Accept"), ("ru", "ru", "Исправить", "Принять")],
)
async def test_a_wrong_score_takes_three_actions_and_no_moderator(club, language, locale, fixing, accepting):
    await club.run(club.mod, "setup", language=language)
    club.set_locale(club.marten, locale)
    card = await report(club, club.otter, club.marten, score="3-0")

    with club.counting_actions() as actions:
        await fix(club, club.marten, card, fixing, result="loss", score="2-3")
        await club.click(club.otter, card, accepting)

    assert actions == ["press", "submit", "press"]
    assert "3–2" in card.text
    assert "3–0" not in card.text
    assert await ratings(club) == OTTER_WON
    assert len(club.posts()) == 2, "the card, and the news for Marten"


async def test_the_card_says_whose_turn_it_is_and_both_are_told(club):
    card = await corrected(club)

    assert "**Marten** beat **Otter** · 3–2" in card.text
    assert "Corrected by Marten. Otter had reported: Otter beat Marten · 3–0" in card.text
    assert "Otter, your turn" in card.text
    assert "neither result counts" in card.text
    assert card.buttons == ["Accept", "Disagree", CHANGE, "Ask a moderator"]
    assert "has been corrected" in pings(club, club.otter)[-1]
    assert len(club.posts()) == 2, "the ping for the first result is gone"

    await club.restart(minutes=1)
    await club.click(club.otter, card, "Accept")

    assert await ratings(club) == MARTEN_WON
    assert "the result on its card counts" in pings(club, club.marten)[-1]
    log = (await club.run(club.mod, "referee log", number=1)).text
    assert "Before: Otter beat Marten · 3-0" in log
    assert "After: Marten beat Otter · 3-2" in log


@pytest.mark.parametrize(
    ("answers", "headline"),
    [
        ({"result": "win"}, "**Marten** beat **Otter** · 6–4 6–3"),
        ({"result": "draw", "score": "6-4 3-6"}, "**Marten** drew with **Otter** · 6–4 3–6"),
        ({"result": "loss", "score": ""}, "**Otter** beat **Marten**\n"),
    ],
)
async def test_the_winner_a_draw_or_no_score(club, answers, headline):
    card = await report(club, club.otter, club.marten, score="6-4 6-3")
    form = await club.click(club.marten, card, FIX)
    assert form.answers == {"score": "4-6 3-6"}

    await club.amend(club.marten, form, **answers)

    assert headline in card.text
    assert "had reported: Otter beat Marten · 6–4 6–3" in card.text


async def test_a_refused_form_opens_again_and_changes_nothing(club):
    card = await report(club, club.otter, club.marten, score="3-0")
    assert "already says" in (await fix(club, club.marten, card, result="loss")).refusal
    refused = await fix(club, club.marten, card, result="win", score="1-3")
    assert "Put Marten's points first" in refused.refusal
    assert FIX in card.buttons

    await fix(club, club.marten, refused, "Back to the form", score="3-1")

    assert "**Marten** beat **Otter** · 3–1" in card.text


@pytest.mark.parametrize(
    ("verdict", "expected", "score"),
    [("Uphold the correction", MARTEN_WON, "3–2"), ("Uphold the first report", OTTER_WON, "3–0")],
)
async def test_a_disagreement_gives_a_moderator_both_results(club, verdict, expected, score):
    card = await corrected(club)
    await club.click(club.otter, card, "Disagree")
    alert = club.posts()[-1]
    assert "Otter had reported: Otter beat Marten · 3–0" in alert.text
    assert card.buttons == []

    await club.click(club.mod, await club.click(club.mod, alert, verdict), "Confirm")
    await club.run_jobs()

    assert await ratings(club) == expected
    assert score in card.text
    assert all("is settled" in pings(club, each)[-1] for each in (club.otter, club.marten))


async def test_silence_counts_neither_result_and_the_reporter_owes_an_answer(club):
    await ladder(club, auto_confirm=True)
    card = await report(club, club.otter, club.marten)
    await club.advance(hours=47)
    await fix(club, club.marten, card, result="win")
    await club.advance(hours=47)
    assert await status(club) == "pending"
    assert "still waiting for you" in pings(club, club.otter)[-1]
    await club.advance(hours=2)
    assert await status(club) == "expired"

    asked = await report(club, club.otter, club.badger)
    assert "with no answer from you" in asked.text
    await club.click(club.otter, asked, "Confirm #1")

    assert await ratings(club) == MARTEN_WON


async def test_a_lapsed_report_is_fixed_from_the_question_that_blocks_the_next(club):
    card = await report(club, club.otter, club.marten)
    await club.advance(days=3)

    await fix(club, club.marten, await report(club, club.marten, club.badger), result="win")
    await club.run_jobs()
    await club.click(club.otter, card, "Accept")

    assert await ratings(club) == MARTEN_WON
    assert await status(club, 2) == "pending"


async def test_a_win_cannot_be_claimed_while_a_loss_is_unanswered(club):
    card = await report(club, club.otter, club.marten)
    await club.click(club.otter, card, "Ask a moderator")
    await report(club, club.badger, club.marten)
    await club.advance(days=3)

    asked = await fix(club, club.marten, card, result="win")
    assert FIX in card.buttons
    await club.click(club.marten, asked, "Confirm #2")

    assert "**Marten** beat **Otter**" in card.text


async def test_only_the_right_player_can_press_each_button(club):
    card = await report(club, club.otter, club.marten)
    assert "Only those who played" in (await club.click(club.badger, card, FIX)).refusal
    await fix(club, club.marten, card, result="win")

    for member, label, cause in [
        (club.marten, "Accept", "your own correction"),
        (club.marten, "Disagree", "your own correction"),
        (club.badger, "Accept", "Only those who played"),
        (club.badger, "Disagree", "Only those who played"),
        (club.mod, "Accept", "waiting for its players"),
        (club.otter, CHANGE, "corrected once already"),
        (club.otter, "Ask a moderator", "press **Disagree**"),
    ]:
        assert cause in (await club.click(member, card, label)).refusal
    for member in (club.otter, club.marten):
        with pytest.raises(UserError, match="no longer be withdrawn"):
            await confirmation.withdraw(club.core, Actor(club.guild.id, club.person(member)), 1)
    assert await status(club) == "pending"


async def test_a_result_is_never_swapped_under_a_press(club):
    card = await corrected(club)
    form = await club.click(club.marten, card, CHANGE)

    _changed, accepted = await club.together(
        club.amend(club.marten, form, result="win", score="9-0"), club.click(club.otter, card, "Accept")
    )

    if await status(club) == "confirmed":
        assert "3–2" in card.text
    else:
        assert "has been changed" in accepted.refusal


async def test_a_stale_card_or_form_is_refused_and_redrawn(club):
    card = await doubles(club)
    stale, form = await club.run(club.badger, "match show", number=1), await club.click(club.badger, card, FIX)
    await fix(club, club.otter, card, result="win", score="6-0")

    assert "has been changed" in (await club.click(club.badger, stale, "Confirm")).refusal
    assert "6–0" in stale.text
    assert "has been changed" in (await club.amend(club.badger, form, result="win")).refusal
    await club.click(club.badger, stale, "Confirm")
    assert await status(club) == "confirmed"


async def test_of_two_corrections_at_once_one_is_taken(club):
    card = await doubles(club)
    forms = [(each, await club.click(each, card, FIX)) for each in (club.marten, club.badger)]

    seen = await club.together(*(club.amend(each, form, result="win") for each, form in forms))

    assert sum("has been changed" in each.text for each in seen if each.id) == 1
    assert len(pings(club, club.otter)) == 1


async def test_changing_a_correction_back_agrees_to_the_first_report(club):
    card = await corrected(club)

    await fix(club, club.marten, card, CHANGE, result="loss", score="0-3")

    assert await ratings(club) == OTTER_WON
    assert "is settled" in pings(club, club.otter)[-1]


async def test_in_teams_the_reporter_answers_and_the_others_can_dispute_late(club):
    card = await doubles(club)
    await fix(club, club.marten, card, result="win")
    for member in (club.heron, club.badger):
        assert "has been corrected" in pings(club, member)[-1]
        assert "still needs Otter" in (await club.click(member, card, "Accept")).refusal

    await club.click(club.otter, card, "Accept")

    assert await ratings(club) == {**MARTEN_WON, "Badger": 1548, "Heron": 1452}
    assert "press **Dispute** by" in pings(club, club.heron)[-1]
    await club.submit(club.heron, await club.click(club.heron, card, "Dispute"), reason="We won")
    assert "counts until a moderator rules" in card.text


async def test_a_lobbys_new_order_needs_its_reporter_and_half_again(club):
    players = [club.otter, club.marten, club.badger, club.heron, club.mod]
    card = await club.run(club.otter, "match lobby", players=side(*players))
    await club.click(club.heron, card, "Confirm")
    assert "same players" in (await fix(club, club.badger, card, players="Badger, Otter, Marten, Heron")).refusal

    await fix(club, club.badger, card, players="Otter\nBadger\nMarten\nHeron\nKeeper")
    assert "Badger 3 → 2 and Marten 2 → 3" in card.text
    assert "1 of the 3" in card.text
    for member in (club.heron, club.marten):
        await club.click(member, card, "Accept")
    assert await status(club) == "pending"
    await club.click(club.otter, card, "Accept")

    table = await ratings(club)
    assert table["Otter"] > table["Badger"] > table["Marten"]


async def test_a_ban_holds(club):
    card = await corrected(club)
    await club.run(club.mod, "referee ban", player=club.marten, reason="Cheating")
    await club.run_jobs()

    assert "barred" in (await club.click(club.marten, card, CHANGE)).refusal
    await club.click(club.otter, card, "Accept")
    assert await status(club) == "referred"


async def test_changing_a_correction_again_and_again_meets_the_cooldown(club):
    card = await report(club, club.otter, club.marten)
    await club.advance(hours=3)
    await fix(club, club.marten, card, result="win")
    for points in range(2, 12):
        await fix(club, club.marten, card, CHANGE, result="win", score=f"{points}-1")
    assert len(pings(club, club.otter)) == 4

    await club.advance(minutes=61)

    assert len(pings(club, club.otter)) == 5


async def test_a_second_report_with_another_score_proposes_it(club):
    card = await report(club, club.otter, club.marten, score="3-0")
    question = await report(club, club.marten, club.otter, "loss", score="2-3")

    await club.click(club.marten, question, "Same game: propose 3–2")
    await club.click(club.otter, card, "Accept")

    assert "**Otter** beat **Marten** · 3–2" in card.text
    assert await ratings(club) == OTTER_WON


async def test_a_queues_game_stays_reported(club):
    for member in (club.otter, club.marten):
        await club.run(member, "queue join")
    await club.run_jobs()
    for member in (club.otter, club.marten):
        for post in [each for each in club.posts() if "Ready" in each.buttons]:
            await club.click(member, post, "Ready")
    [game] = [each for each in club.posts() if "Game on" in each.text]
    card = await report(club, club.otter, club.marten)

    await fix(club, club.marten, card, result="win")
    await club.click(club.otter, card, "Accept")
    await club.run_jobs()

    assert "Reported as match #1" in game.text
    assert await ratings(club) == MARTEN_WON


async def test_a_queues_lobby_shows_the_new_order_and_play_again_accepts_only_that(club):
    _members, game = await open_lobby(club, 4)
    await go_out(club, game, [club.heron, club.badger, club.marten])
    await club.click(club.otter, game, "Confirm")
    [card] = [each for each in club.posts() if FIX in each.buttons]
    stale = await club.run(club.otter, "match show", number=1)
    await fix(club, club.marten, card, players="Marten\nOtter\nBadger\nHeron")
    await club.run_jobs()
    assert places(game) == {"Marten": 1, "Otter": 2, "Badger": 3, "Heron": 4}

    await club.click(club.otter, stale, "Play again")
    assert await status(club) == "pending"
    await club.click(club.otter, game, "Confirm")

    assert await status(club) == "confirmed"


async def test_when_the_first_reporter_deletes_their_data_a_teammate_answers(club):
    card = await doubles(club)
    await fix(club, club.marten, card, result="win")
    asked = await club.run(club.otter, "privacy delete")
    await club.click(club.otter, asked, asked.buttons[0])
    await club.run_jobs()
    assert "Otter" not in card.text

    await club.click(club.heron, card, "Accept")

    assert await status(club) == "confirmed"
