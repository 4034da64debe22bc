"""One club's life across every feature that rewrites its record, on the demo's server."""

import json
from dataclasses import replace

import pytest

from bot.core import people, previews
from bot.core.context import Core
from bot.demo.scenes import league, seed_all
from bot.demo.session import open_stage
from bot.features import exports, imports, privacy
from bot.features.ladders import ladders, verify
from bot.features.leagues import directory, tables
from bot.features.matches import views
from bot.features.referee import links, rulings
from bot.features.seasons import calendars
from bot.features.wheels import directory as wheels
from bot.features.wheels import grants
from storage.engine.database import Database
from tests.imports.importing import bring, earned
from tests.support.seasons import end_season

MATCHES = "date,winner,loser\n2024-01-05,Weasel,Otter\n2024-01-06,Weasel,Marten\n2024-01-07,Shrew,Weasel\n"
EVENT = "event,date,player,place\nOld cup,2024-01-08,Weasel,1\nOld cup,2024-01-08,Shrew,2\n"


async def record_of(core, guild_id):
    """Checks the stored ratings, and returns every table."""
    assert not any(each.problems for each in await verify.verify(core, None, lambda _done, _total: None))
    record = {each.name: await earned(core, each.name, guild_id) for each in await ladders.of_guild(core, guild_id)}
    for each in await directory.of_guild(core, guild_id):
        table = await tables.get(core, each)
        record[each.name] = {table.players[row.player].name: row.points for row in table.rows}
    return record


async def dumped(core, actor):
    return (await exports.export(core, actor, exports.What.SERVER, None, None)).content


async def test_import_link_season_deletion_move_and_undo(tmp_path):
    async with open_stage(seed_all) as stage:
        core, actor, guild_id = stage.core, stage.actor(), stage.guild.id
        original = await record_of(core, guild_id)
        await bring(core, MATCHES, actor=actor)
        await bring(core, EVENT, imports.LeagueRequest(league.NAME), actor=actor)
        weasel = await people.by_name(core, guild_id, "Weasel")
        await grants.to_people(core, actor, await wheels.pick(core, guild_id, None), [people.person_of(weasel)])

        last = await core.db.quick.value("SELECT max(number) FROM matches")
        meeting = (await views.show(core, guild_id, last - 1)).match
        await previews.apply(core, actor, rulings.void(meeting, "Weasel is Marten"))
        await previews.apply(core, actor, links.link(weasel, stage.person("Marten")))
        longer = await bring(core, MATCHES + "2024-01-09,Weasel,Shrew\n", actor=actor)
        assert (longer.new, longer.known, longer.newcomers, longer.left_behind) == (1, 3, [], [])

        calendar = await calendars.pick(core, actor, "Main", None)
        await end_season(core, replace(actor, channel_id=None), calendar.owner, 1.0)
        before = await record_of(core, guild_id)
        await privacy.delete_member(core, stage.actor("Marten"), [], "en", everywhere=True)
        after = await record_of(core, guild_id)
        for name, table in before.items():
            assert {player: table[player] for player in table.keys() - {"Marten"}}.items() <= after[name].items()
        assert not (await bring(core, MATCHES, actor=actor)).new

        document = await dumped(core, actor)
        assert [
            trace for trace in ("Marten", "Weasel", stage.members["Marten"].id) if f"{trace}".encode() in document
        ] == []
        async with Database(tmp_path / "moved.db") as database:
            moved = Core(database, clock=core.clock)
            await exports.load_server(moved, document, None)
            assert json.loads(await dumped(moved, actor))["tables"] == json.loads(document)["tables"]
            assert await record_of(moved, guild_id) == after
            for number in (1, 3, 2):
                await previews.apply(moved, actor, imports.undoing(number))
                undone = await record_of(moved, guild_id)
        for name, table in original.items():
            assert all(undone[name][player] == pytest.approx(table[player]) for player in table.keys() - {"Marten"})
