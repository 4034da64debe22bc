"""A lobby in play, from the first **I'm out** to the next lobby."""

import asyncio

import pytest

from bot.features import exports
from tests.support.cli import ladderkeep
from tests.support.lobbies import as_it_is, go_out, held, move, open_lobby, places, press_stale
from tests.support.queues import card, cards, flag, start

FINISHED = ["Change places", "Confirm", "Play again", "Call off"]


async def statuses(club):
    return await club.core.db.quick.column("SELECT status FROM matches ORDER BY number")


async def finished(club):
    """Of four, in the order Otter, Marten, Badger, Heron."""
    members, game = await open_lobby(club, 4)
    await go_out(club, game, members[:0:-1])
    return game


@pytest.mark.parametrize("pressed_on", ["the game", "the report"])
async def test_the_same_eight_play_again_in_fifteen_actions(club, pressed_on):
    members, game = await open_lobby(club)
    with club.counting_actions() as actions:
        await go_out(club, game, members[:0:-1])
        assert places(game) == {member.name: place for place, member in enumerate(members, 1)}
        assert (game.buttons, await statuses(club)) == (FINISHED, [])
        for count, member in enumerate(members, 1):
            await club.click(
                member, game if count == 1 or pressed_on == "the game" else card(club, "Match #1"), "Play again"
            )
            assert await statuses(club) == ["confirmed" if count >= 4 else "pending"]
            await club.advance(minutes=1)
        following = card(club, "Game on")
    assert actions == ["press"] * 15
    assert following.id != game.id
    assert "I'm out" in following.buttons
    assert await held(club) == {member.name for member in members}
    assert places(card(club, "Match #1")) == places(game)
    assert "By 4 of its players" in card(club, "Match #1").text
    assert not cards(club, "Ready check")
    text, pinged = club.notified()[-1]
    assert "the game is on" in text
    assert set(pinged) == {member.id for member in members}


async def test_going_out_frees_only_that_player_and_can_be_undone(club):
    _members, game = await open_lobby(club, 4)
    assert "to finish in place 4" in game.text
    assert "closes" in game.text
    assert "not in this game" in (await club.click(club.mod, game, "I'm out")).refusal
    wrong = await club.click(club.otter, game, "I'm out")
    assert wrong.private
    assert "You finished in place 4" in wrong.text
    again = await club.click(club.otter, game, "I'm out")
    assert "already have place 4" in again.text
    await club.click(club.heron, game, "I'm out")
    assert "still in a lobby" in (await club.run(club.marten, "queue join")).refusal
    await club.click(club.otter, again, "Join the queue")
    panel = card(club, "Queue")
    assert "**1/4**" in panel.text

    await club.click(club.otter, wrong, "I'm still in")
    await club.run_jobs()
    assert places(game) == {"Heron": 4}
    assert "**0/4**" in panel.text
    assert await held(club) == {"Otter", "Marten", "Badger"}


async def test_someone_who_left_without_pressing_is_placed_by_another(club):
    _members, game = await open_lobby(club, 4)
    await go_out(club, game, [club.badger, club.marten])
    prompt = await move(club, club.otter, game, "Heron", 4)
    assert places(game) == places(prompt) == {"Otter": 1, "Marten": 2, "Badger": 3, "Heron": 4}
    assert "Still in" not in prompt.buttons
    assert await held(club) == set()
    assert "not in this game" in (await club.click(club.member("Lark"), game, "Change places")).refusal

    prompt = await club.click(club.mod, game, "Change places")
    await club.pick(club.mod, prompt, "Marten", 0)
    await club.click(club.mod, prompt, "Still in")
    assert places(game) == {"Badger": 3, "Heron": 4}
    assert await held(club) == {"Otter", "Marten"}


@pytest.mark.parametrize("label", ["Confirm", "Play again"])
async def test_a_stale_button_never_confirms_an_order_that_it_did_not_show(club, label):
    game = await finished(club)
    was = as_it_is(game)
    await move(club, club.heron, game, "Heron", 1)
    assert "have changed" in (await press_stale(club, club.otter, game, was, label)).refusal
    assert await statuses(club) == []
    await club.click(club.heron, game, "Confirm")
    assert "have changed" in (await press_stale(club, club.otter, game, was, label)).refusal
    assert await statuses(club) == ["pending"]
    assert not await club.core.db.quick.all("SELECT 1 FROM queue_entries")


async def test_stale_buttons_of_a_lobby_in_play_change_nothing_once_it_is_reported(club):
    _members, game = await open_lobby(club, 4)
    was = as_it_is(game)
    undo = await go_out(club, game, [club.heron, club.badger])
    prompt = await club.click(club.otter, game, "Change places")
    await go_out(club, game, [club.marten])
    assert "so you won" in (await press_stale(club, club.otter, game, was, "I'm out")).text
    await club.click(club.otter, game, "Confirm")
    for late in (
        await press_stale(club, club.otter, game, was, "I'm out"),
        await club.click(club.badger, undo, "I'm still in"),
        await club.pick(club.otter, prompt, "Place 4", 1),
    ):
        assert "already reported, as match #1" in late.refusal
    assert "someone else has to confirm" in (await club.click(club.otter, game, "Confirm")).refusal
    assert places(card(club, "Match #1")) == {"Otter": 1, "Marten": 2, "Badger": 3, "Heron": 4}


async def test_everyone_presses_at_once(club):
    members, game = await open_lobby(club)
    await club.together(*(club.click(member, game, "I'm out") for member in [*members, members[0]]))
    order = places(game)
    assert sorted(order.values()) == list(range(1, 9))
    await club.together(*(club.click(member, game, "Play again") for member in members))
    await club.run_jobs()
    assert await statuses(club) == ["confirmed"]
    assert places(card(club, "Match #1")) == order
    assert len(cards(club, "Match #")) == len(cards(club, "Game on")) == len(cards(club, "Queue")) == 1
    assert len(await held(club)) == 8


async def test_everyone_is_told_and_whoever_only_went_out_can_dispute_late(club):
    game = await finished(club)
    await club.click(club.otter, game, "Confirm")
    text, pinged = club.notified()[-1]
    assert "confirm or dispute match #1" in text
    assert set(pinged) == {club.marten.id, club.badger.id, club.heron.id}
    await club.click(club.marten, game, "Confirm")
    report = card(club, "Match #1")
    assert (game.buttons, report.buttons) == (["Play again"], ["Play again", "Dispute"])
    await club.submit(club.heron, await club.click(club.heron, report, "Dispute"), reason="I was third")
    assert "It counts until a moderator rules" in report.text


async def test_a_reported_order_is_changed_by_withdrawing_it_even_if_all_have_moved_on(club):
    game = await finished(club)
    await club.click(club.otter, game, "Play again")
    assert (await club.click(club.heron, game, "Change places")).buttons == ["Fix the result"]
    await club.click(club.otter, await club.click(club.otter, game, "Change places"), "Withdraw")
    await club.run_jobs()
    assert game.buttons == FINISHED
    assert "**Otter**" in card(club, "Queue").text
    await move(club, club.heron, game, "Heron", 3)
    for member in (club.heron, club.badger):
        await club.click(member, game, "Confirm")
    assert await statuses(club) == ["withdrawn", "confirmed"]
    assert places(card(club, "Match #2")) == {"Otter": 1, "Marten": 2, "Heron": 3, "Badger": 4}


async def test_a_reported_order_is_corrected_by_another_player_with_no_moderator(club):
    game = await finished(club)
    await club.click(club.otter, game, "Play again")
    report = card(club, "Match #1")
    assert "Play again confirms it too" in report.text
    assert "expires if too few do" in game.text
    stale = [(seen, as_it_is(seen)) for seen in (game, report)]
    form = await club.click(club.heron, await club.click(club.heron, game, "Change places"), "Fix the result")
    await club.submit(club.heron, form, players="Otter\nMarten\nHeron\nBadger")
    await club.run_jobs()
    assert places(game) == places(report) == {"Otter": 1, "Marten": 2, "Heron": 3, "Badger": 4}
    for seen, was in stale:
        assert "changed" in (await press_stale(club, club.badger, seen, was, "Play again")).refusal
    assert "Answer it on its card" in (await club.click(club.badger, game, "Change places")).text
    assert await statuses(club) == ["pending"]
    await club.click(club.otter, game, "Play again")
    assert await statuses(club) == ["confirmed"]


async def test_an_expired_report_is_answered_before_playing_again(club):
    old = await finished(club)
    game = await start(club, [club.otter, club.marten, club.badger, club.heron], lobby_size=4)
    await club.click(club.otter, old, "Confirm")
    async with club.core.db.write() as db:
        await db.run("UPDATE matches SET expires_at = ?", club.core.now())
    await go_out(club, game, [club.heron, club.badger, club.marten])
    asked = await club.click(club.heron, game, "Play again")
    assert await statuses(club) == ["pending"]
    await club.click(club.heron, asked, "Confirm #1")
    assert await statuses(club) == ["confirmed", "pending"]
    assert "**Heron**" in card(club, "Queue").text


async def test_if_nobody_confirms_the_winner_is_reminded_and_then_it_closes(club):
    game = await finished(club)
    await club.advance(minutes=4)
    text, pinged = club.notified()[-1]
    assert "does not count yet" in text
    assert pinged == [club.otter.id]
    await club.advance(hours=4)
    await club.run_jobs()
    assert "No result came in time" in game.text
    assert places(game)["Heron"] == 4
    assert await statuses(club) == []
    assert not [post for post in club.posts() if "does not count yet" in post.text or "game is on" in post.text]


@pytest.mark.parametrize("ending", ["reported", "withdrawn", "called off", "timed out", "back in"])
async def test_a_freed_players_new_game_outlives_the_old_one(club, ending):
    _members, old = await open_lobby(club, 4)
    undo = await go_out(club, old, [club.heron])
    await club.advance(hours=1)
    new = await start(club, [club.heron, club.member("Lark")], lobby_size=2)
    still_in = set()
    if ending == "called off":
        await club.click(club.mod, old, "Call off")
    elif ending == "timed out":
        await club.advance(hours=3, seconds=1)
    elif ending == "back in":
        await club.click(club.heron, undo, "I'm still in")
        still_in = {"Otter", "Marten", "Badger"}
    else:
        await club.run(club.otter, "match lobby", players="Otter, Marten, Badger, Heron")
        if ending == "withdrawn":
            await club.click(club.otter, card(club, "Match #1"), "Withdraw")
            still_in = {"Otter", "Marten", "Badger"}
    await club.run_jobs()
    assert ("I'm out" in old.buttons) == bool(still_in)
    assert await held(club) == {"Heron", "Lark", *still_in}
    assert "still in a lobby" in (await club.run(club.heron, "queue join")).refusal
    await go_out(club, new, [club.heron])
    assert places(new) == {"Lark": 1, "Heron": 2}


@pytest.mark.parametrize(
    ("typed", "closes"), [("Otter, Marten, Badger, Heron", "old"), ("Heron, Marten, Badger, Otter", "new")]
)
async def test_a_typed_list_closes_the_lobby_whose_places_it_fits(club, typed, closes):
    games = {"old": await finished(club)}
    games["new"] = await start(club, [club.otter, club.marten, club.badger, club.heron], lobby_size=4)
    await club.run(club.otter, "match lobby", players=typed)
    await club.run_jobs()
    assert [name for name, game in games.items() if "Reported as match #1" in game.text] == [closes]


async def test_a_ban_before_anyone_is_out_calls_the_lobby_off(club):
    _members, game = await open_lobby(club, 4)
    await flag(club, club.badger, "banned")
    await club.run_jobs()
    assert "Called off" in game.text
    assert await held(club) == set()


async def test_play_again_answers_a_ready_check_that_has_begun_and_lasts_ten_minutes(club):
    game = await finished(club)
    await club.click(club.otter, game, "Play again")
    await club.advance(minutes=11)
    await club.run(club.heron, "queue join")
    for member in (club.marten, club.badger):
        await club.click(member, game, "Play again")
    check = card(club, "Ready check")
    assert set(club.notified()[-1][1]) == {club.otter.id, club.heron.id}
    await club.click(club.heron, game, "Play again")
    await club.click(club.otter, check, "Ready")
    assert "Game on" in check.text


async def test_an_onlookers_play_again_only_queues_them_and_the_button_outlives_the_game(club):
    game = await finished(club)
    await club.click(club.mod, game, "Play again")
    assert await statuses(club) == []
    assert "**Keeper**" in card(club, "Queue").text
    await club.click(club.otter, game, "Confirm")
    await club.advance(hours=29)
    await club.run_jobs()
    assert not await club.core.db.quick.all("SELECT 1 FROM games")
    await club.click(club.marten, game, "Play again")
    assert await statuses(club) == ["confirmed"]
    assert "already confirmed" in (await club.click(club.badger, game, "Confirm")).refusal
    assert "lobby of 4" in card(club, "Queue").text


@pytest.mark.parametrize("how", ["entering", "confirming"])
async def test_a_moderator_enters_the_whole_order_and_it_counts(club, how):
    _members, game = await open_lobby(club, 4)
    await go_out(club, game, [club.heron])
    if how == "entering":
        prompt = await club.click(club.mod, game, "Report the places")
        for name in ("Otter", "Marten", "Badger"):
            await club.pick(club.mod, prompt, name, 0)
        preview = await club.click(club.mod, prompt, "Done")
    else:
        await go_out(club, game, [club.badger, club.marten])
        preview = await club.click(club.mod, game, "Confirm")
    assert preview.private
    assert await statuses(club) == []
    await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert await statuses(club) == ["confirmed"]
    assert places(game) == places(card(club, "Match #1")) == {"Otter": 1, "Marten": 2, "Badger": 3, "Heron": 4}
    assert await held(club) == set()


async def test_a_ban_in_mid_lobby_sends_the_result_to_the_moderators(club):
    _members, game = await open_lobby(club, 4)
    await go_out(club, game, [club.heron])
    await flag(club, club.badger, "banned")
    await club.run_jobs()
    assert "barred" in (await club.click(club.badger, game, "Change places")).refusal
    await go_out(club, game, [club.badger, club.marten])
    assert "barred" in (await club.click(club.badger, game, "Play again")).refusal
    for member in (club.otter, club.marten, club.heron):
        await club.click(member, game, "Play again")
    assert await statuses(club) == ["referred"]
    assert "only a moderator can make it count" in card(club, "Match #1").text
    assert "half of you" not in game.text


@pytest.mark.parametrize("leaver", ["heron", "badger"])
async def test_deleting_ones_data_in_mid_lobby_does_not_cost_the_others_their_result(club, leaver):
    _members, game = await open_lobby(club, 4)
    await go_out(club, game, [club.heron])
    leaver = getattr(club, leaver)
    await club.click(leaver, await club.run(leaver, "privacy delete"), "Confirm")
    await club.run_jobs()
    assert leaver.name not in game.text
    assert "average" not in game.text
    [stand_in] = await club.core.db.quick.column("SELECT name FROM players WHERE discord_id IS NULL")
    await move(club, club.otter, game, stand_in if leaver is club.badger else "Badger", 3)
    await go_out(club, game, [club.marten])
    for member in (club.otter, club.marten):
        await club.click(member, game, "Confirm")
    assert await statuses(club) == ["confirmed"]
    assert len(places(card(club, "Match #1"))) == 4


async def test_hiding_or_a_new_name_reaches_the_card_of_someone_who_is_out(club):
    _members, game = await open_lobby(club, 4)
    await go_out(club, game, [club.heron])
    club.rename(club.heron, "Egret")
    await club.run(club.heron, "match pending")
    await club.run_jobs()
    assert places(game) == {"Egret": 4}
    await flag(club, club.heron, "hidden")
    await club.run_jobs()
    assert "average" not in game.text
    assert "Stakes" not in game.buttons


async def test_the_places_of_the_largest_lobby_can_be_changed(club):
    crowd = [club.member(f"{number:02}" + "*_" * 15) for number in range(32)]
    panel = await club.run(club.mod, "queue show", lobby_size=32)
    await club.together(*(club.click(member, panel, "Join") for member in crowd))
    game = card(club, "Ready check")
    await club.together(*(club.click(member, game, "Ready") for member in crowd))
    await club.together(*(club.click(member, game, "I'm out") for member in crowd[1:]))
    prompt = await club.click(crowd[0], game, "Change places")
    assert [len(menu["options"]) for menu in prompt.menus] == [25, 7, 25, 7]
    await club.pick(crowd[0], prompt, "Place 32", 3)
    for seen in (game, prompt):
        assert "`32` **00" in seen.text
    assert "closes" in game.text


@pytest.mark.parametrize("place", [4, 5])
async def test_a_servers_file_with_an_impossible_place_is_refused(club, tmp_path, place):
    await finished(club)

    async def load(name):
        document = await exports.export(club.core, club.operator, exports.What.SERVER, None, None)
        (path := tmp_path / f"{name}.json").write_bytes(document.content)
        return await asyncio.to_thread(ladderkeep, "import", path, "--db", tmp_path / f"{name}.db")

    assert (await load("sound")).code == 0
    async with club.core.db.write() as db:
        await db.run("UPDATE game_seats SET place = ? WHERE place = 3", place)
    assert "has a place twice, or one beyond its last" in (await load("damaged")).err
