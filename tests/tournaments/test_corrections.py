"""Whatever changes a tournament's match mends its draw, and says so first."""

import random

import pytest

from bot.core import previews
from bot.core.context import Actor, Person
from bot.core.people import person_of
from bot.features.ladders import verify
from bot.features.matches import result
from bot.features.referee import rulings
from bot.features.tournaments import entries, pairing, results, running, views
from bot.scoring.tournaments import Format, History, Result, derive
from storage import games, matches
from tests.support import cups
from tests.support.matches import ratings


async def test_an_edit_undoes_later_games_which_still_count_and_come_back_with_it(club):
    otter, marten, badger, heron = everyone = cups.field(club, 4)
    live = await cups.started(club, "single", everyone)
    await cups.play_out(club)
    before = await ratings(club)

    preview = await cups.edit(club, 1, winners="Heron", losers="Otter")
    assert "This undoes 1 later game:\n• Final, Otter – Marten (#3)" in preview.text
    assert "still count on the ladder" in preview.text
    assert "Otter is no longer its winner" in preview.text
    await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert await cups.ready(club) == [("Heron", "Marten")]
    assert club.notified()[-1][1] == [heron.id, marten.id]
    assert not cups.podiums(club)
    assert "1 game to play now" in live.text
    assert "Cup" not in (await club.run(otter, "profile")).text
    assert "Confirmed" in (await club.run(badger, "match show", number=3)).text

    card = cups.card_of(club, heron, marten)
    await club.click(club.mod, await cups.edit(club, 1, winners="Otter", losers="Heron"), "Confirm")
    await club.run_jobs()
    assert "a correction has changed the draw" in card.text
    assert "1. Otter" in cups.podiums(club)[0].text
    assert await ratings(club) == before
    assert await cups.problems(club) == []


async def test_a_void_reopens_its_game_and_a_restore_closes_it(club):
    otter, _marten, _badger, heron = everyone = cups.field(club, 4)
    await cups.started(club, "single", everyone)
    await cups.win(club, otter, heron)
    assert (
        "Correct it with `/referee edit`" in (await cups.admin(club, "result", winner="Heron", loser="Otter")).refusal
    )
    assert "cannot be drawn" in (await cups.edit(club, 1, result="draw")).refusal

    assert "To be played again: Semi-final, Otter – Heron" in await cups.refereed(club, "void", number=1, reason="No")
    card = cups.card_of(club, otter, heron)
    await cups.refereed(club, "restore", number=1)
    assert "Reported as match #1" in card.text

    preview = await cups.edit(club, 1, winners="Otter", losers="Badger")
    assert "To be played again" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert ("Otter", "Heron") in await cups.ready(club)
    assert await cups.problems(club) == []


async def test_a_list_of_results_plays_a_round_and_its_undo_says_what_that_costs(club):
    await cups.started(club, "single", cups.field(club, 4), rated=False)
    form = await club.run(club.mod, "referee night")
    preview = await club.submit(club.mod, form, results="Heron beat Otter\nMarten beat Badger")
    await club.click(club.mod, preview, preview.buttons[0])
    assert await cups.ready(club) == [("Heron", "Marten")]
    assert await ratings(club) == {}

    undo = await club.click(club.mod, next(post for post in club.posts() if "Undo" in post.buttons), "Undo")
    assert "undoes 1 later game:\n• Final, Heron – Marten" in undo.text
    await club.click(club.mod, undo, undo.buttons[0])
    assert await cups.ready(club) == [("Otter", "Heron"), ("Marten", "Badger")]


async def test_a_lobby_stands_with_a_player_who_has_since_withdrawn_until_it_is_voided(club):
    otter, _marten, _badger, heron, stoat, _vole = everyone = cups.field(club, 6)
    await cups.started(club, "lobbies", everyone, lobby_size=3, rounds=1)
    card = cups.card_of(club, otter, heron, stoat)
    await club.click(stoat, card, "I'm out")
    await club.click(stoat, await club.run(stoat, "tournament leave"), "Confirm")
    await club.click(heron, card, "I'm out")
    for member in (otter, heron):
        await club.click(member, card, "Confirm")
    await cups.admin(club, "result", players="Marten, Badger, Vole")
    assert "Stoat" in await ratings(club)

    preview = await cups.refereed(club, "void", number=1, reason="A restart")
    assert "To be played again: Round 1, lobby 1 (#1)\nThis undoes 1 later game:\n• Final\n" in preview
    assert await cups.ready(club) == [("Otter", "Heron")]
    assert "place 2" in cups.card_of(club, otter, heron).text


async def test_undoing_an_import_mends_the_draw(club):
    otter, _marten, _badger, heron = everyone = cups.field(club, 4)
    await cups.started(club, "single", everyone)
    await cups.claim(club, otter, heron)
    sheet = ("games.csv", b"date,winner,loser\n2026-01-01,Otter,Heron\n")
    preview = await club.run(club.mod, "data import", file=sheet)
    await club.click(club.mod, preview, preview.buttons[0])
    await cups.admin(club, "result", winner="Marten")
    assert await cups.ready(club) == [("Otter", "Marten")]

    undo = await club.run(club.mod, "data undo")
    assert "undoes 1 later game:\n• Final, Otter – Marten" in undo.text
    await club.click(club.mod, undo, undo.buttons[0])
    assert await cups.ready(club) == [("Otter", "Heron")]
    assert await cups.problems(club) == []


async def test_verify_finds_and_repairs_a_draw_that_was_tampered_with(club):
    await cups.started(club, "single", cups.field(club, 4))
    await cups.play_out(club)
    async with club.core.db.write() as db:
        await db.run("UPDATE participants SET place = 3 - place WHERE match_id = 1")
    found = await cups.problems(club)
    assert sum("of Cup" in each for each in found) == 3
    await verify.repair(club.core, (await cups.view(club)).ladder)
    assert await cups.problems(club) == []
    assert await cups.ready(club) == [("Heron", "Marten")]


@pytest.mark.parametrize(
    ("format_", "options"),
    [
        (Format.SINGLE, {"third_place": True}),
        (Format.DOUBLE, {}),
        (Format.ROUND_ROBIN, {"groups": 2, "cycles": 2}),
        (Format.SWISS, {"advance": 4}),
        (Format.LOBBIES, {"lobby_size": 4}),
    ],
)
async def test_after_a_random_history_the_draw_equals_one_built_afresh(core, monkeypatch, format_, options):
    async def in_this_process(function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(core.workers, "run", in_this_process)
    # As a large tournament does, it uses again what it worked out before.
    monkeypatch.setattr("bot.features.tournaments.memo.INLINE_ITEMS", 0)
    dice, operator = random.Random(format_.value), Actor.operator(guild_id := 1)
    cup = await running.create(core, operator, "Cup", format_, given=options)
    await entries.add(core, operator, cup, [Person(name) for name in cups.NAMES[:7]])
    await previews.apply(core, operator, running.starting(cup))
    # By match: its game, its sides best first, and whether it counts. A game's newer match replaces an older.
    told, corrections = {}, 0

    def stated(order):
        people = [[person_of(state.by_seed[seed].players[0])] for seed in order]
        return result.lobby(people) if format_ is Format.LOBBIES else result.two_sides(*people, 1)

    for step in range(200):
        await pairing.pair(core, guild_id, cup)
        state = await views.state_of(core, guild_id, cup)
        latest = {(key, frozenset(order)): (key, order, counts) for key, order, counts in told.values()}
        counted = [Result(key, order, range(len(order))) for key, order, counts in latest.values() if counts]
        afresh = derive(History(state.plan, range(1, 8), state.pairings, counted))
        assert state.draw == afresh
        playing = await games.select(core.db.quick, "phase = 'playing'")
        assert sorted(sorted(seat.player.name for seat in each.seats) for each in playing) == sorted(
            sorted(cups.NAMES[seed - 1] for seed in game.sides) for game in afresh.games if game.status == "ready"
        )
        if step >= 50 and afresh.finished:
            break
        if state.ready and (step >= 50 or not told or dice.random() < 0.6):
            game = dice.choice(state.ready)
            order = dice.sample(game.entrants, len(game.entrants))
            first, second, *_others = (state.by_seed[seed] for seed in order)
            if format_ is Format.LOBBIES:
                planner = rulings.record(stated(order), None, game_id=state.booked[game.key].game_id)
            else:
                planner = results.of_duel(state, first, second, False, None)
            told[(await previews.apply(core, operator, planner)).view.match.number] = game.key, order, True
            continue
        key, order, counts = told[number := dice.choice([*told])]
        match = await matches.by_number(core.db.quick, guild_id, number)
        if dice.random() < 0.5:
            order = [*order[1:], order[0]]
            planner = rulings.edit(match, "Edit", stated(order))
        else:
            planner, counts = rulings.void(match, "Void") if counts else rulings.restore(match), not counts
        await previews.apply(core, operator, planner)
        told[number], corrections = (key, order, counts), corrections + 1
        assert not any(each.problems for each in await verify.verify(core, None, lambda *_progress: None))

    assert corrections > 10
    assert state.tournament.status == "finished"
    assert [each.seed for each in state.entrants if each.place == 1] == [afresh.champion]
