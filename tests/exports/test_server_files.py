"""A server's JSON, made from the stored database that has every feature: moved, and edited by hand."""

import json
import re
from copy import deepcopy

import pytest

from bot.core import guilds
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features import exports, privacy
from bot.features.exports import checking
from bot.features.ladders import ladders
from bot.features.servers import attaching, retention
from storage.engine import dump
from storage.engine.database import Database
from storage.servers import moving
from tests.compatibility.stored import DATA, shown_tables, unpack
from tests.support.matches import beats, record

THEN = json.loads((DATA / "schema-9.json").read_text("utf-8"))
_made = {}


@pytest.fixture
async def document(core, tmp_path):
    core.clock.moment = core.clock.moment.fromisoformat(THEN["at"])
    if not _made:
        async with Database(unpack("schema-9", tmp_path)) as database:
            stored = Core(database, core.clock)
            [guild_id] = await guilds.ids(stored)
            _made["json"] = (await exports.export(stored, Actor.operator(guild_id), exports.What.SERVER, None, None))[1]
    return json.loads(_made["json"])


def edit(document, place, value):
    """Change a column in the first row that has a value in it, or else in the first row."""
    table, column = place.split(".")
    exported = document["tables"][table]
    index = exported["columns"].index(column)
    min(exported["rows"], key=lambda row: row[index] is None)[index] = value


async def load(core, document, guild_id=None):
    await exports.load_server(core, json.dumps(document).encode(), guild_id)


def cells(document, wanted):
    return {
        str(value)
        for table in document["tables"].values()
        for row in table["rows"]
        for column, value in zip(table["columns"], row, strict=True)
        if value is not None and re.fullmatch(wanted, column)
    }


async def test_channels_roles_and_messages_stay_behind_under_another_id(core, document):
    await load(core, document, 99)
    assert await shown_tables(core) == THEN["tables"]
    moved = json.loads((await exports.export(core, Actor.operator(99), exports.What.SERVER, None, None)).content)
    snowflakes = {each for each in cells(document, r"(?!discord_id).*_id") if len(each) > 15}
    assert len(snowflakes) > 10
    assert not snowflakes & cells(moved, ".*")
    assert cells(moved, "discord_id") == cells(document, "discord_id")


async def test_under_its_own_id_they_are_kept(core, document):
    await load(core, document, int(document["server"]))
    assert await shown_tables(core) == THEN["tables"]
    assert set(map(str, await core.db.quick.column("SELECT channel_id FROM boards"))) & cells(document, "channel_id")


async def test_every_id_in_the_schema_is_a_link_a_member_or_known_to_stay_behind(core):
    unlinked = {
        column
        for table, _scope in (await dump.server_tables(core.db.quick)).values()
        for column in table.types.keys() - {link.column for link in table.links}
        if column.endswith("_id") and not moving.DISCORD_OBJECT.fullmatch(column)
    }
    assert unlinked == {"discord_id"}


BAD_VALUES = [
    ("guilds.time_zone", "Mars/Olympus", 'guilds.time_zone is "Mars/Olympus"'),
    ("guilds.language", "tlh", '"tlh". It must be one of: en, ru'),
    ("guilds.last_match_number", 2, "last_match_number is 2, but there is a match"),
    ("players.name", " ", "A name cannot be empty"),
    ("players.name", "\ud800", "players: "),
    ("players.hidden", 2, "players.hidden is 2"),
    ("role_grants.held", 2, "role_grants.held is 2"),
    ("role_grants.absent", 2, "role_grants.absent is 2"),
    ("players.discord_id", -5, "players.discord_id is -5"),
    ("ladders.kind", "glicko", 'ladders.kind is "glicko"'),
    ("ladders.last_seq", 1, "last_seq is 1, but"),
    ("matches.played_at", 1767225600000, "played_at is 1767225600000. It must be a moment from 1800 to 2199"),
    ("matches.played_at", "2026-01-01", '"2026-01-01"'),
    ("matches.played_at", -(2**62), "matches.played_at is -46"),
    ("matches.status", "done", 'matches.status is "done"'),
    ("matches.score", "lots", "“lots” is not a score"),
    ("matches.score", "0-99", "Its score, 0-99, says otherwise"),
    ("participants.place", 0, "Places run from 1"),
    ("participants.side", 40, "numbered from 0"),
    ("adjustments.points", 1e300, "adjustments.points is 1e+300"),
    ("adjustments.points", float("nan"), "NaN is not a number"),
    ("seasons.keep", 50, "seasons.keep is 50"),
    ("seasons.at", 1767225600, "seasons.at is 1767225600 in a first season"),
    ("seasons.number", 9, "not numbered from 1"),
    ("rule_changes.settings", '{"scale": 0}', "scale is 0, and must be from 10 to 10000"),
    ("rule_changes.settings", '{"scale": NaN}', "scale cannot be NaN"),
    ("rule_changes.settings", '{"k_matches": 2.5}', "k_matches cannot be 2.5"),
    ("rule_changes.settings", '{"decay": "no"}', 'decay cannot be "no"'),
    ("rule_changes.settings", '{"kind": "autochess"}', "cannot be switched to that kind"),
    ("rule_changes.settings", '{"place_values": [2, 1]}', "There is no setting place_values"),
    ("rule_changes.settings", "[]", "It must be a JSON object"),
    ("audit_log.action", "ladder.rules", "in entry 1. 'name' is missing"),
    ("league_seasons.formula", "p - (f", 'league_seasons.formula is "p - (f"'),
    ("league_seasons.ties", "coin", 'ties is "coin"'),
    ("league_seasons.min_events", -1, "-1. The minimum attendance"),
    ("league_events.terms", '{"buyin": 5}', "There is no setting buyin"),
    ("league_events.terms", '{"format": 9}', '{"format": 9}. Format: give a number from 1 to 4'),
    ("league_finishes.knockouts", -3, '"knockouts": -3'),
    ("wheels.source", "name = 1", 'wheels.source is "name = 1"'),
    ("wheels.bet", 0, "wheels.bet is 0"),
    ("wheel_spins.outcome", "{}", "'turns' is missing"),
    ("wheel_spins.spun_at", None, "was played, but lacks"),
    ("game_seats.side", 40, "game_seats.side is 40"),
    ("imports.content", "songs", 'imports.content is "songs"'),
    ("rank_roles.measure", "height", 'measure is "height"'),
    ("recaps.weekday", 7, "recaps.weekday is 7"),
    ("queues.size", 0, "queues.size is 0"),
    ("games.phase", "lunch", 'phase is "lunch"'),
]


async def test_a_bad_value_is_refused_by_name(core, document):
    for place, value, message in BAD_VALUES:
        edit(spoiled := deepcopy(document), place, value)
        with pytest.raises(UserError, match=re.escape(message)):
            await load(core, spoiled)
    assert await guilds.ids(core) == []


async def test_a_setting_is_checked_as_its_own_ladder_declares_it(core, document):
    [lobbies] = [row[0] for row in document["tables"]["ladders"]["rows"] if "autochess" in row]
    edit(document, "rule_changes.ladder_id", lobbies)
    edit(document, "rule_changes.seq", 0)
    edit(document, "rule_changes.settings", '{"place_values": [1]}')
    with pytest.raises(UserError, match="Give 2 to 32 whole numbers"):
        await load(core, document)


async def test_a_whole_server_can_be_attached_to_one_that_has_its_own_history(core, document):
    await load(core, document, 0)
    spins = await core.db.quick.column("SELECT number FROM wheel_spins")
    await record(core, Actor.operator(99), [beats("Newcomer", "Stranger")], ladder="Own")
    await attaching.attach(core, 0, 99)
    assert THEN["tables"].items() <= (await shown_tables(core)).items()
    assert await core.db.quick.column("SELECT number FROM wheel_spins") == spins
    await checking.check_server(core.db.quick, 99)


async def test_hashes_and_their_key_neither_leave_nor_arrive(core, document):
    await load(core, document, 99)
    otter = await core.db.quick.value("SELECT discord_id FROM players WHERE discord_id NOT NULL")
    await privacy.delete_member(core, Actor(99, Person("Someone", otter)), [], "en", everywhere=True)
    secrets = await core.db.quick.column("SELECT key FROM hash_keys UNION SELECT hash FROM marks")
    content = (await exports.export(core, Actor.operator(99), exports.What.SERVER, None, None)).content.decode()
    assert len(secrets) > 1
    assert not [secret for secret in secrets if secret in content]

    await retention.delete_now(core, 99)
    assert await core.db.quick.value("SELECT count(*) FROM marks") == 0
    document["tables"]["hash_keys"] = {"columns": ["key"], "rows": [["00"]]}
    with pytest.raises(UserError, match="no table hash_keys"):
        await load(core, document)


async def test_an_edited_name_can_be_looked_up(core, document):
    edit(document, "ladders.name", "Ёлка")
    await load(core, document, 99)
    assert await core.db.quick.value("SELECT name FROM ladders WHERE name_key = 'елка'") == "Ёлка"
    assert await ladders.find(core.db.quick, 99, "елка")


async def test_the_id_of_a_ladder_that_is_gone_is_not_given_again(core, tmp_path):
    club = Actor.operator(99)
    async with Database(tmp_path / "old.db") as database:
        old = Core(database, core.clock)
        for name in ("Kept", "Gone"):
            await record(old, club, [beats("Otter", "Marten")], ladder=name)
        async with database.write() as db:
            await db.run("DELETE FROM ladders WHERE name = 'Gone'")
        document = json.loads((await exports.export(old, club, exports.What.SERVER, None, None)).content)
    for change, cause in [({"last_ids": {"ladders": "2"}}, 'last_ids.ladders is "2"'), ({"exported_at": 5}, "at is 5")]:
        with pytest.raises(UserError, match=cause):
            await load(core, document | change)
    await load(core, document)
    await record(core, club, [beats("Otter", "Marten")], ladder="New")
    assert await core.db.quick.all("SELECT id, name FROM ladders ORDER BY id") == [(1, "Kept"), (3, "New")]
