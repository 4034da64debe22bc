import gzip
import json
import shutil

import pytest

from bot.core import guilds, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features import exports, imports
from bot.features.exports import What
from bot.features.ladders import ladders
from bot.scoring.formula import parse
from storage.engine import dump, migrate, schema
from storage.engine.database import Database
from storage.ledger import add_season
from tests.compatibility.stored import DATA
from tests.imports.importing import AT_START, OPERATOR, bring, count, earned
from tests.imports.sheets.reading import CLUBS
from tests.support.clock import Clock

AWKWARD = (
    "date,player1,player2,score,player1 id\n"
    "2025-03-05 19:30,=1+1,draw,6-4 3-6 7-6(5),123456789012345678\n"
    "2025-03-06,007,player1,2.5-2.5,\n"
    "2025-03-06,draw,player1,0-1,\n"
)
TEAMS = "team1,team2,result\nA & B,C & D & E,L\nA & C,B,W\nB & E,A & D,D"
EVENTS = "event,date,player,place,buy_in,knockouts\nOpen,2025-03-07,Otter,1,2.1250,2\nOpen,2025-03-07,=1+1,2,,0.5"
LEAGUE = imports.LeagueRequest("Fridays", parse("p - f + k + b"))


@pytest.fixture
async def empty(tmp_path, core):
    async with Database(tmp_path / "empty.db") as database:
        yield Core(database, core.clock)


async def exported(core, what, ladder=None, league=None, language="en"):
    return (await exports.export(core, OPERATOR, what, ladder, league, language)).content


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "history", [AWKWARD, TEAMS, (CLUBS / "lobbies-wide.csv").read_bytes()], ids=["awkward", "teams", "lobbies"]
)
async def test_matches_come_back_unchanged(core, empty, history, language):
    await bring(core, history)
    content = await exported(core, What.MATCHES, language=language)
    await bring(empty, content)
    assert await earned(empty) == await earned(core)
    assert await exported(empty, What.MATCHES, language=language) == content
    assert (await bring(core, content)).new == 0


async def test_what_the_files_hold(core):
    await bring(core, AWKWARD)
    assert (await exported(core, What.MATCHES)).decode("utf-8-sig").splitlines()[:3] == [
        "match,date,player1,player2,result,score1,score2,sets,player1_id,player2_id",
        "1,2025-03-05 19:30:00,'=1+1,draw,player1,,,6-4 3-6 7-6(5),'123456789012345678,",
        "2,2025-03-06,'007,player1,draw,2.5,2.5,,,",
    ]
    assert (await exported(core, What.STANDINGS)).decode("utf-8-sig").splitlines()[:2] == [
        "rank,name,rating,earned,decay,matches,wins,losses,draws,discord_id,peak,idle_since",
        "1,'=1+1,1448,1548,100,1,1,0,0,'123456789012345678,1548,2025-03-05 19:30:00",
    ]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_standings_come_back_as_starting_ratings(core, empty, language):
    await bring(core, (CLUBS / "singles-clean.csv").read_bytes())
    await bring(empty, await exported(core, What.STANDINGS, language=language))
    assert await earned(empty) == pytest.approx(await earned(core), abs=0.005)


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_league_comes_back_unchanged(core, empty, language):
    await bring(core, EVENTS, LEAGUE)
    await bring(empty, await exported(core, What.MATCHES, language=language), LEAGUE)
    assert (await exported(empty, What.STANDINGS, league="fridays")).decode("utf-8-sig").splitlines() == [
        "rank,name,points,events,wins,discord_id",
        "1,Otter,5.13,1,1,",
        "2,'=1+1,2.63,1,0,",
    ]


async def everything(core):
    db = core.db.quick
    names = (await schema.tables(db)).keys() - {"outbox", "ladder_stamps", "league_stamps"}
    return {name: sorted(await db.all(f"SELECT * FROM {name}"), key=repr) for name in names}


async def fill(core):
    await guilds.configure(core, OPERATOR, time_zone="Asia/Tokyo", log_channel_id=2**60 + 1)
    await bring(core, AWKWARD)
    await bring(core, "name,rating\nOtter,1612.3456789", AT_START)
    await bring(core, (CLUBS / "lobbies-long.csv").read_bytes(), imports.Request("Lobbies"))
    await bring(core, EVENTS, LEAGUE)
    async with core.db.write() as db:
        ladder = await ladders.find(db, 1, "Main")
        start = await ledger.next_position(db, ladder, core.now())
        await add_season(db, ladder.id, "Spring", start, 0.5)
        await ledger.replay(db, ladder, start)


async def test_a_whole_server_comes_back_with_identical_tables(core, empty, monkeypatch):
    monkeypatch.setattr(dump, "PAGE_ROWS", 7)
    await fill(core)
    before = await everything(core)
    await bring(core, "winner,loser\nStranger,Outsider", actor=Actor.operator(2))
    content = await exported(core, What.SERVER)
    assert b"Stranger" not in content
    assert b'"123456789012345678"' in content
    await exports.load_server(empty, content, None)
    assert await everything(empty) == before


async def test_every_table_but_the_bots_own_is_exported(core):
    left_out = (await schema.tables(core.db.quick)).keys() - (await dump.server_tables(core.db.quick)).keys()
    of_the_web = {"web_sites", "api_keys", "api_requests"}
    of_rooms = {"rooms", "room_players", "lobby_codes"}
    of_the_bot = {
        "bot_state",
        "steps",
        "standings",
        "ladder_stamps",
        "league_stamps",
        "hash_keys",
        "marks",
        "privacy_choices",
        "outbox",
    }
    assert left_out == of_the_bot | of_the_web | of_rooms


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    monkeypatch.setattr(migrate, "MIGRATIONS", shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations"))
    return (migrate.MIGRATIONS / "900_more.sql").write_text


async def test_a_new_table_needs_no_code(tmp_path, add_migration):
    add_migration("CREATE TABLE notes (match_id INT NOT NULL REFERENCES matches ON DELETE CASCADE, body BLOB);")
    async with Database(tmp_path / "from.db") as source, Database(tmp_path / "to.db") as target:
        await bring(core := Core(source, Clock()), AWKWARD)
        async with source.write() as db:
            await db.run("INSERT INTO notes VALUES (1, x'00ff')")
        await exports.load_server(Core(target), await exported(core, What.SERVER), None)
        assert await target.quick.all("SELECT * FROM notes") == [(1, b"\x00\xff")]


async def test_an_older_export_goes_through_the_migrations_since(core, tmp_path, add_migration):
    await bring(core, AWKWARD)
    content = await exported(core, What.SERVER)
    add_migration(
        """CREATE TABLE zones (guild_id INT NOT NULL REFERENCES guilds ON DELETE CASCADE, name TEXT);
           INSERT INTO zones SELECT id, time_zone FROM guilds;
           ALTER TABLE imports DROP COLUMN dated;"""
    )
    async with Database(tmp_path / "later.db") as later:
        await exports.load_server(Core(later), content, 99)
        assert await later.quick.all("SELECT * FROM zones") == [(99, "UTC")]
        assert await earned(Core(later), guild_id=99) == await earned(core)


async def test_a_podium_of_a_season_that_has_not_ended_is_refused(empty):
    document = json.loads(gzip.decompress((DATA / "schema-9-busy.server.json.gz").read_bytes()))
    podiums = document["tables"]["unposted_podiums"]
    podiums["rows"][0][podiums["columns"].index("season_number")] = 2
    with pytest.raises(UserError, match="season_number is 2, which is no season that has ended"):
        await exports.load_server(empty, json.dumps(document).encode(), None)


async def test_a_dry_run_does_not_wait_for_the_writer(core, empty):
    await bring(core, AWKWARD)
    async with empty.db.write():
        _guild_id, rows = await exports.load_server(empty, await exported(core, What.SERVER), None, dry_run=True)
    assert (rows["matches"], await count(empty, "guilds")) == (3, 0)


async def test_a_server_can_move_to_another_id(core, empty):
    await bring(core, AWKWARD)
    await exports.load_server(empty, await exported(core, What.SERVER), 99)
    assert await earned(empty, guild_id=99) == await earned(core)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda document: document.update(version=2), "newer Ladderkeep"),
        (lambda document: document.update(schema=999), "newer Ladderkeep"),
        (lambda document: document.update(schema=0), "schema is 0"),
        (lambda document: document.pop("tables"), "'tables' is missing"),
        (lambda document: document["tables"].update(bot_state={}), "no table bot_state"),
        (lambda document: document["tables"]["players"]["rows"].pop(), "refers to a missing row of players"),
        (lambda document: document["tables"]["players"]["rows"][0].pop(), "players: "),
        (lambda document: document["tables"]["players"]["columns"].append('x"); --'), "has no column"),
        (lambda document: document["tables"]["participants"]["rows"].pop(), "damaged"),
    ],
)
async def test_a_damaged_export_writes_nothing(core, empty, spoil, message):
    await bring(core, AWKWARD)
    spoil(document := json.loads(await exported(core, What.SERVER)))
    with pytest.raises(UserError, match=message):
        await exports.load_server(empty, json.dumps(document).encode(), None)
    assert await count(empty, "guilds") == 0


async def test_a_server_needs_an_empty_database(core):
    await bring(core, AWKWARD)
    with pytest.raises(UserError, match="empty database"):
        await exports.load_server(core, await exported(core, What.SERVER), None)
    assert await count(core, "matches") == 3
