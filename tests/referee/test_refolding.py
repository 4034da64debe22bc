"""Corrections whose steps are worked out before the writer is taken. `verify` folds the ledger afresh to check them."""

import random

import pytest

from bot.core import ledger, previews, refolding
from bot.core.context import Actor
from bot.core.previews import OutdatedPreviewError
from bot.core.refolding import Refold
from bot.features.ladders import ladders, verify
from bot.features.matches import views
from bot.features.referee import rulings
from storage import ledger as stored_ledger
from storage import steps
from storage.ledger import BEGINNING
from tests.support.matches import beats, record

MOD = Actor.operator(1)
NAMES = ["Otter", "Marten", "Heron", "Badger"]


@pytest.fixture
async def replays(core, monkeypatch):
    """Two seasons in small batches, and Wren plays only the first match. Returns the replays that follow."""
    monkeypatch.setattr(ledger, "BATCH_SIZE", 4)
    chance, made, replay = random.Random(1), [], ledger.replay
    await record(core, MOD, [beats("Wren", "Otter"), *(beats(*chance.sample(NAMES, 2)) for _match in range(9))])
    ladder = await ladders.pick(core, MOD, None)
    async with core.db.write() as db:
        await stored_ledger.add_season(db, ladder.id, None, await ledger.next_position(db, ladder, core.now()), 0.5)
        await replay(db, ladder, BEGINNING)
    await record(core, MOD, [beats(*chance.sample(NAMES, 2)) for _match in range(5)] + [beats("Pike", "Stoat")])
    monkeypatch.setattr(ledger, "replay", lambda *arguments: made.append(arguments[2]) or replay(*arguments))
    return made


async def match(core, number):
    return (await views.show(core, 1, number)).match


async def problems(core):
    return [each.problems for each in await verify.verify(core, 1, lambda *_done: None) if each.problems]


async def correct(core, correction):
    await previews.confirm(core, MOD, correction, await previews.preview(core, MOD, correction))
    assert await problems(core) == []


@pytest.mark.parametrize("number", [1, 4, 5, 10, 11, 16])
async def test_a_void_a_restoration_and_an_edit_need_no_replay(core, replays, number):
    before = await core.db.quick.all("SELECT * FROM steps")
    await correct(core, rulings.void(await match(core, number), "friendly"))
    await correct(core, rulings.restore(await match(core, number)))
    assert await core.db.quick.all("SELECT * FROM steps") == before
    await correct(core, rulings.edit(await match(core, number), "typo", beats("Stoat", "Heron")))
    assert replays == []


async def test_steps_that_stay_as_they_are_are_not_written(core, replays, monkeypatch):
    await record(core, MOD, [beats("Otter", "Marten")])
    put, written = steps.put, []
    monkeypatch.setattr(steps, "put", lambda db, values: written.extend(values) or put(db, values))
    await correct(core, rulings.void(await match(core, 16), "Pike and Stoat met nobody else"))
    assert written == []


async def test_an_edit_that_brings_in_a_newcomer_is_replayed(core, replays):
    await correct(core, rulings.edit(await match(core, 1), "typo", beats("Raven", "Otter")))
    assert len(replays) == 1


async def test_too_many_steps_to_keep_are_replayed(core, replays, monkeypatch):
    monkeypatch.setattr(refolding, "MAX_PREPARED_BYTES", 100)
    await correct(core, rulings.void(await match(core, 1), "friendly"))
    assert len(replays) == 1


async def test_a_match_confirmed_after_the_preparation_outdates_the_preview(core, replays, monkeypatch):
    prepare, late = Refold.prepare, [beats("Otter", "Heron")]

    async def then_a_match(self, db):
        await prepare(self, db)
        if late:
            await record(core, MOD, [late.pop()])

    monkeypatch.setattr(Refold, "prepare", then_a_match)
    voiding = rulings.void(await match(core, 1), "friendly")
    with pytest.raises(OutdatedPreviewError):
        await correct(core, voiding)
    await correct(core, voiding)
    assert [(await match(core, number)).status for number in (1, 17)] == ["void", "confirmed"]


async def test_steps_prepared_for_an_earlier_ledger_are_not_stored(core, replays):
    async with core.db.read() as db:
        plan = await rulings.void(await match(core, 1), "friendly")(previews.Snapshot(db, MOD, core.now()))
        await plan.prepare(db)
    await record(core, MOD, [beats("Otter", "Heron")])
    async with core.db.write() as db:
        await plan.write(db, core.now())
    assert await problems(core) == []
