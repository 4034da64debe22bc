"""Two reports of one game."""

import pytest

from tests.support.matches import play, ratings, report

OTTER_WON = {"Otter": 1548, "Marten": 1452}


async def test_the_opponent_reporting_a_match_just_confirmed_is_asked(club):
    await play(club, club.otter, club.marten, score="3-0")
    question = await report(club, club.marten, club.otter, "loss", score="0-3")
    assert question.private
    assert "match #1, which has just been counted. Is it that game" in question.text
    assert "counts once" in (await club.click(club.marten, question, "Same game")).text
    assert "no match #2" in (await club.run(club.otter, "match show", number=2)).refusal

    question = await report(club, club.marten, club.otter, "loss", score="1-3")
    assert "Its score is **3–0**, and yours is **3–1**." in question.text
    assert "Match #2" in (await club.click(club.marten, question, "Another game")).text


async def test_the_minutes_run_from_the_confirmation(club):
    card = await report(club, club.otter, club.marten)
    await club.advance(hours=5)
    await club.click(club.marten, card, "Confirm")
    assert (await report(club, club.marten, club.otter, "loss")).private
    await club.advance(minutes=6)
    assert not (await report(club, club.marten, club.otter, "loss")).private


@pytest.mark.parametrize(("reporter", "opponent"), [("otter", "marten"), ("marten", "otter")])
async def test_a_rematch_reported_by_its_winner_is_not_questioned(club, reporter, opponent):
    await play(club, club.otter, club.marten)
    assert "Confirm" in (await report(club, getattr(club, reporter), getattr(club, opponent))).buttons


async def test_another_score_for_an_open_report_is_named_before_it_is_confirmed(club):
    card = await report(club, club.otter, club.marten, score="3-0")
    question = await report(club, club.marten, club.otter, "loss", score="2-3")
    assert "Its score is **3–0**, and yours is **3–2**." in question.text
    assert question.buttons == ["Same game: confirm 3–0", "Same game: propose 3–2", "Another game", "Cancel"]
    await club.click(club.marten, question, "Same game: confirm 3–0")
    assert "✅ Confirmed" in card.text
    assert await ratings(club) == OTTER_WON


async def test_a_reporter_can_replace_a_mistyped_score(club):
    first = await report(club, club.otter, club.marten, score="3-0")
    question = await report(club, club.otter, club.marten, score="3-1")
    second = await club.click(club.otter, question, "Same game: change it to 3–1")
    await club.run_jobs()
    assert "Withdrawn" in first.text
    assert "3–1" in second.text
