"""`/web`, `/privacy web` and their terminal commands."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.app.config import SettingError, load_settings
from bot.core.context import Actor
from bot.features.exports.server import dump_server
from bot.features.web import keys, sites
from storage.servers import retention
from storage.servers.retention import Membership, Presence
from tests.support import web
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.matches import beats, record
from tests.support.privacy import delete


async def names(api):
    return (await api.get("/-/matches/1")).json()["sides"]


async def test_publishing_posts_the_button_that_names_a_member(club, api):
    club.bot.core = replace(club.bot.core, public_url=web.PUBLIC_URL)
    posted = await club.run(club.mod, "web publish", address=" Riverside ")
    assert (posted.private, posted.buttons) == (False, ["Show my name"])
    assert "https://ladder.example/s/riverside" in posted.text
    assert (await sites.at(club.core, "riverside")).title == "Club"
    agreed = await club.click(club.marten, posted, "Show my name")
    assert (agreed.private, "**Marten**" in agreed.text, posted.buttons) == (True, True, ["Show my name"])
    assert await names(api) == [["Otter"], ["Marten"]]
    assert "web_consents" in (await club.run(club.marten, "privacy export")).files["my-ladderkeep-data.json"].decode()
    await club.click(club.marten, agreed, "Take my name off")
    await club.run(club.otter, "privacy web", shown=False)
    assert await names(api) == [["Player 1"], ["Player 2"]]


async def test_a_deletion_takes_the_consent_too_and_a_refusal_stores_nobody(club, api):
    await delete(club, club.otter)
    assert await names(api) == [["Hidden player"], ["Player 2"]]
    await club.run(club.heron, "privacy web", shown=False)
    assert await club.core.db.quick.all("SELECT * FROM web_consents") == []
    assert "Nothing is stored" in (await club.run(club.heron, "privacy export")).refusal


async def test_addresses(club):
    await web.publish(club.core, 99, "taken")
    assert "not published" in (await club.run(club.mod, "web unpublish")).refusal
    assert "is taken" in (await club.run(club.mod, "web publish", address="Taken")).refusal
    for bad in ("-", "a", "../x", "клуб", "a b", "club-"):
        assert "Latin letters" in (await club.run(club.mod, "web publish", address=bad)).refusal
    assert "LADDERKEEP_PUBLIC_URL" in (await club.run(club.mod, "web publish")).text
    [address] = re.findall(r"/s/(\w{24})", club.posts()[-1].text)
    assert not (await sites.at(club.core, address)).is_indexed
    await club.run(club.mod, "web publish", indexed=True)
    assert (await sites.at(club.core, address)).is_indexed
    await club.run(club.mod, "web publish", address="club")
    assert (await sites.at(club.core, address), (await sites.at(club.core, "club")).is_indexed) == (None, True)


async def test_boards_and_profiles_link_to_their_pages_while_published(club, api):
    club.bot.core = replace(club.bot.core, public_url=web.PUBLIC_URL)
    await add_league(club, "Otter, Marten")
    await club.run(club.mod, "board pin")
    board = club.posts()[-1]
    await club.run(club.mod, "web publish", address="club")
    await club.run_jobs()
    for command, page in [
        ("leaderboard", "ladders/1"),
        ("profile", "players/1?ladder=1"),
        ("league standings", "leagues/1"),
    ]:
        assert f"(<https://ladder.example/s/club/{page}>)" in (await club.run(club.otter, command)).text
    assert "/s/club/ladders/1" in board.text
    await club.run(club.otter, "privacy hide")
    assert "http" not in (await club.run(club.otter, "profile")).text
    assert "keys still work" in (await club.run(club.mod, "web unpublish")).text
    await club.run_jobs()
    assert "http" not in board.text + (await club.run(club.otter, "leaderboard")).text


async def test_a_key_is_shown_once_and_stored_hashed(club, monkeypatch):
    assert "There are none" in (await club.run(club.mod, "web key list")).text
    made = await club.run(club.mod, "web key create", name="Arena")
    [secret] = re.findall(r"lk_\w{64}", made.text)
    assert made.private
    assert (await keys.identify(club.core, secret)).guild_id == club.guild.id
    assert not [file for file in club.database.parent.glob("club.db*") if secret[3:].encode() in file.read_bytes()]
    assert "already a key" in (await club.run(club.mod, "web key create", name="arena")).refusal
    monkeypatch.setattr(keys, "MAX_KEYS", 1)
    assert "at most 1" in (await club.run(club.mod, "web key create", name="Other")).refusal
    assert [each["name"] for each in await club.complete(club.mod, "web key revoke", "name", "ar")] == ["Arena"]
    await keys.create(club.core, Actor.operator(99), "Theirs")
    assert "no key called" in (await club.run(club.mod, "web key revoke", name="Theirs")).refusal
    assert "Theirs" not in (await club.run(club.mod, "web key list")).text


async def test_a_server_that_removed_the_bot_is_off_the_web_until_it_is_back(core):
    await web.publish(core, 5)
    secret = await keys.create(core, Actor.operator(5), "Arena")
    for presence in (Presence.REMOVED, Presence.PRESENT):
        async with core.db.write() as db:
            await retention.note_application(db, 1)
            await retention.save_memberships(db, 1, {5: Membership(presence)})
        found = await sites.at(core, "club"), await keys.identify(core, secret)
        assert [*map(bool, found)] == [presence is Presence.PRESENT] * 2


def stored(database):
    with closing(sqlite3.connect(database)) as db:
        queries = ("address FROM web_sites", "name FROM api_keys", "player_id FROM web_consents")
        return [[value for (value,) in db.execute(f"SELECT {each}")] for each in queries]


async def test_nothing_that_was_withdrawn_comes_back_with_a_backup_or_an_export(club, api, tmp_path):
    await web.publish(club.core, club.guild.id, "secret-address")
    await keys.create(club.core, club.operator, "Kept")
    await club.run(club.marten, "privacy web")
    backup, export = tmp_path / "old.db", tmp_path / "old.json"
    assert ladderkeep("backup", backup, "--db", club.database).code == 0
    export.write_bytes(await dump_server(club.core, club.guild.id))
    assert not {"web_sites", "api_keys", "api_requests"} & json.loads(export.read_text())["tables"].keys()
    assert "secret-address" not in export.read_text()
    await club.run(club.otter, "privacy web", shown=False)
    await club.run(club.mod, "web unpublish")
    await club.run(club.mod, "web key revoke", name="Arena")
    assert stored(backup) == [["secret-address"], ["Arena", "Kept"], [1, 2]]

    assert ladderkeep("restore", backup, "--db", tmp_path / "restored.db").code == 0
    assert stored(tmp_path / "restored.db") == [[], ["Kept"], [2]]
    assert ladderkeep("import", export, "--db", tmp_path / "loaded.db").code == 0
    assert stored(tmp_path / "loaded.db") == [[], [], [2]]

    await club.advance(seconds=5)
    await club.run(club.otter, "privacy web")
    await club.run(club.mod, "web publish", address="secret-address")
    assert ladderkeep("backup", tmp_path / "new.db", "--db", club.database).code == 0
    assert ladderkeep("restore", tmp_path / "new.db", "--db", tmp_path / "restored.db").code == 0
    assert stored(tmp_path / "restored.db") == [["secret-address"], ["Kept"], [1, 2]]


async def test_the_terminal_and_attaching(core, monkeypatch):
    monkeypatch.setenv("LADDERKEEP_PUBLIC_URL", "https://ladder.example/")
    await record(core, Actor.operator(0), [beats("Otter", "Marten")])
    where = ("--db", core.db.path)
    assert ladderkeep("publish", "club", "--title", "The Club", *where).out == "https://ladder.example/s/club\n"
    assert (await sites.at(core, "club")).title == "The Club"
    secret = ladderkeep("api-key", "Arena", *where).out.removesuffix("\n")
    await web.publish(core, 5, "theirs")
    assert "/web publish address:club" in ladderkeep("attach", "--guild", 5, *where).out
    assert (await sites.at(core, "club"), (await keys.identify(core, secret)).guild_id) == (None, 5)
    assert [ladderkeep(*each, *where).code for each in (["api-key", "Arena", "--revoke"], ["unpublish"])] == [0, 0]
    assert stored(core.db.path) == [[], [], []]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "ladder.example"),
        ("PUBLIC_URL", "https://a.example/path"),
        ("WEB_PROXIES", "*"),
        ("WEB_RATE", "0"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"LADDERKEEP_{name}", value)
    with pytest.raises(SettingError, match=f"LADDERKEEP_{name}"):
        load_settings()
