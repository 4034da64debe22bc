"""Deletions and hiding outlast a restore, and the import of an older export."""

import gzip
import json
import re
import shutil
import sqlite3
import stat
from contextlib import asynccontextmanager, closing

import pytest

from bot.core import people, previews
from bot.core.context import Actor, Core, Person
from bot.features import privacy
from bot.features.referee import links
from bot.features.referee import players as player_rulings
from storage.engine.database import Database
from tests.compatibility.stored import DATA
from tests.support.cli import ladderkeep
from tests.support.clock import Clock
from tests.support.matches import beats, record

OTTER, MARTEN, HERON = (Person(name, 10**17 + n) for n, name in enumerate(["Otter", "Marten", "Heron"]))
CLUB, OTHER_CLUB = 1, 2


class Host:
    def __init__(self, folder):
        self.folder, self.database = folder, folder / "club.db"
        self.list = folder / "backups" / "club.privacy.json"

    @asynccontextmanager
    async def running(self):
        async with Database(self.database) as database:
            yield Core(database, Clock(), backups=self.list.parent)

    def run(self, *arguments, db=None):
        done = ladderkeep(*arguments, "--db", db or self.database)
        assert done.code == 0, done.err
        return done.out

    def back_up(self, name="old.db"):
        self.run("backup", self.folder / name)
        return self.folder / name

    def players(self, guild_id=CLUB, db=None):
        """Whether each is hidden, by name."""
        with closing(sqlite3.connect(db or self.database)) as connection:
            return dict(connection.execute("SELECT name, hidden FROM players WHERE guild_id = ?", (guild_id,)))


async def play(core, winner, loser, guild_id=CLUB):
    await record(core, Actor.operator(guild_id), [beats(winner, loser)])


async def delete(core, person, *, everywhere=True):
    await privacy.delete_member(core, Actor(CLUB, person), [f"the_{person.name}"], "en", everywhere=everywhere)


async def delete_by_name(core, name, guild_id=CLUB):
    await privacy.delete_player(core, Actor.operator(guild_id), await people.by_name(core, guild_id, name), "en")


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path)
    async with host.running() as core:
        await play(core, OTTER, MARTEN)
        await play(core, HERON, "Stoat")
    return host


async def test_they_are_applied_again_though_the_database_is_lost(host):
    async with host.running() as core:
        await privacy.set_hidden(core, CLUB, MARTEN, True)
        await previews.apply(
            core,
            Actor.operator(CLUB),
            player_rulings.adjust(
                await record(core, Actor.operator(CLUB), [beats(OTTER, HERON)]), OTTER, 5, "Asked by the_Otter"
            ),
        )
    backup = host.back_up()
    async with host.running() as core:
        await delete(core, OTTER)
        await delete_by_name(core, "Stoat")
        await privacy.set_hidden(core, CLUB, HERON, True)
        await privacy.set_hidden(core, CLUB, MARTEN, False)
    assert stat.S_IMODE(host.list.stat().st_mode) == 0o600
    assert not re.search(f"(?i)otter|stoat|{OTTER.discord_id}|{HERON.discord_id}", host.list.read_text())

    host.database.unlink()
    assert "applied again: 4" in host.run("restore", backup)
    assert host.players() == {"Deleted player 1": 1, "Marten": 0, "Heron": 1, "Deleted player 2": 1}
    left = b"".join(path.read_bytes() for path in host.folder.glob("club.db*"))
    assert not re.search(b"(?i)otter|stoat|the_", left)
    host.run("verify")


async def test_someone_who_came_back_is_kept_only_as_the_new_player(host):
    before = host.back_up()
    host.run("export", host.folder / "before.json")
    async with host.running() as core:
        await privacy.set_hidden(core, CLUB, OTTER, True)
        await delete(core, OTTER)
        await play(core, OTTER, MARTEN)
    after = host.back_up("after.db")
    host.run("export", host.folder / "after.json")
    gone = {"Deleted player 1": 1, "Marten": 0, "Heron": 0, "Stoat": 0}
    for backup, expected in [(before, gone), (after, gone | {"Otter": 0})]:
        host.run("restore", backup)
        assert host.players() == expected
    for name, expected in [("before", gone), ("after", gone | {"Otter": 0})]:
        host.run("import", host.folder / f"{name}.json", "--guild", 7, db=host.folder / f"from-{name}.db")
        assert host.players(7, host.folder / f"from-{name}.db") == expected


async def test_a_deletion_on_the_server_that_an_export_moved_to_holds_when_it_is_imported_again(host):
    host.run("export", export := host.folder / "club.json")
    host.database.unlink()
    host.run("import", export, "--guild", OTHER_CLUB)
    async with host.running() as core:
        await delete_by_name(core, "Stoat", OTHER_CLUB)
    host.run("import", export, "--guild", OTHER_CLUB, db=host.folder / "again.db")
    assert sorted(host.players(OTHER_CLUB, host.folder / "again.db")) == [
        "Deleted player 1",
        "Heron",
        "Marten",
        "Otter",
    ]


async def test_no_hash_or_key_is_in_a_servers_export(host):
    async with host.running() as core:
        await delete(core, OTTER)
    host.run("export", host.folder / "club.json")
    secrets = re.findall("[0-9a-f]{32,}", host.list.read_text())
    assert json.loads(host.list.read_text())["keys"][0] in secrets
    assert [each for each in secrets if each in (host.folder / "club.json").read_text()] == []


@pytest.mark.parametrize("everywhere", [False, True])
async def test_another_server_follows_what_was_chosen_even_if_only_the_backup_has_it(host, everywhere):
    without = host.back_up("without.db")
    async with host.running() as core:
        await play(core, OTTER, "Wren", OTHER_CLUB)
    backup = host.back_up()
    host.run("restore", without)
    async with host.running() as core:
        await delete(core, OTTER, everywhere=everywhere)
    host.run("restore", backup)
    assert "Otter" not in host.players()
    assert ("Otter" in host.players(OTHER_CLUB)) != everywhere


async def test_a_linked_guest_goes_too_but_not_a_guest_whose_name_was_borrowed(host):
    async with host.running() as core:
        await play(core, "Whiskers", MARTEN)
    backup = host.back_up()
    async with host.running() as core:
        link = links.link(await people.by_name(core, CLUB, "Whiskers"), OTTER)
        await previews.apply(core, Actor.operator(CLUB), link)
        await people.keep_name(core, CLUB, Person("Stoat", OTTER.discord_id))
        await delete(core, OTTER)
    host.run("restore", backup)
    assert sorted(name for name, hidden in host.players().items() if not hidden) == ["Heron", "Marten", "Stoat"]


async def test_choices_of_people_whom_the_backup_lacks_still_hold(host):
    backup = host.back_up()
    wren, vole = Person("Wren", 10**17 + 8), Person("Vole", 10**17 + 9)
    async with host.running() as core:
        await play(core, wren, vole)
        await privacy.set_hidden(core, CLUB, wren, True)
        await delete(core, vole)
    host.run("restore", backup)
    async with host.running() as core:
        await play(core, wren, OTTER)
    (sheet := host.folder / "later.csv").write_text("winner,loser\nVole,Stoat\n")
    assert "“Vole”, and a player known by that name" in ladderkeep("import", sheet, "--db", host.database).err
    host.run("import", sheet, "--deleted", "anonymous")
    assert sorted(name for name, hidden in host.players().items() if hidden) == ["Deleted player 1", "Wren"]


async def test_a_backup_of_schema_9(tmp_path):
    host, backup = Host(tmp_path), tmp_path / "old.db"
    backup.write_bytes(gzip.decompress((DATA / "schema-9.db.gz").read_bytes()))
    shutil.copy(backup, host.database)
    async with host.running() as core:
        guild_id, name = await core.db.quick.one("SELECT guild_id, name FROM players WHERE discord_id AND NOT hidden")
        await delete_by_name(core, name, guild_id)
    expected = host.players(guild_id)
    host.database.unlink()
    host.run("restore", backup)
    assert name not in expected
    assert host.players(guild_id) == expected


async def test_a_backup_copied_into_place_by_hand_catches_up(host):
    backup = host.back_up()
    async with host.running() as core:
        await delete(core, OTTER)
    shutil.copy(backup, host.database)
    async with host.running() as core:
        await privacy.keep_list(core)
    assert "Otter" not in host.players()


async def test_a_list_that_cannot_be_written_stops_no_deletion_and_is_caught_up(host, caplog):
    backup = host.back_up()
    host.list.parent.write_text("a file where the folder should be")
    async with host.running() as core:
        await delete(core, OTTER)
        assert await privacy.keep_list(core) == core.now() + 300
    assert f"Could not update {host.list}" in caplog.text
    host.run("restore", backup)
    assert "Otter" not in host.players()

    host.list.parent.unlink()
    async with host.running() as core:
        assert await privacy.keep_list(core) is None
    host.database.unlink()
    host.run("restore", backup)
    assert "Otter" not in host.players()


async def test_a_damaged_list_stops_a_restore_and_is_not_overwritten(host):
    backup = host.back_up()
    host.list.parent.mkdir()
    host.list.write_text('{"keys": [')
    async with host.running() as core:
        await delete(core, OTTER)
    refused = ladderkeep("restore", backup, "--db", host.database)
    assert f"{host.list}, the list of who deleted their data or hid, is damaged" in refused.err
    assert host.list.read_text() == '{"keys": ['
    assert "Otter" not in host.players()


async def test_the_list_of_another_bot_in_the_same_folder_is_left_out(host):
    async with host.running() as core:
        await privacy.keep_list(core)
    backup = host.back_up()
    async with Database(host.folder / "other.db") as database:
        other = Core(database, Clock(), backups=host.list.parent)
        await play(other, OTTER, MARTEN)
        await delete(other, OTTER)
    host.run("restore", backup)
    assert "Otter" in host.players()


@pytest.mark.parametrize(("guild_id", "exported_at"), [(CLUB, "2020-01-01T00:00Z"), (OTHER_CLUB, "2100-01-01T00:00Z")])
async def test_an_export_from_another_database_brings_nobody_back(host, tmp_path, guild_id, exported_at):
    host.run("export", export := tmp_path / "club.json")
    export.write_text(json.dumps(json.loads(export.read_text()) | {"exported_at": exported_at}))
    (folder := tmp_path / "new host").mkdir()
    new = Host(folder)
    async with new.running() as core:
        await play(core, HERON, "Wren", guild_id)
        await privacy.delete_member(core, Actor(guild_id, HERON), [], "en", everywhere=False)
    new.run("import", export, "--guild", guild_id, db=folder / "whole.db")
    assert sorted(new.players(guild_id, folder / "whole.db")) == ["Deleted player 1", "Marten", "Otter", "Stoat"]


async def test_someone_who_came_back_stays_when_the_server_moves_away_and_home_again(host):
    async with host.running() as core:
        await delete(core, OTTER, everywhere=False)
        await play(core, OTTER, MARTEN)
    database = host.database
    for guild_id in (OTHER_CLUB, CLUB):
        host.run("export", export := host.folder / f"to-{guild_id}.json", db=database)
        host.run("import", export, "--guild", guild_id, db=(database := host.folder / f"{guild_id}.db"))
    assert sorted(host.players(CLUB, database)) == ["Deleted player 1", "Heron", "Marten", "Otter", "Stoat"]


async def test_a_dry_run_beside_an_old_list_knows_who_deleted_their_data(host):
    async with host.running() as core:
        await delete(core, OTTER)
    host.database.unlink()
    (sheet := host.folder / "new.csv").write_text("date,winner,loser\n2025-12-30,Otter,Wren\n")
    run = ladderkeep("import", sheet, "--guild", CLUB, "--dry-run", "--db", host.database)
    assert "--deleted" in run.err
