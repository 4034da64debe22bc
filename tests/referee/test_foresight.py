"""What a preview foresees in memory, against the stored tables before and after the write."""

import asyncio
import random
from contextlib import suppress

import pytest

from bot.core import foresight, ledger, people, previews
from bot.core.context import Actor, Person
from bot.core.previews import OutdatedPreviewError
from bot.errors import UserError
from bot.features.ladders import ladders, standings
from bot.features.matches import result, views
from bot.features.referee import links, past_rules, rulings
from bot.features.referee import players as player_rulings
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.standing import whole
from storage import players
from storage.ledger import add_season, seasons
from tests.support.matches import beats, record

MOD = Actor.operator(1)


async def stored(core, ladder):
    """The present table, and each closed season's podium."""
    async with core.db.read() as db:
        names = {player.id: player.name for player in await players.everyone(db, 1)}
        *closed, running = [
            await standings.table(db, ladder, core.now(), each) for each in await seasons(db, ladder.id)
        ]
    podiums = {
        table.season.number: sorted((row.rank, names[row.player]) for row in table.ranked if row.rank <= 3)
        for table in closed
    }
    return {names[row.player]: (whole(row.rating), row.rank, whole(row.earned)) for row in running.placings}, podiums


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lobbies", [False, True])
async def test_the_foreseen_effects_are_what_the_write_does(core, monkeypatch, seed, lobbies):
    monkeypatch.setattr(ledger, "BATCH_SIZE", 4)
    chance, began, newcomers = random.Random(seed), core.now(), iter(range(1000, 2000))

    def someone():
        number = next(newcomers)
        return chance.choice([Person(f"Guest {number}"), Person(f"Member {number}", number)])

    def some_result():
        drawn = [[Person(name)] for name in chance.sample("ABCDEFG", 3)]
        drawn[0] = [someone()] if chance.random() < 0.3 else drawn[0]
        teams = result.two_sides(drawn[0], drawn[1] + drawn[2][: chance.randrange(2)], chance.choice([1, 0, -1]))
        return result.lobby(drawn) if lobbies else teams

    for played in range(1, 16):
        ladder = await record(core, MOD, [some_result()], ladder="Main")
        core.clock.advance(days=chance.choice([0, 1, 45]))
        if played in (5, 10):
            async with core.db.write() as db:
                start = await ledger.next_position(db, ladder, core.now())
                await add_season(db, ladder.id, None, start, chance.choice([0, 0.5, 1]))
                await ledger.replay(db, ladder, start)
    await player_rulings.set_banned(core, MOD, Person("A"), True)

    async def some_correction(turn):
        match, past = (await views.show(core, 1, chance.randint(1, 15))).match, chance.randint(began, core.now())
        guest = chance.choice([each for each in await players.everyone(core.db.quick, 1) if each.is_guest])
        return [
            rulings.restore(match) if match.status == "void" else rulings.void(match, "x"),
            rulings.edit(match, "x", some_result(), chance.choice([None, past])),
            rulings.edit(match, "x", None, past),
            rulings.record(some_result(), "Main", chance.choice([None, past]), answers={"size": "here"}),
            player_rulings.adjust(ladder, chance.choice([someone(), Person("B")]), 900, "x", absolute=turn % 2 == 0),
            links.link(guest, chance.choice([someone(), Person("C")])),
            past_rules.change(ladder, {"start": chance.randint(500, 2000), "min_matches": turn % 3}),
        ][turn % 7]

    checked = 0
    for turn in range(21):
        correction, (old, old_podiums) = await some_correction(turn), await stored(core, ladder)
        shown = None
        with suppress(UserError):  # Two who have met cannot be linked.
            shown = await previews.preview(core, MOD, correction)
        if shown is None:
            continue
        await previews.confirm(core, MOD, correction, shown)
        (new, podiums), effects = await stored(core, ladder), shown.outcome.effects

        def own(spot):
            return spot and (spot[0], spot[1] is None)

        moved = {name: (old.get(name), new.get(name)) for name in old | new if own(old.get(name)) != own(new.get(name))}
        assert {move.name: (move.before, move.after) for effect in effects for move in effect.moves} == moved
        foreseen = {
            each.season.number: sorted((medallist.rank, medallist.name) for medallist in each.after)
            for effect in effects
            for each in effect.podiums
        }
        assert foreseen.items() <= podiums.items()
        # A medallist who only takes another name is no change of podium.
        assert turn % 7 == 5 or old_podiums | foreseen == podiums
        checked += bool(moved)
    assert checked >= 10


async def test_confirm_does_not_fold_again_after_time_or_another_servers_match(core, monkeypatch):
    await record(core, MOD, [beats("Otter", "Marten"), beats("Otter", "Heron")])
    voiding = rulings.void((await views.show(core, 1, 1)).match, "x")
    shown = await previews.preview(core, MOD, voiding)
    await record(core, Actor.operator(2), [beats("Otter", "Marten")])
    core.clock.advance(minutes=50)
    monkeypatch.setattr(foresight, "fold", None)
    assert (await previews.confirm(core, MOD, voiding, shown)).view.match.status == "void"


async def test_decay_that_moved_a_shown_rating_shows_the_preview_afresh(core):
    await record(core, MOD, [beats("Otter", "Marten")], at=core.now() - 40 * DAY)
    adjusting = player_rulings.adjust(await ladders.pick(core, MOD, None), Person("Otter"), 5, "x")
    shown = await previews.preview(core, MOD, adjusting)
    core.clock.advance(days=1)
    with pytest.raises(OutdatedPreviewError) as outdated:
        await previews.confirm(core, MOD, adjusting, shown)
    # Ten and then eleven days past the thirty of grace.
    assert [each.outcome.effects[0].moves[0].after.rating for each in (shown, outdated.value.fresh)] == [1543, 1542]


async def test_a_preview_enrols_nobody_and_starts_no_ladder(core):
    shown = await previews.preview(core, MOD, rulings.record(beats("Otter", "Marten"), None))
    assert [(move.name, move.after) for move in shown.outcome.effects[0].moves] == [
        ("Otter", (1548, 1, 1548)),
        ("Marten", (1452, 2, 1452)),
    ]
    assert (await people.by_name(core, 1, "Otter"), await ladders.of_guild(core, 1)) == (None, [])


async def test_a_correction_is_previewed_while_someone_else_has_the_writer(core):
    await record(core, MOD, [beats("Otter", "Marten")])
    voiding = rulings.void((await views.show(core, 1, 1)).match, "x")
    async with core.db.write():
        shown = await asyncio.wait_for(previews.preview(core, MOD, voiding), 30)
    assert [(move.name, move.points) for move in shown.outcome.effects[0].moves] == [("Marten", 48), ("Otter", -48)]
