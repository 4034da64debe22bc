"""`ladderkeep attach` and `delete-server`."""

import io

import pytest

from bot.core import guilds, people
from bot.core.context import Actor, Person
from bot.features import privacy
from bot.features.servers import retention
from storage import players
from storage.leagues import leagues
from storage.wheels import wheels
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record

BOT, CLUB, OTTER = 900, 777, 123456789012345678
SHEET = f"date,winner,winner id,loser\n2025-12-30,Otter,{OTTER},Marten\n2025-12-31,Stoat,,Badger\n"


@pytest.fixture
def cli(core, tmp_path):
    (tmp_path / "club.csv").write_text(SHEET)
    return lambda *arguments: ladderkeep(*arguments, "--db", core.db.path)


@pytest.fixture
def imported(cli, tmp_path):
    return cli("import", tmp_path / "club.csv", "--ladder", "Main")


def earned(cli, ladder, guild=CLUB):
    rows = cli("leaderboard", "--json", "--ladder", ladder, "--guild", guild).json()
    return {row["name"]: round(row["earned"]) for row in rows}


async def test_the_import_names_the_one_command_that_attaches_it(core, cli, imported):
    assert "run: ladderkeep attach\n" in imported.out
    assert "Start it and invite it" in cli("attach").err
    await retention.take_roll(core, BOT, {CLUB})
    assert "Nothing was written" in cli("attach", "--dry-run").out
    assert await guilds.ids(core) == [0]
    assert f"Attached to server {CLUB}" in cli("attach").out
    assert await guilds.ids(core) == [CLUB]
    assert await retention.notices(core.db.quick) == {}
    assert "No history here is waiting" in cli("attach").err
    assert "removed from Main" in cli("undo-import").out


async def test_a_server_with_a_history_of_its_own_loses_nothing(core, cli, imported, tmp_path):
    club = Actor.operator(CLUB)
    await guilds.configure(core, club, log_channel_id=5)
    await guilds.configure(core, Actor.operator(0), time_zone="Asia/Tokyo", log_channel_id=6)
    await record(core, club, [beats("marten", Person("Выдра", OTTER)), beats(Person("Stoat", 42), "Heron")])
    told = cli("attach", "--guild", CLUB).out
    assert "Main, as “Main (2)”" in told
    assert "1 becomes 3" in told

    names = sorted(player.name for player in await players.everyone(core.db.quick, CLUB))
    assert names == ["Badger", "Heron", "Stoat", "Stoat", "marten", "Выдра"]
    assert earned(cli, "Main") == {"marten": 1548, "Выдра": 1452, "Stoat": 1548, "Heron": 1452}
    assert earned(cli, "Main (2)") == {"Выдра": 1548, "marten": 1452, "Stoat": 1548, "Badger": 1452}
    assert cli("verify").code == 0
    settings = await guilds.settings(core, CLUB)
    assert (settings.time_zone, settings.log_channel_id) == ("Asia/Tokyo", 5)
    assert "Nothing was written" in cli("import", tmp_path / "club.csv", "--ladder", "Main (2)").out
    await record(core, club, [beats("Heron", "Badger")])
    assert await core.db.quick.column("SELECT number FROM matches ORDER BY number") == [1, 2, 3, 4, 5]


async def test_a_mistyped_id_is_noticed_and_mended(core, cli, tmp_path):
    await retention.take_roll(core, BOT, {CLUB, 778})
    assert "ladderkeep attach --from 77\n" in cli("import", tmp_path / "club.csv", "--guild", 77).out
    assert "several servers (777, 778)" in cli("attach", "--from", 77).err
    assert "but not in 779" in cli("attach", "--from", 77, "--guild", 779).err
    assert "no server 76" in cli("attach", "--from", 76, "--guild", CLUB).err
    assert "Give --guild" in cli("attach", "--from", 77, "--guild", 0).err
    assert cli("attach", "--from", 77, "--guild", CLUB).code == 0
    assert "is using its history" in cli("attach", "--from", CLUB, "--guild", 778).err
    assert await guilds.ids(core) == [CLUB]


async def test_deleting_a_server_asks_first_and_spares_one_that_has_the_bot(core, cli, imported, monkeypatch):
    await record(core, Actor.operator(CLUB), [beats("Heron", "Wren")])
    await retention.take_roll(core, BOT, {CLUB})
    assert "Remove it from there first" in cli("delete-server", "--guild", CLUB, "--yes").err
    for answer, left in (("n", [0, CLUB]), ("y", [CLUB])):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\n"))
        assert "ladders and leagues (Main)?" in cli("delete-server", "--guild", 0).out
        assert await guilds.ids(core) == left


def import_league(cli, tmp_path, *options):
    (sheet := tmp_path / "events.csv").write_text("date,player,place\n2025-12-30,Otter,1\n2025-12-30,Marten,2\n")
    return cli("league", "import", sheet, "--league", "Fridays", *options)


async def test_a_league_that_nobody_sees_is_noticed_too(cli, tmp_path):
    assert "run: ladderkeep attach\n" in import_league(cli, tmp_path).out


async def test_two_wheels_of_one_name_stop_an_attachment(core, cli, tmp_path):
    for guild_id, name in ((0, "Lucky"), (CLUB, "LUCKY")):
        import_league(cli, tmp_path, "--guild", guild_id)
        async with core.db.write() as db:
            [league] = await leagues.of_guild(db, guild_id)
            await wheels.add(db, league.id, name, "", 1)
    assert "Both have a wheel called Lucky" in cli("attach", "--guild", CLUB).err
    assert await guilds.ids(core) == [0, CLUB]


async def test_attaching_brings_back_nobody_who_deleted_their_data_on_that_server(core, cli, imported):
    club, otter = Actor.operator(CLUB), Person("Otter", OTTER)
    await record(core, club, [beats(otter, "Stoat")])
    await privacy.delete_member(core, Actor(CLUB, otter), [], "en", everywhere=False)
    await privacy.delete_player(core, club, await people.by_name(core, CLUB, "Stoat"), "en")
    assert cli("attach", "--guild", CLUB).code == 0
    everyone = await players.everyone(core.db.quick, CLUB)
    deleted = [f"Deleted player {number}" for number in (1, 2, 3, 4)]
    assert sorted(player.name for player in everyone) == ["Badger", *deleted, "Marten"]
    assert {player.discord_id for player in everyone} == {None}
    assert await core.db.quick.column("SELECT DISTINCT guild_id FROM marks") == [CLUB]
    assert cli("verify").code == 0
