"""What the web's connections can read at all."""

import pytest

from bot.core import audit, people
from bot.core.context import Actor, Person
from bot.features import privacy
from bot.web.backend import open_backend
from storage import hiding, players
from tests.support import web

GUILD = 7
OTTER, MARTEN, HERON = (Person(name, 10**17 + 4821 + at) for at, name in enumerate(["Otter", "Marten", "Heron"]))


@pytest.fixture
async def public(core):
    async with core.db.write() as db:
        await people.enrol_all(db, GUILD, [OTTER, MARTEN, HERON, Person("Stoat")])
    await web.agree(core, GUILD, OTTER, HERON)
    await privacy.set_hidden(core, GUILD, HERON, True)
    async with open_backend(core, None, None) as backend:
        yield backend.public


async def labels(core):
    return [player.label for player in await players.everyone(core.db.quick, GUILD)]


async def test_only_guests_and_those_who_agreed_are_named(public):
    assert await labels(public["en"]) == ["Otter", "Player 2", "Hidden player", "Stoat"]
    assert await labels(public["ru"]) == ["Otter", "Игрок 2", "Скрытый игрок", "Stoat"]
    assert await hiding.hidden_now(public["en"].db.quick, GUILD) == {3}


async def test_a_search_finds_only_what_is_shown(public):
    found = {typed: await people.search(public["en"], GUILD, typed, 10) for typed in ("mart", "heron", "player", "ott")}
    assert {typed: [each.id for each in hits] for typed, hits in found.items()} == {
        "mart": [],
        "heron": [],
        "player": [2],
        "ott": [1],
    }


async def test_a_tag_shows_neither_a_discord_id_nor_an_unnamed_namesake(core, public):
    twin = Person("Otter", 10**17 + 9999)
    async with core.db.write() as db:
        await people.enrol(db, GUILD, twin)
    assert (await labels(core))[::4] == ["Otter #4821", "Otter #9999"]
    assert (await labels(public["en"]))[::4] == ["Otter", "Player 5"]
    await web.agree(core, GUILD, twin)
    assert (await labels(public["en"]))[::4] == ["Otter #0001", "Otter #0005"]


async def test_reasons_and_former_names_cannot_be_read_and_nothing_can_be_written(core, public):
    async with core.db.write() as db:
        await audit.ACTIONS["privacy.shown"].record(db, Actor(GUILD), 0, reason="Marten cheated")
        await people.enrol(db, GUILD, Person("Lutra", OTTER.discord_id))
    for query in ("SELECT max(reason) FROM audit_log", "SELECT max(name) FROM former_names"):
        assert await core.db.quick.value(query)
        assert await public["en"].db.quick.value(query) is None
    with pytest.raises(RuntimeError):
        public["en"].db.write()
