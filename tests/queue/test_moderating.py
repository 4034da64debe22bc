"""`/queue-admin add`, `remove`, `clear`, `start`, `pause` and `timeout`."""

import pytest

from bot.features.ladders import rules
from tests.support import queues
from tests.support.matches import play


async def admin(club, command, **options):
    return await club.run(club.mod, f"queue-admin {command}", **options)


async def log(club):
    return (await club.run(club.mod, "referee log")).text


async def test_add_passes_over_the_role_and_the_range(club):
    await queues.configure(club, role=club.guild.create_role("Regular").id, min_rating=3000)
    assert "**Otter** is in the queue: Main · 1v1" in (await admin(club, "add", player=club.otter)).text
    await admin(club, "add", player=club.marten)
    assert "**Marten**" in queues.card(club, "Ready check").text
    assert "Main · 1v1: added to the queue" in await log(club)
    assert "Otter is already in a game" in (await admin(club, "add", player=club.otter)).refusal
    await queues.flag(club, club.badger, "banned")
    assert "barred" in (await admin(club, "add", player=club.badger)).refusal
    assert "bots do not play" in (await admin(club, "add", player=club.member("Beep", bot=True))).refusal


async def test_remove_reaches_queues_and_ready_checks_but_no_game(club):
    assert "Otter is not in any queue" in (await admin(club, "remove", player=club.otter)).refusal
    for size in (2, 3):
        await club.run(club.otter, "queue join", team_size=size)
    assert "Main · 2v2, Main · 3v3" in (await admin(club, "remove", player=club.otter)).text
    await queues.fill(club, [club.otter, club.marten], team_size=1)
    await admin(club, "remove", player=club.marten)
    assert "**1/2**\n**Otter**" in queues.card(club, "Queue: Main · 1v1").text
    check = await queues.fill(club, [club.badger], team_size=1)
    for member in (club.otter, club.badger):
        await club.click(member, check, "Ready")
    assert "/queue-admin sub" in (await admin(club, "remove", player=club.otter)).refusal
    assert (await log(club)).count("removed from the queue") == 3


async def test_clear_asks_first_and_spares_whoever_came_since(club):
    assert "Nobody is waiting" in (await admin(club, "clear", team_size=3)).refusal
    for member in (club.otter, club.marten):
        await club.run(member, "queue join", team_size=3)
    question = await admin(club, "clear")
    assert "**Otter**, **Marten**" in question.text
    panel = await club.run(club.badger, "queue join")
    await club.click(club.mod, question, "Clear the queue")
    assert "**1/6**\n**Badger**" in panel.text
    assert "cleared (2 waiting)" in await log(club)


async def test_start_calls_up_even_teams_and_then_skips_their_ready_check(club):
    await club.run(club.otter, "queue join", team_size=5)
    assert "Too few" in (await admin(club, "start")).refusal
    assert "started early" not in await log(club)
    for member in (club.marten, club.badger, club.heron, club.member("Wren")):
        panel = await club.run(member, "queue join")
    assert "called up for Main · 2v2" in (await admin(club, "start")).text
    assert "**1/10**\n**Wren**" in panel.text
    game = queues.card(club, "Ready check: Main · 2v2")
    await admin(club, "start")
    assert "Game on: Main · 2v2" in game.text
    assert "Main · 5v5: a game was started early" in await log(club)


async def test_start_keeps_to_the_ladders_sizes(club):
    queue = await queues.configure(club, team_size=2)
    await rules.change(club.core, club.operator, queue.ladder, {"team_sizes": ("2v2",)})
    for member in (club.otter, club.marten):
        await club.run(member, "queue join", team_size=2)
    assert "takes only 2v2 matches, not 1v1" in (await admin(club, "start")).refusal


async def test_a_paused_queue_takes_nobody_and_starts_nothing_until_it_is_opened(club):
    panel = await club.run(club.otter, "queue join")
    await admin(club, "pause")
    await club.restart()
    assert "Paused by a moderator" in panel.text
    assert "paused" in (await club.run(club.marten, "queue join")).refusal
    await admin(club, "add", player=club.marten)
    assert not queues.cards(club, "Ready check")
    await club.click(club.mod, await admin(club, "pause"), "Open it again")
    assert queues.cards(club, "Ready check")
    assert "Paused" not in panel.text
    assert [(await log(club)).count(each) for each in ("was paused", "opened again")] == [1, 1]


async def test_a_timeout_takes_a_player_out_until_it_ends_or_is_lifted(club):
    await play(club, club.otter, club.heron)
    await queues.fill(club, [club.otter, club.marten])
    await admin(club, "timeout", player=club.otter, duration="2h", reason="Dodging")
    assert "**1/2**\n**Marten**" in queues.card(club, "Queue").text
    assert "Otter" in (await club.run(club.marten, "leaderboard")).text
    assert "duration:0" in (await admin(club, "add", player=club.otter)).refusal
    await club.restart(minutes=119)
    assert "You have a timeout" in (await club.run(club.otter, "queue join")).refusal
    await club.advance(minutes=1)
    assert "has no timeout" in (await admin(club, "timeout", player=club.otter, duration="0")).refusal
    await admin(club, "timeout", player=club.otter, duration="3d")
    await admin(club, "timeout", player=club.otter, duration="0")
    assert not (await club.run(club.otter, "queue join")).private
    logged = await log(club)
    assert all(each in logged for each in ("Dodging", "Timeout from the queues until", "lifted"))


async def test_a_duration_is_in_minutes_unless_it_says_otherwise(club):
    for duration, seconds in {"30m": 1800, "45": 2700, "2 ч": 7200, "3 days": 259_200}.items():
        answer = await admin(club, "timeout", player=club.otter, duration=duration)
        assert f"<t:{club.core.now() + seconds}:f>" in answer.text


@pytest.mark.parametrize("duration", ["soonish", "200d", "9" * 60, "2020-01-01"])
async def test_an_unfit_duration_is_refused(club, duration):
    assert (await admin(club, "timeout", player=club.otter, duration=duration)).refusal
    assert not (await club.run(club.otter, "queue join")).private


async def test_start_finishes_a_draft(club):
    await queues.configure(club, team_size=2, ready_minutes=0, teams="draft")
    for member in (club.otter, club.marten, club.badger, club.heron):
        await club.run(member, "queue join", team_size=2)
    game = queues.card(club, "Draft")
    assert "waits no longer" in (await admin(club, "start")).text
    assert "Game on" in game.text


async def test_start_passes_over_positions_that_nobody_fills(club):
    await queues.configure(club, team_size=2, ready_minutes=0, positions=("Tank", "Healer"))
    for member in (club.otter, club.marten, club.badger, club.heron):
        panel = await club.run(member, "queue show", team_size=2)
        await club.choose(member, panel, ["Tank"])
        await club.click(member, panel, "Join")
    assert not queues.cards(club, "Game on")
    await admin(club, "start")
    assert queues.cards(club, "Game on: Main · 2v2")


async def test_start_makes_a_smaller_lobby(club):
    await queues.rate(club, {club.otter: 1000}, ladder="Chess", kind="autochess")
    await club.run(club.otter, "queue join", lobby_size=8)
    assert "Too few" in (await admin(club, "start")).refusal
    for member in (club.marten, club.badger):
        await club.run(member, "queue join")
    assert "called up for Chess · lobby of 3" in (await admin(club, "start")).text
