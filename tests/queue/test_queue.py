"""Joining, leaving, the panel and the ready check."""

import discord
import pytest

from bot.chat import faults
from bot.features.games import views as game_views
from bot.features.ladders import ladders
from bot.features.matches import result
from tests.support.matches import record
from tests.support.privacy import delete
from tests.support.queues import card, cards, fill, flag, rate, start
from tests.support.upkeep import deny_bot, open_log


async def test_a_first_join_needs_no_set_up_and_the_panel_follows_the_queue(club):
    panel = await club.run(club.otter, "queue join", team_size=2)
    assert not panel.private
    assert "Queue: Main · 2v2" in panel.text
    assert "**Otter** 1500" in panel.text
    assert "It takes 3 more players" in panel.text

    await club.click(club.marten, panel, "Join")
    assert "**2/4**" in panel.text
    await club.click(club.otter, panel, "Leave")
    assert "Otter" not in panel.text
    assert "not in that queue" in (await club.click(club.otter, panel, "Leave")).refusal

    left = await club.run(club.marten, "queue leave")
    assert left.private
    assert "Main · 2v2" in left.text
    assert "Nobody is waiting" in panel.text
    assert "not in any queue" in (await club.run(club.marten, "queue leave")).refusal


async def test_a_channel_keeps_one_panel_and_a_bare_join_finds_its_queue(club):
    elsewhere = club.guild.create_text_channel("lounge")
    first = await club.run(club.mod, "queue show", team_size=3)
    far = await club.run(club.mod, "queue show", team_size=3, where=elsewhere)
    second = await club.run(club.otter, "queue join")
    assert not first.exists
    assert "**1/6**" in second.text
    assert "**1/6**" in far.text


async def test_the_size_is_the_ladders_usual_one(club):
    people = [club.person(member) for member in (club.otter, club.marten, club.badger, club.heron)]
    await record(club.core, club.operator, [result.two_sides(people[:2], people[2:], 1)], ladder="Doubles")
    await rate(club, {club.otter: 1200}, ladder="Chess", kind="autochess")
    asked = await club.run(club.otter, "queue join")
    assert (asked.private, asked.text, asked.buttons) == (True, "Which ladder?", ["Doubles", "Chess", "Cancel"])
    assert "Doubles · 2v2" in (await club.click(club.otter, asked, "Doubles")).text
    assert "Doubles · 2v2" in (await club.run(club.marten, "queue join")).text
    lobby = await club.run(club.otter, "queue join", ladder="Chess")
    assert "lobby of 8" in lobby.text
    assert "1200 · Knight-6" in lobby.text

    await club.run(club.otter, "queue leave", ladder="Chess")
    assert "Otter" in card(club, "Queue: Doubles").text
    assert "Otter" not in lobby.text


async def test_refusals(club):
    main = await rate(club, {club.otter: 1500})
    await rate(club, {club.otter: 800}, ladder="Chess", kind="autochess")
    await flag(club, club.heron, "banned")
    for options, cause in [
        ({"team_size": 2, "lobby_size": 8}, "not both"),
        ({"ladder": "Main", "lobby_size": 8}, "takes `team_size`"),
        ({"ladder": "Chess", "team_size": 2}, "takes `lobby_size`"),
        ({"ladder": "Darts"}, "no ladder called"),
    ]:
        assert cause in (await club.run(club.otter, "queue join", **options)).refusal
    assert "barred" in (await club.run(club.heron, "queue join", ladder="Main")).refusal
    assert not club.posts()

    panel = await club.run(club.otter, "queue join", ladder="Main")
    await ladders.set_archived(club.core, club.operator, main, True)
    await club.run_jobs()
    assert "Otter" not in panel.text
    assert "archived" in (await club.click(club.otter, panel, "Join")).refusal
    assert "archived" in (await club.run(club.otter, "queue show", ladder="Main")).refusal


async def test_the_ready_check_notifies_its_players_and_only_they_can_answer(club):
    check = await fill(club, [club.otter, club.marten])
    [(content, notified)] = club.notified()
    assert notified == [club.otter.id, club.marten.id]
    assert f"<@{club.otter.id}> <@{club.marten.id}>" in content
    assert "not in this game" in (await club.click(club.mod, check, "Ready")).refusal
    assert "ready check" in (await club.run(club.otter, "queue join")).refusal

    await club.click(club.otter, check, "Ready")
    assert "✅ **Otter**\n⏳ **Marten**" in check.text
    await club.together(*(club.click(club.marten, check, "Ready") for _twice in range(2)))
    assert "Game on" in check.text
    assert [ids for _content, ids in club.notified()] == [notified, notified]


@pytest.mark.parametrize("by_command", [False, True])
async def test_declining_puts_the_others_back_in_front(club, by_command):
    check = await fill(club, [club.otter, club.marten, club.badger, club.heron], team_size=2)
    later = [club.mod, club.member("Wren")]
    for member in later:
        await club.run(member, "queue join")
    await (club.run(club.marten, "queue leave") if by_command else club.click(club.marten, check, "Not now"))
    assert "**Marten** cannot play now" in check.text
    assert club.notified()[-1][1] == [club.otter.id, club.badger.id, club.heron.id, club.mod.id]
    assert "**1/4**\n**Wren**" in card(club, "Queue").text


async def test_an_unanswered_ready_check_drops_only_the_silent(club):
    check = await fill(club, [club.otter, club.marten])
    await club.click(club.marten, check, "Ready")
    await club.advance(minutes=4, seconds=50)
    assert "Ready" in check.buttons
    await club.advance(seconds=11)
    assert "No answer in time from **Otter**" in check.text
    assert "**1/2**\n**Marten**" in card(club, "Queue").text

    await club.click(club.otter, check, "Join")
    assert card(club, "Ready check").id != check.id


async def test_an_idle_entry_times_out_unless_it_is_renewed(club):
    panel = await club.run(club.otter, "queue join", team_size=2)
    await club.click(club.marten, panel, "Join")
    await club.advance(minutes=50)
    assert "another 60 min" in (await club.click(club.marten, panel, "Join")).text
    await club.advance(minutes=11)
    assert "**1/4**\n**Marten**" in panel.text
    [(content, notified)] = club.notified()
    assert notified == [club.otter.id]
    assert "has run out" in content


async def test_simultaneous_joins_never_overfill(club):
    panel = await club.run(club.mod, "queue show", team_size=2)
    crowd = [club.member(f"P{number}") for number in range(11)]
    await club.together(*(club.click(member, panel, "Join") for member in [*crowd, *crowd[:3]]))
    called = [ids for _content, ids in club.notified()]
    assert [len(ids) for ids in called] == [4, 4]
    assert len({*called[0], *called[1]}) == 8
    assert "**3/4**" in panel.text
    assert "2 games are under way" in panel.text


async def test_nobody_lands_in_two_games(club):
    await rate(club, {club.otter: 1500})
    await rate(club, {club.otter: 1500}, ladder="Blitz")
    panels = [await club.run(club.otter, "queue join", ladder=name) for name in ("Main", "Blitz")]
    await club.together(club.click(club.marten, panels[0], "Join"), club.click(club.badger, panels[1], "Join"))
    assert len(cards(club, "Ready check")) == 1
    assert sorted("**1/2**" in panel.text for panel in panels) == [False, True]
    assert all("Otter" not in panel.text for panel in panels)


async def test_every_stage_survives_a_restart(club):
    panel = await club.run(club.otter, "queue join")
    await club.restart(minutes=5)
    await club.click(club.marten, panel, "Join")
    game = card(club, "Ready check")
    await club.click(club.otter, game, "Ready")
    await club.restart(minutes=1)
    await club.click(club.marten, game, "Ready")
    await club.restart(hours=1)
    await club.click(club.otter, game, "🔵 Otter won")
    assert "**Otter** beat **Marten**" in card(club, "Match #1").text


async def test_a_long_stop_empties_the_queue_and_wakes_nobody(club):
    check = await fill(club, [club.otter, club.marten])
    await club.click(club.otter, check, "Ready")
    await club.run(club.badger, "queue join")
    await club.restart(days=1)
    await club.run_jobs()
    assert "No answer in time" in check.text
    assert "Nobody is waiting" in card(club, "Queue").text
    assert len(club.notified()) == 1


async def test_a_ban_takes_a_player_out_of_the_queue_and_the_ready_check(club):
    check = await fill(club, [club.otter, club.marten])
    await club.run(club.badger, "queue join", team_size=2)
    await flag(club, club.marten, "banned")
    await flag(club, club.badger, "banned")
    await club.run_jobs()
    assert "can no longer be played" in check.text
    assert "**1/2**\n**Otter**" in card(club, "Queue: Main · 1v1").text
    assert "Nobody is waiting" in card(club, "Queue: Main · 2v2").text


async def test_hiding_and_deletion_reach_the_panel_and_the_game(club):
    game = await start(club, [club.otter, club.marten])
    await club.run(club.badger, "queue join", team_size=2)
    panel = await club.run(club.heron, "queue join", team_size=2)
    await club.run_jobs()
    await flag(club, club.badger, "hidden")
    await club.run_jobs()
    assert "**Badger**\n**Heron** 1500" in panel.text
    for member in (club.otter, club.heron):
        await delete(club, member)
    await club.run_jobs()
    assert "Heron" not in panel.text
    assert "**Marten**\nCalled off" in game.text
    assert "Otter" not in game.text


async def test_a_panel_that_discord_will_not_edit_yet_is_retried_at_a_slow_pace(club):
    panel = await club.run(club.otter, "queue join")
    club.env.inject_error("PATCH", "/channels/*", status=429, code=30046, times=2)
    await club.run(club.otter, "queue leave")
    for name in ("One", "Two", "Three"):
        await rate(club, {club.otter: 1500}, ladder=name)
        await club.advance(seconds=3)
    assert "Otter" in panel.text
    for _attempt in range(2):
        await club.run_jobs()
    assert "Otter" not in panel.text


async def test_a_failed_post_is_tried_again_and_a_deleted_panel_is_forgotten(club):
    panel = await club.run(club.otter, "queue join")
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=2)
    await club.click(club.marten, panel, "Join")
    assert not cards(club, "Ready check")
    await club.bot.http.delete_message(panel.channel_id, panel.id)
    for _attempt in range(2):
        await club.run_jobs()
    await club.click(club.otter, card(club, "Ready check"), "Not now")
    requests = len(club.env.http_requests)
    await club.run_jobs()
    assert len(club.env.http_requests) == requests


async def test_it_works_where_the_bot_may_only_answer_commands(club):
    muted = {club.bot.user: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("muted", overwrites=muted)
    game = await start(club, [club.otter, club.marten])
    assert "Game on" in game.text
    assert club.notified()[-1][1] == [club.otter.id, club.marten.id]


async def test_a_game_that_the_bot_may_not_post_is_made_known_to_its_players_and_the_moderators(club):
    log = await open_log(club)
    check = await fill(club, [club.otter, club.marten])
    await club.click(club.otter, check, "Ready")
    panel = await club.run(club.badger, "queue join")
    deny_bot(club, club.channel, send_messages=True)
    # Marten's silence puts Otter back, which fills the queue with nobody there to answer to.
    await club.advance(minutes=5, seconds=1)
    await club.run_jobs()
    assert not cards(club, "Ready check")
    assert "**Otter**, **Badger**: you have a game" in panel.text
    [warning] = club.posts(log)
    assert f"cannot post or update a game's card in <#{club.channel.id}>" in warning.text

    await club.click(club.badger, panel, "Join")
    assert club.notified()[-1][1] == [club.otter.id, club.badger.id]
    assert "Ready" in card(club, "Ready check").buttons
    await club.run_jobs()
    assert "you have a game" not in panel.text


@pytest.mark.parametrize("is_pressed_first", [False, True])
async def test_a_ready_check_that_was_posted_but_never_noted_is_not_posted_again(club, monkeypatch, is_pressed_first):
    async def cut_off(*_arguments):
        raise faults.NoAnswerError(TimeoutError())

    with monkeypatch.context() as stopped:
        stopped.setattr(game_views, "note_card", cut_off)
        check = await fill(club, [club.otter, club.marten])
    await club.restart()
    if not is_pressed_first:
        await club.run_jobs()
    await club.click(club.otter, check, "Ready")
    await club.run_jobs()
    assert [each.id for each in cards(club, "Ready check")] == [check.id]
    await club.advance(minutes=5)
    assert "No answer in time from **Marten**" in check.text


async def test_a_wait_that_runs_out_is_announced_even_if_discord_fails_at_first(club):
    await club.run(club.otter, "queue join")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.advance(minutes=60, seconds=1)
    await club.run_jobs()
    assert sum("has run out" in post.text for post in club.posts()) == 1


async def test_another_servers_queue_is_apart(club):
    other = club.env.create_guild("Other")
    await club.run(club.otter, "queue join")
    panel = await club.run(club.member("Stoat", guild=other), "queue join", where=other.create_text_channel("games"))
    assert "**1/2**\n**Stoat**" in panel.text
    assert not club.notified()
