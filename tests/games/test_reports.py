"""Which game a typed report is, and what becomes of the game when its match changes."""

import pytest

from tests.support.matches import report
from tests.support.queues import card, cards, start


def mentions(members):
    return " ".join(member.mention for member in members)


async def five_a_side(club):
    ten = [club.member(f"P{number}") for number in range(10)]
    return ten, await start(club, ten, team_size=5)


async def report_teams(club, ten, **options):
    return await club.run(ten[0], "match teams", winners=mentions(ten[:5]), losers=mentions(ten[5:]), **options)


async def rule(club, command, **options):
    await club.click(club.mod, await club.run(club.mod, f"referee {command}", **options), "Confirm")
    await club.run_jobs()


@pytest.mark.parametrize(("has_substitute", "why"), [(True, "the line-up differs"), (False, "it began after the time")])
async def test_the_reporter_is_asked_about_a_substitute_or_an_earlier_date(club, has_substitute, why):
    ten, game = await five_a_side(club)
    if has_substitute:
        question = await report_teams(club, [*ten[:9], club.otter])
    else:
        question = await report_teams(club, ten, played="1h ago")
    assert question.private
    assert why in question.text
    assert f"/{game.id}" in question.text
    assert not cards(club, "Match #")

    assert "Match #1" in (await club.click(ten[0], question, "That game")).text
    assert "Reported as match #1" in game.text
    assert "**1/10**" in (await club.run(ten[9], "queue join")).text


@pytest.mark.parametrize(("answer", "state"), [("That game", "Reported as match #1"), ("Another game", "Game on")])
async def test_a_moderator_who_records_it_with_a_substitute_is_asked_too(club, answer, state):
    ten, game = await five_a_side(club)
    sides = {"winners": mentions(ten[:5]), "losers": mentions([*ten[5:9], club.otter])}
    question = await club.run(club.mod, "referee record", **sides)
    assert "the line-up differs" in question.text
    await club.click(club.mod, await club.click(club.mod, question, answer), "Confirm")
    await club.run_jobs()
    assert len(cards(club, "Match #1")) == 1
    assert state in game.text


async def test_another_game_leaves_it_open_and_a_late_answer_makes_no_second_report(club):
    four = [club.otter, club.marten, club.badger, club.heron]
    game = await start(club, four, team_size=2)
    sides = {"winners": mentions(four[:2]), "losers": mentions([club.badger, club.mod])}
    late, question = [await club.run(club.otter, "match teams", **sides, draw=draw) for draw in (True, False)]
    assert "Match #1" in (await club.click(club.otter, question, "Another game")).text
    assert "Match #2" in (await club.click(club.otter, await report(club, club.otter, club.marten), "On Main")).text
    await club.run_jobs()
    assert "Game on" in game.text

    await club.click(club.heron, game, "Draw")
    assert "already reported, as match #3" in (await club.click(club.otter, late, "That game")).refusal
    assert len(cards(club, "Match #")) == 3


async def test_a_report_is_matched_only_when_it_is_submitted(club):
    game = await start(club, [club.otter, club.marten])
    await report(club, club.otter, club.badger)
    await rule(club, "edit", number=1, losers="Marten", reason="Wrong opponent")
    assert "Otter** beat **Marten" in card(club, "Match #1").text
    assert "Game on" in game.text


async def test_a_moderators_record_closes_the_game(club):
    game = await start(club, [club.otter, club.marten])
    await rule(club, "record", winners="Marten", losers="Otter")
    assert "Reported as match #1" in game.text
    await rule(club, "void", number=1, reason="A test")
    assert "**1/2**" in (await club.run(club.otter, "queue join")).text


@pytest.mark.parametrize("reported_again", [False, True])
async def test_a_restored_report_is_its_games_unless_another_has_taken_its_place(club, reported_again):
    game = await start(club, [club.otter, club.marten])
    await club.click(club.otter, game, "Draw")
    await club.click(club.otter, card(club, "Match #1"), "Withdraw")
    await club.run_jobs()
    assert "no result yet" in (await club.run(club.marten, "queue join")).refusal
    if reported_again:
        await club.click(club.otter, game, "🔵 Otter won")
    await rule(club, "restore", number=1)
    assert f"Reported as match #{1 + reported_again}" in game.text
    assert "**1/2**" in (await club.run(club.marten, "queue join")).text
