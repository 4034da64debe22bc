from dataclasses import replace

import pytest

from bot.core import previews
from bot.core.context import Person
from bot.features.tournaments import entries, running
from bot.features.web import keys
from bot.scoring.tournaments import Format
from tests.support import web
from tests.support.matches import beats, record


@pytest.fixture
async def api(club):
    """A client with a key. Otter, who agreed to be named, beat Marten, who has not; Badger beat the guest Stoat."""
    otter, marten, badger = map(club.person, (club.otter, club.marten, club.badger))
    await record(club.core, club.operator, [beats(otter, marten), beats(badger, "Stoat")])
    await web.agree(club.core, club.guild.id, otter)
    key = await keys.create(club.core, club.operator, "Arena")
    async with web.open_web(club.core) as client:
        client.base_url = f"{web.PUBLIC_URL}/api/v1"
        client.headers["Authorization"] = f"Bearer {key}"
        yield client


@pytest.fixture
async def cup(club, api):
    """A running knockout of two teams: Otter with the guest Stoat, and Marten with the guest Vole."""
    core, actor = club.core, replace(club.operator, channel_id=club.channel.id)
    await running.create(core, actor, "Cup", Format.SINGLE, "Main", {"team_size": 2})
    await entries.add(core, actor, 1, [club.person(club.otter), Person("Stoat")], "River Rats")
    await entries.add(core, actor, 1, [club.person(club.marten), Person("Vole")], "Marten's Gang")
    await previews.apply(core, actor, running.starting(1))
