"""A form that cannot be taken gives its text back."""

import pytest

from tests.support.matches import report


@pytest.fixture
async def card(club):
    return await report(club, club.otter, club.marten)


@pytest.fixture
async def form(club, card):
    return await club.click(club.marten, card, "Dispute")


async def test_a_form_left_open_for_an_hour_has_expired(club, card, form):
    await club.advance(minutes=61)
    club.set_locale(club.marten, "ru")
    refusal = (await club.submit(club.marten, form, reason="@everyone _saw_ it")).refusal
    assert "Срок действия формы истёк" in refusal
    assert refusal.endswith("Вы ввели:\n```\n@everyone _saw_ it\n```")
    assert "Waiting for confirmation" in card.text


async def test_text_that_a_code_block_cannot_hold_comes_back_as_a_file(club, form):
    await club.restart()
    answer = await club.submit(club.marten, form, reason="see ```this```")
    assert "has expired" in answer.refusal
    assert answer.files == {"typed.txt": b"see ```this```"}


async def test_a_form_that_a_busy_bot_turns_away_is_given_back(club, form, monkeypatch):
    monkeypatch.setattr("bot.chat.client.MAX_IN_FLIGHT", 0)
    refusal = (await club.submit(club.marten, form, reason="It was 2-1")).refusal
    assert "very busy" in refusal
    assert "It was 2-1" in refusal
