"""Corrections through the services. Expected ratings are worked by hand: two newcomers end at 1548 and 1452."""

import random

import pytest

from bot.core import ledger, people, previews
from bot.core.context import Actor, Person
from bot.core.previews import OutdatedPreviewError
from bot.errors import UserError
from bot.features.ladders import ladders, standings, verify
from bot.features.matches import reports, result, views
from bot.features.referee import links, past_rules, players, rulings
from bot.scoring.ratings.decay import DAY
from storage import ratings
from tests.support.matches import beats, record

MOD = Actor.operator(1)


async def table(core, ladder="Main"):
    rows = await standings.everyone(core, await ladders.pick(core, MOD, ladder))
    assert not [each.problems for each in await verify.verify(core, 1, lambda *_done: None) if each.problems]
    return {player.name: round(placing.rating, 2) for placing, player, _standing in rows}


async def match(core, number):
    return (await views.show(core, 1, number)).match


async def apply(core, correction):
    return await previews.confirm(core, MOD, correction, await previews.preview(core, MOD, correction))


async def test_each_kind_of_correction_in_turn(core):
    await apply(core, rulings.record(beats("Otter", "Marten"), None, core.now() - DAY))
    assert await table(core) == {"Otter": 1548, "Marten": 1452}
    await apply(core, rulings.edit(await match(core, 1), "typo", beats("Marten", "Heron")))
    assert await table(core) == {"Marten": 1548, "Heron": 1452}
    await apply(core, rulings.void(await match(core, 1), "friendly"))
    assert await table(core) == {}
    await apply(core, rulings.restore(await match(core, 1)))
    ladder = await ladders.pick(core, MOD, None)
    await apply(core, players.adjust(ladder, Person("Heron"), -2.5, "late"))
    await apply(core, past_rules.change(ladder, {"k_new": 40}))
    await apply(core, links.link(await people.by_name(core, 1, "Heron"), Person("Badger", 7)))
    assert await table(core) == {"Marten": 1520, "Badger": 1477.5}


async def test_a_preview_changes_nothing_and_an_outdated_one_is_not_applied(core):
    await record(core, MOD, [beats("Otter", "Marten")])
    voiding = rulings.void(await match(core, 1), "friendly")
    shown = await previews.preview(core, MOD, voiding)
    assert [(move.name, move.points) for move in shown.outcome.effects[0].moves] == [("Marten", 48), ("Otter", -48)]
    await record(core, MOD, [beats("Otter", "Heron")])
    before = await table(core)
    with pytest.raises(OutdatedPreviewError) as outdated:
        await previews.confirm(core, MOD, voiding, shown)
    assert await table(core) == before
    await previews.confirm(core, MOD, voiding, outdated.value.fresh)
    assert await table(core) == {"Otter": 1548, "Heron": 1452}


async def test_the_services_check_permission_themselves(core):
    with pytest.raises(UserError, match="Only moderators"):
        await previews.preview(core, Actor(1, Person("Otter", 5)), rulings.record(beats("A", "B"), None))
    with pytest.raises(UserError, match="Only moderators"):
        await players.set_banned(core, Actor(1, Person("Otter", 5)), Person("Marten"), True)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("lobbies", [False, True])
async def test_a_void_equals_a_history_that_never_had_the_match(core, monkeypatch, seed, lobbies):
    monkeypatch.setattr(ledger, "BATCH_SIZE", 4)
    chance, at, history = random.Random(seed), core.now() - 900 * DAY, []
    for _match in range(20):
        at += chance.choice([0, 1, 45]) * DAY
        drawn = [[Person(name)] for name in chance.sample("ABCDEFGH", 3)]
        teams = result.two_sides(drawn[0], drawn[1] + drawn[2][: chance.randrange(2)], chance.choice([1, 0, -1]))
        history.append((at, result.lobby(drawn) if lobbies else teams))
    struck = chance.sample(range(20), 3)
    for name in ("Corrected", "Clean"):
        for index, (at, each) in enumerate(history):
            if name == "Corrected" or index not in struck:
                await record(core, MOD, [each], ladder=name, at=at)
    for index in struck:
        await apply(core, rulings.void(await match(core, index + 1), "x"))

    corrected, clean = [await ladders.pick(core, MOD, name) for name in ("Corrected", "Clean")]
    assert await standings.everyone(core, corrected) == await standings.everyone(core, clean)
    assert (await standings.board(core, corrected)).rows == (await standings.board(core, clean)).rows


async def test_only_a_counted_match_on_the_same_ladder_resets_the_decay_clock(core):
    names = ["Pending", "Voided", "Teammate", "Elsewhere", "Adjusted", "Restored"]
    member = {name: Person(name, number) for number, name in enumerate(names, 1)}
    ladder = await record(core, MOD, [beats(member[name], f"Rival of {name}") for name in names])
    core.clock.advance(days=50)

    await reports.submit(core, Actor(1, member["Pending"]), reports.Report(beats(member["Pending"], Person("X", 99))))
    await record(core, MOD, [beats(member["Voided"], "Y"), beats(member["Restored"], "Z")])
    for number in (8, 9):
        await apply(core, rulings.void(await match(core, number), "x"))
    await apply(core, rulings.restore(await match(core, 9)))
    await record(core, MOD, [result.two_sides([Person("Captain"), member["Teammate"]], [Person("W")], -1)])
    await record(core, MOD, [beats(member["Elsewhere"], "V")], ladder="Other")
    await apply(core, players.adjust(ladder, member["Adjusted"], 5, "x"))

    core.clock.advance(days=10)
    decay = {player.name: round(placing.decay, 2) for placing, player, _each in await standings.everyone(core, ladder)}
    # Sixty idle days cost 30. A match on the fiftieth lifted a third of 20, and stopped the clock.
    assert [decay[name] for name in names] == [30, 30, 13.33, 30, 30, 13.33]


async def test_a_correction_that_fails_midway_leaves_nothing(core, monkeypatch):
    await record(core, MOD, [beats("Otter", "Marten")])
    monkeypatch.setattr(ratings, "refresh_standings", None)
    with pytest.raises(TypeError):
        await previews.apply(core, MOD, rulings.void(await match(core, 1), "x"))
    assert await table(core) == {"Otter": 1548, "Marten": 1452}
    assert await core.db.quick.column("SELECT action FROM audit_log") == ["ladder.created"]
