"""A thread for each game, and its lobby code."""

import json

from bot.features.exports.server import dump_server
from tests.support.queues import card, cards, configure, fill
from tests.support.rooms import finish, is_archived, settle, start, threads, voice_channels


async def in_thread(club):
    await configure(club, place="thread")
    check = await start(club, [club.otter, club.marten])
    [thread] = threads(club)
    return check, thread


async def test_by_default_nothing_is_made(club, lounge):
    game = await start(club, [club.otter, club.marten])
    assert "Game on" in game.text
    assert "Lobby code" not in game.buttons
    assert (threads(club), [*voice_channels(club)]) == ([], ["Lounge"])


async def test_a_moderator_chooses_the_place_in_the_panel(club):
    category, room = club.guild.create_category("Games"), club.guild.create_voice_channel("Waiting")
    await club.run(club.otter, "queue join")
    panel = await club.run(club.mod, "queue-admin settings")
    panel = await club.pick(club.mod, panel, "Threads and voice")
    for label, value in [
        ("Where games are played…", "voice"),
        ("Category for voice channels…", [category]),
        ("Waiting room…", [room]),
    ]:
        panel = await club.submit(club.mod, await club.click(club.mod, panel, label), value=value)
        assert "Saved" in panel.text
    await club.otter.join_voice(room)
    await start(club, [club.marten])
    await club.click(club.otter, card(club, "Ready check"), "Ready")
    await settle(club)
    assert voice_channels(club)["Main · game 1"].parent_id == category.id


async def test_a_game_moves_to_its_thread_which_is_archived_after_its_result_across_restarts(club):
    pair = [club.otter, club.marten]
    await configure(club, place="thread")
    check = await fill(club, pair)
    await settle(club)
    assert threads(club) == []
    await club.restart()
    for member in pair:
        await club.click(member, check, "Ready")
    await club.restart()
    await settle(club)
    [thread] = threads(club)
    assert thread.name == "Main · game 1"
    assert (check.text, check.buttons) == (f"This game is played in <#{thread.id}>.", [])
    game, ping = club.posts(thread)
    assert game.text.startswith("Game on")
    assert f"/{thread.id}/{game.id}" in ping.text
    assert len([text for text, _ids in club.notified() if "the game is on" in text]) == 1

    await club.restart()
    await finish(club, pair, thread)
    assert not is_archived(club, thread)
    await club.restart(minutes=3)
    await settle(club)
    assert is_archived(club, thread)
    assert len(threads(club)) == 1
    assert await club.core.db.quick.column("SELECT id FROM rooms") == []


async def test_a_ready_check_that_fails_makes_nothing(club):
    await configure(club, place="voice")
    await club.click(club.otter, await fill(club, [club.otter, club.marten]), "Not now")
    await settle(club)
    assert (threads(club), voice_channels(club)) == ([], {})


async def test_with_no_ready_check_the_only_card_is_in_the_thread(club):
    await configure(club, place="thread", ready_minutes=0)
    for member in (club.otter, club.marten):
        await club.run(member, "queue join")
    await settle(club)
    [thread] = threads(club)
    assert (len(cards(club, "Game on")), len(cards(club, "Game on", thread))) == (0, 1)


async def test_a_disputed_result_keeps_its_thread_open_after_its_game_is_cleared_away(club):
    _check, thread = await in_thread(club)
    await club.click(club.otter, card(club, "Game on", thread), "Draw")
    match = card(club, "Match #1", thread)
    await club.submit(club.marten, await club.click(club.marten, match, "Dispute"), reason="I won")
    for _day in range(3):
        await club.advance(days=1)
        await settle(club)
    assert await club.core.db.quick.column("SELECT id FROM games") == []
    assert not is_archived(club, thread)
    await club.click(club.mod, await club.run(club.mod, "referee void", number=1, reason="Unclear"), "Confirm")
    for _look in range(2):
        await club.advance(minutes=6)
    assert is_archived(club, thread)


async def test_a_correction_reopens_the_thread_and_it_is_archived_again(club):
    _check, thread = await in_thread(club)
    match = await finish(club, [club.otter, club.marten], thread)
    await club.advance(days=2)
    await settle(club)
    assert is_archived(club, thread)
    await club.click(club.mod, await club.run(club.mod, "referee void", number=1, reason="A test"), "Confirm")
    await settle(club)
    assert "Void" in match.text
    assert not is_archived(club, thread)
    await club.advance(minutes=3)
    assert is_archived(club, thread)
    assert not any("name" in each.json for each in club.env.http_requests if each.method == "PATCH")


async def test_a_correction_waits_while_the_server_has_no_room_for_its_thread(club):
    _check, thread = await in_thread(club)
    match = await finish(club, [club.otter, club.marten], thread)
    await club.advance(minutes=3)
    # Once for the game's card, and once for the match's.
    club.env.inject_error("PATCH", f"/channels/{thread.id}", status=400, code=160006, times=2)
    await club.run(club.otter, "privacy hide")
    shown = match.text
    await club.advance(minutes=1)
    await settle(club)
    assert (match.text, is_archived(club, thread)) == (shown, True)
    await club.advance(minutes=31)
    await settle(club)
    assert match.text != shown


async def test_a_pending_result_whose_thread_is_deleted_is_confirmed_in_the_channel(club):
    _check, thread = await in_thread(club)
    await club.click(club.otter, card(club, "Game on", thread), "Draw")
    club.env.backend.delete_channel(thread.id)
    await settle(club)
    match = card(club, "Match #1")
    await club.click(club.marten, match, "Confirm")
    assert "Confirmed" in match.text


async def test_play_again_in_the_thread_joins_the_queue_of_the_channel(club):
    _check, thread = await in_thread(club)
    await finish(club, [club.otter, club.marten], thread)
    joined = await club.click(club.otter, card(club, "Main", thread), "Play again")
    assert joined.private
    await settle(club)
    assert "Otter" in card(club, "Queue").text
    assert (await club.run(club.marten, "queue join", where=thread)).private
    await settle(club)
    assert (len(cards(club, "Ready check")), cards(club, "Queue", thread)) == (1, [])


async def test_only_its_players_enter_and_see_the_lobby_code(club):
    _check, thread = await in_thread(club)
    game = card(club, "Game on", thread)
    for outsider in (club.badger, club.mod):
        assert "not in this game" in (await club.click(outsider, game, "Lobby code")).refusal
    form = await club.click(club.otter, game, "Lobby code")
    assert "no backtick" in (await club.submit(club.otter, form, code="a`b")).refusal
    form = await club.click(club.otter, game, "Lobby code")
    assert (await club.submit(club.otter, form, code=" pine_42 @everyone")).private
    await club.restart()
    await settle(club)
    assert "The code is in" in game.text
    seen = await club.click(club.marten, game, "Lobby code")
    assert (seen.private, seen.text) == (True, "Lobby code: `pine_42 @everyone`")
    assert "not in this game" in (await club.click(club.badger, game, "Lobby code")).refusal
    assert not any("pine_42" in post.text for post in club.posts() + club.posts(thread))
    exported = await dump_server(club.core, club.guild.id)
    assert b"pine_42" not in exported
    assert not {"rooms", "room_players"} & json.loads(exported)["tables"].keys()

    form = await club.click(club.marten, seen, "Change the code")
    changed = await club.submit(club.marten, form, code="https://example.com/a_b")
    assert changed.text == "Lobby code: <https://example.com/a_b>"
    await finish(club, [club.otter, club.marten], thread)
    assert "is over" in (await club.click(club.marten, changed, "Change the code")).refusal
    assert await club.core.db.quick.column("SELECT code FROM lobby_codes") == []
