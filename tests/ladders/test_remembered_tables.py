"""Whatever happens between two looks, a table is what reading and ranking every player would give."""

import random
import sqlite3
from contextlib import closing, suppress
from itertools import pairwise

import pytest

from bot.core import ledger, people
from bot.core.context import Actor, Person
from bot.features.ladders import ladders, rules, standings, summaries
from bot.features.stats import profiles
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.table import rank_table
from storage import absence, hiding, matches, players, ratings, stamps
from storage.engine.database import Database
from storage.ledger import END, add_season, seasons
from storage.matches import NewMatch, Status

MOD = Actor.operator(1)
RULES = {"decay_after_days": [0, 5], "decay_per_day": [0.5, 9], "min_matches": [1, 3], "max_idle_days": [0, 20]}


async def open_ladder(core, kind="elo", size=25):
    async with core.db.write() as db:
        ladder = await ladders.add(db, MOD, core.now() - 30 * DAY, "Main", kind)
        return ladder, [(await people.enrol(db, 1, Person(f"P{n}", 100 + n))).id for n in range(size)]


async def play(db, ladder, at, *pairs):
    played = [NewMatch(at, [([winner], 1), ([loser], 2)], None) for winner, loser in pairs]
    await matches.add(db, ladder, played, Status.CONFIRMED, at, None)
    await ledger.replay(db, ladder, (at, 0))


async def change(db, ladder, ids, now, chance):
    player, what = chance.choice(ids), chance.randrange(12)
    if what < 6:
        pairs = [chance.sample(ids, 2) for _match in range(chance.randint(1, 4))]
        await play(db, ladder, now - chance.choice([0, 0, chance.randrange(12 * DAY)]), *pairs)
    elif what < 8 and (numbers := await db.column("SELECT number FROM matches ORDER BY 1")):
        match = await matches.by_number(db, 1, chance.choice(numbers))
        await matches.update(db, match.id, status=Status.VOID)
        await ledger.replay(db, ladder, match.position)
    elif what == 8:
        flag = chance.choice(["hidden", "banned"])
        await db.run(f"UPDATE players SET {flag} = NOT {flag} WHERE id = ?", player)
    elif what == 9:
        await chance.choice([absence.retire, absence.bring_back])(db, player, now)
    elif what == 10:
        name = chance.choice([*RULES])
        await rules.store(db, MOD, now, ladder, {name: chance.choice(RULES[name])})
    elif chance.random() < 0.3:
        await add_season(db, ladder.id, None, start := await ledger.next_position(db, ladder, now), 0.5)
        await ledger.replay(db, ladder, start)


async def plain_table(db, ladder, before, at):
    season = [each for each in await seasons(db, ladder.id) if each.start < before][-1]
    absent = await (hiding.hidden_at_end(db, ladder, season.number) if season.is_closed else hiding.hidden_now(db, 1))
    in_force = (await ledger.rulebook(db, ladder)).before(before)
    return rank_table(await ratings.summaries_before(db, ladder.id, before, absent), in_force, at)


async def check(core, ladder, chance):
    db, now = core.db.quick, core.now()
    then, plain = now - 7 * DAY, await plain_table(db, ladder, END, now)
    assert [*(await standings.table(db, ladder, now)).placings] == plain
    ranked, was = [row for row in plain if row.rank], {}
    if (then, 0) > (await seasons(db, ladder.id))[-1].start:
        was = {row.player: row.rank for row in await plain_table(db, ladder, (then, 0), then) if row.rank}

    def moved(row):
        return None if not (was and row.rank) else was[row.player] - row.rank if row.player in was else "new"

    hidden, everyone = await hiding.hidden_now(db, 1), chance.random() < 0.5
    rows = ranked + [row for row in plain if everyone and not row.rank and row.player not in hidden]
    page = chance.randrange(max(1, -(-len(rows) // 4)))
    board = await standings.board(core, ladder, page=page + 1, size=4, everyone=everyone)
    assert [(row.player_id, row.rank, row.rating, row.movement) for row in board.rows] == [
        (row.player, row.rank or 0, whole(row.rating), moved(row)) for row in rows[4 * page : 4 * page + 4]
    ]
    if ranked:
        own = ranked[index := chance.randrange(len(ranked))]
        player = (await players.by_ids(db, 1, [own.player]))[own.player]
        assert (await profiles.profile(core, ladder, player)).standing == (own.rank, len(ranked))
        assert (await standings.board(core, ladder, find=player)).page == index // 10 + 1


@pytest.mark.parametrize(("seed", "kind"), [(1, "elo"), (2, "skill"), (3, "elo")])
async def test_random_histories_with_another_writer_and_rollbacks(core, monkeypatch, seed, kind):
    monkeypatch.setattr(stamps, "REPLAYS_KEPT", 4)
    monkeypatch.setattr(stamps, "MOST_LISTED", 15)
    chance, (ladder, ids) = random.Random(seed), await open_ladder(core, kind)
    async with Database(core.db.path) as elsewhere:
        for _look in range(70):
            for _change in range(chance.choice([0, 1, 1, 2, 7])):
                with suppress(InterruptedError):
                    async with chance.choice([core.db, elsewhere]).write() as db:
                        await change(db, ladder, ids, core.now(), chance)
                        if chance.random() < 0.15:
                            await standings.table(db, ladder, core.now())
                            raise InterruptedError
            core.clock.advance(hours=chance.choice([0, 2, 5, 40]))
            await check(core, ladder, chance)


async def test_a_look_after_a_match_reads_only_its_players(core, monkeypatch):
    ladder, ids = await open_ladder(core)
    async with core.db.write() as db:
        await play(db, ladder, core.now() - 9 * DAY, *pairwise(ids))
    await standings.board(core, ladder)
    async with core.db.write() as db:
        await play(db, ladder, core.now(), ids[3:5])
    read, summaries_of = set(), ratings.summaries_of
    monkeypatch.delattr(ratings, "summaries_before")
    monkeypatch.setattr(ratings, "summaries_of", lambda *given: read.update(given[-1]) or summaries_of(*given))
    assert (await standings.board(core, ladder)).rows[0].player_id in ids
    assert read == set(ids[3:5])


async def test_an_older_snapshot_and_a_restored_copy_see_their_own_past(core, tmp_path):
    ladder, (otter, marten, heron) = await open_ladder(core, size=3)

    async def order(db):
        return [row.player for row in (await standings.table(db, ladder, core.now())).placings]

    async with core.db.write() as db:
        await play(db, ladder, core.now(), (otter, marten))
    async with core.db.read() as older:
        assert await order(older) == [otter, marten]
        with closing(sqlite3.connect(core.db.path)) as source:
            source.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
        async with core.db.write() as db:
            await play(db, ladder, core.now(), (heron, otter))
        assert await order(core.db.quick) == [heron, otter, marten]
        assert await order(older) == [otter, marten]
    assert await order(core.db.quick) == [heron, otter, marten]
    async with Database(tmp_path / "backup.db") as restored:
        async with restored.write() as db:
            await play(db, ladder, core.now(), (marten, otter))
        assert await order(restored.quick) == [marten, otter]


async def test_a_ladder_too_large_to_keep_is_still_shown(core, monkeypatch):
    monkeypatch.setattr(summaries, "_known", type(summaries._known)(1, summaries._Known.size))
    ladder, ids = await open_ladder(core, size=2)
    async with core.db.write() as db:
        await play(db, ladder, core.now(), ids)
    assert [row.player_id for row in (await standings.board(core, ladder)).rows] == ids
    assert not summaries._known
