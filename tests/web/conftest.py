import pytest

from bot.features.web import keys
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
