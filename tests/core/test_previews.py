"""Planning from a snapshot and confirming, with a change that counts a server's players and adds one."""

import asyncio

import pytest

from bot.core import people, previews
from bot.core.context import Actor, Person
from bot.core.previews import OutdatedPreviewError, Plan
from bot.errors import UserError
from storage import players
from storage.engine.database import Database

MOD = Actor.operator(1)


class Census:
    """Its outcome is how many players it saw, and the day. `meanwhile` happens each time that it has read."""

    def __init__(self, meanwhile=None):
        self.meanwhile, self.plans, self.counts = meanwhile, 0, 0

    async def __call__(self, snapshot):
        async def count():
            self.counts += 1
            return await players.everyone(snapshot.db, 1)

        async def write(db, now):
            await people.enrol(db, 1, Person(f"Counter of {len(everyone)}"))
            return now

        self.plans += 1
        everyone = await snapshot.remember("everyone", count)
        if self.meanwhile:
            await self.meanwhile(self.plans)
        return Plan((len(everyone), snapshot.now // 86_400), write)


async def enrol(database, name, guild_id=1):
    async with database.write() as db:
        return await people.enrol(db, guild_id, Person(name))


async def names(core):
    return [player.name for player in await players.everyone(core.db.quick, 1)]


async def test_the_writer_is_free_while_a_plan_is_made_and_other_servers_do_not_disturb_it(core):
    census = Census(lambda plan: asyncio.wait_for(enrol(core.db, f"Stranger {plan}", guild_id=2), 30))
    shown = await previews.preview(core, MOD, census)
    assert await names(core) == []
    await previews.confirm(core, MOD, census, shown)
    assert (await names(core), census.plans, census.counts) == (["Counter of 0"], 2, 1)


async def test_a_write_that_leaves_the_outcome_as_it_was_lets_confirm_through(core):
    otter, census = await enrol(core.db, "Otter"), Census()
    shown = await previews.preview(core, MOD, census)
    async with core.db.write() as db:
        await players.rename(db, otter.id, "Marten", "marten")
    await previews.confirm(core, MOD, census, shown)
    assert (await names(core), census.counts) == (["Marten", "Counter of 1"], 2)


async def test_a_write_by_another_process_shows_it_afresh(core):
    shown = await previews.preview(core, MOD, census := Census())
    async with Database(core.db.path) as other:
        await enrol(other, "Otter")
    with pytest.raises(OutdatedPreviewError) as outdated:
        await previews.confirm(core, MOD, census, shown)
    assert (outdated.value.fresh.outcome[0], await names(core)) == (1, ["Otter"])
    await previews.confirm(core, MOD, census, outdated.value.fresh)
    assert await names(core) == ["Otter", "Counter of 1"]


async def test_a_write_just_before_the_writer_is_taken_is_noticed(core):
    census = Census(lambda plan: enrol(core.db, "Otter") if plan == 2 else asyncio.sleep(0))
    shown = await previews.preview(core, MOD, census)
    with pytest.raises(OutdatedPreviewError):
        await previews.confirm(core, MOD, census, shown)
    assert await names(core) == ["Otter"]


async def test_data_that_keeps_changing_is_planned_with_the_writer_free_and_at_last_in_hand(core):
    otter, last_free = await enrol(core.db, "Otter"), 2 + previews.FREE_TRIES

    async def rename(plan):
        if plan <= last_free:
            async with asyncio.timeout(30), core.db.write() as db:
                await players.rename(db, otter.id, f"Otter {plan}", f"otter {plan}")

    shown = await previews.preview(core, MOD, census := Census(rename))
    await previews.confirm(core, MOD, census, shown)
    assert (await names(core), census.plans) == ([f"Otter {last_free}", "Counter of 1"], last_free + 1)


async def test_the_clock_alone_can_outdate_a_preview_and_the_write_has_the_present_moment(core):
    shown = await previews.preview(core, MOD, census := Census())
    core.clock.advance(days=1)
    with pytest.raises(OutdatedPreviewError) as outdated:
        await previews.confirm(core, MOD, census, shown)
    core.clock.advance(seconds=1)
    assert await previews.confirm(core, MOD, census, outdated.value.fresh) == core.now()
    assert census.counts == 1


async def test_two_confirms_of_one_preview_count_once_even_if_the_outcome_would_be_the_same(core):
    written = []

    async def write(_db, now):
        written.append(now)

    async def plan(_snapshot):
        return Plan("The same each time", write)

    shown = await previews.preview(core, MOD, plan)
    both = await asyncio.gather(*(previews.confirm(core, MOD, plan, shown) for _each in "12"), return_exceptions=True)
    assert (len(written), sum(isinstance(each, UserError) for each in both)) == (1, 1)


async def test_what_is_too_large_to_keep_is_worked_out_again(core, monkeypatch):
    monkeypatch.setattr(previews, "MAX_REMEMBERED_ITEMS", 0)
    await enrol(core.db, "Otter")
    shown = await previews.preview(core, MOD, census := Census())
    await previews.confirm(core, MOD, census, shown)
    assert (shown.remembered, census.counts) == ({}, 2)


async def test_with_no_confirm_the_last_outcome_shown_is_the_one_written(core):
    seen, census = [], Census(lambda plan: enrol(core.db, "Otter") if plan == 1 else asyncio.sleep(0))
    await previews.apply(core, MOD, census, show=lambda outcome: seen.append(outcome[0]))
    assert (seen, await names(core)) == ([0, 1], ["Otter", "Counter of 1"])
