"""Corrections through the services. Expected ratings are worked by hand: two newcomers end at 1548 and 1452."""

import pytest

from bot.errors import UserError
from bot.scoring.ladder.decay import DAY
from bot.services import ladders, people, rules, standings, verify
from bot.services.core import Actor, Person
from bot.services.matches import views
from bot.services.referee import corrections, players, rulings
from bot.services.referee.corrections import OutdatedPreviewError
from tests.support.matches import beats, record

MOD = Actor.operator(1)


async def table(core, ladder="Main"):
    rows = await standings.everyone(core, await ladders.pick(core, MOD, ladder))
    assert not [each.problems for each in await verify.verify(core, 1, lambda *_done: None) if each.problems]
    return {player.name: round(placing.rating, 2) for placing, player, _standing in rows}


async def match(core, number):
    return (await views.show(core, 1, number)).match


async def apply(core, correction):
    return await corrections.apply(core, MOD, correction, await corrections.preview(core, MOD, correction))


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
    await apply(core, rules.change_season(ladder, {"k_new": 40}))
    await apply(core, players.link(await people.by_name(core, 1, "Heron"), Person("Badger", 7)))
    assert await table(core) == {"Marten": 1520, "Badger": 1477.5}


async def test_a_preview_changes_nothing_and_an_outdated_one_is_not_applied(core):
    await record(core, MOD, [beats("Otter", "Marten")])
    voiding = rulings.void(await match(core, 1), "friendly")
    shown = await corrections.preview(core, MOD, voiding)
    assert [(move.name, move.points) for move in shown.effects[0].moves] == [("Marten", 48), ("Otter", -48)]
    await record(core, MOD, [beats("Otter", "Heron")])
    before = await table(core)
    with pytest.raises(OutdatedPreviewError) as outdated:
        await corrections.apply(core, MOD, voiding, shown)
    assert await table(core) == before
    await corrections.apply(core, MOD, voiding, outdated.value.fresh)
    assert await table(core) == {"Otter": 1548, "Heron": 1452}


async def test_the_services_check_permission_themselves(core):
    with pytest.raises(UserError, match="Only moderators"):
        await corrections.preview(core, Actor(1, Person("Otter", 5)), rulings.record(beats("A", "B"), None))
    with pytest.raises(UserError, match="Only moderators"):
        await players.set_banned(core, Actor(1, Person("Otter", 5)), Person("Marten"), True)
