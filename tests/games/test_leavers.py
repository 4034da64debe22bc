"""Leavers and strangers in a lobby in play."""

from random import Random

from bot.scoring.knockout import Knockout
from tests.support.lobbies import allow, as_it_is, go_out, held, move, open_lobby, order, press_stale
from tests.support.queues import card, rate


async def short_handed(club, size=6, **settings):
    members = [club.otter, club.marten, club.badger, club.heron]
    await rate(club, dict.fromkeys(members, 1000), ladder="Chess", kind="autochess")
    await allow(club, **settings)
    for member in members:
        await club.run(member, "queue join", lobby_size=size)
    for member in members[:3]:
        panel = card(club, "Queue")
        await club.click(member, panel, next(label for label in panel.buttons if label.startswith("Start with")))
    game = card(club, "Ready check")
    await club.click(club.heron, game, "Ready")
    return game


async def leave(club, member, game, name):
    return await club.pick(member, await club.click(member, game, "Someone left"), name, 0)


async def test_a_double_tap_on_the_last_press_files_nothing(club):
    _members, game = await open_lobby(club, 3)
    assert "Someone left" not in game.buttons
    position = game.buttons.index("I'm out")
    await go_out(club, game, [club.badger, club.marten])
    assert (await club.click(club.marten, game, game.buttons[position])).private
    assert not await club.core.db.quick.all("SELECT 1 FROM matches")


async def test_a_leaver_takes_the_worst_free_place_and_is_marked_on_the_match(club):
    _members, game = await open_lobby(club, 4)
    await allow(club)
    await go_out(club, game, [club.heron])
    assert "not in this game" in (await club.click(club.member("Lark"), game, "Someone left")).refusal
    wrong = await leave(club, club.otter, game, "Marten")
    await club.click(club.otter, wrong, "Did not leave")
    await club.click(club.marten, await club.click(club.marten, game, "I'm out"), "I'm still in")
    assert "in place 3" in (await leave(club, club.otter, game, "Badger")).text
    assert order(game) == ["3 Badger 🚪", "4 Heron"]
    assert await held(club) == {"Otter", "Marten"}
    await go_out(club, game, [club.marten])
    was = as_it_is(game)
    await leave(club, club.otter, await club.click(club.otter, game, "Change places"), "Heron")
    assert "have changed" in (await press_stale(club, club.marten, game, was, "Confirm")).refusal
    for member in (club.otter, club.marten):
        await club.click(member, game, "Confirm")
    await club.run_jobs()
    assert order(card(club, "Match #1")) == order(game) == ["1 Otter", "2 Marten", "3 Badger 🚪", "4 Heron 🚪"]
    assert "Left: 1" in (await club.run(club.badger, "profile")).text


async def test_a_leaver_who_is_moved_to_first_place_is_one_no_more(club):
    _members, game = await open_lobby(club, 4)
    await allow(club)
    await go_out(club, game, [club.heron])
    await leave(club, club.otter, game, "Badger")
    await move(club, club.badger, game, "Badger", 1)
    assert order(game) == ["1 Badger", "4 Heron"]


async def test_strangers_fill_a_lobby_that_starts_short_handed(club):
    game = await short_handed(club, lobby_sizes=("6",))
    assert "lobby of 6" in game.text
    assert "4 players · 2 strangers" in (await club.click(club.otter, game, "Stakes")).text
    await go_out(club, game, [club.heron])
    asked = await club.click(club.badger, game, "I'm out")
    assert asked.buttons[:2] == ["Place 4", "Place 3"]
    await club.click(club.badger, asked, "Place 4")
    await go_out(club, game, [club.marten])
    await club.click(club.otter, await club.click(club.otter, game, "I'm out"), "Place 1")
    expected = ["1 Otter", "2 Stranger", "3 Marten", "4 Badger", "5 Stranger", "6 Heron"]
    assert order(game) == expected
    assert "once 3 of you" in game.text
    for member in (club.otter, club.marten, club.badger):
        await club.click(member, game, "Confirm")
    report = card(club, "Match #1")
    assert order(report) == expected
    assert "1000 → 1127" in report.text
    assert "By 3 of its players" in report.text


async def test_play_again_days_later_asks_for_the_strangers_seats_too(club):
    game = await short_handed(club)
    await go_out(club, game, [club.heron, club.badger, club.marten, club.otter])
    for member in (club.otter, club.marten, club.badger):
        await club.click(member, game, "Confirm")
    report = card(club, "Match #1")
    await club.advance(days=3)
    await club.run_jobs()
    assert await club.core.db.quick.value("SELECT count(*) FROM games") == 0
    await club.click(club.otter, report, "Play again")
    await club.run_jobs()
    assert "1/6" in card(club, "Queue").text


async def test_a_lobby_with_more_empty_seats_than_the_ladder_allows_has_no_strangers(club):
    assert "lobby of 4" in (await short_handed(club, strangers=1)).text


async def test_seats_are_added_and_removed(club):
    game = await short_handed(club, size=5, strangers=2)
    await go_out(club, game, [club.heron])
    prompt = await club.click(club.otter, game, "Change places")
    was = as_it_is(prompt)
    await club.click(club.otter, prompt, "Add a stranger")
    await press_stale(club, club.otter, prompt, was, "Add a stranger")
    assert order(game) == ["6 Heron"]
    for _seat in range(2):
        await club.choose(club.otter, prompt, ["-1"], 0)
        await club.click(club.otter, prompt, "Remove this seat")
    assert order(game) == ["4 Heron"]
    assert "Stranger" not in game.text


async def test_a_moderator_enters_the_whole_order(club):
    game = await short_handed(club, size=8)
    picker = await club.click(club.mod, game, "Report the places")
    await club.pick(club.mod, picker, "Marten", 1)
    await club.click(club.mod, picker, "A bot or stranger")
    for name in ("Otter", "Heron", "Badger"):
        await club.pick(club.mod, picker, name, 0)
    preview = await club.click(club.mod, picker, "Done")
    await club.click(club.mod, preview, "Confirm")
    strangers = [f"{place} Stranger" for place in (5, 6, 7)]
    assert order(card(club, "Match #1")) == ["1 Stranger", "2 Otter", "3 Heron", "4 Badger", *strangers, "8 Marten 🚪"]


def test_places_stay_distinct_whatever_is_pressed():
    random = Random(8)
    for _lobby in range(300):
        lobby = Knockout([1, 2, 3, -1, -2], {})
        for _press in range(15):
            player, size = random.randint(1, 3), len(lobby.players)
            options = [lobby.out(player), lobby.back_in(player), lobby.with_stranger()]
            options += [lobby.moved(random.choice(lobby.players), random.randint(1, size))]
            options += [lobby.without_stranger(seat) for seat in lobby.strangers[:1]]
            for place in lobby.better_places(player):
                options.append(lobby.outlasting(player, place))
                assert options[-1].places[player] == place
            lobby = random.choice(options)
            places = list(lobby.places.values())
            assert len(set(places)) == len(places)
            assert set(places) <= set(range(1, len(lobby.players) + 1))
