import pytest

from tests.standin.server import StandIn


@pytest.fixture
async def discord():
    """The stand-in. A test fails if the bot sent it anything that Discord would not take."""
    async with StandIn() as standin:
        yield standin
    assert not standin.breaches


@pytest.fixture
def database(tmp_path):
    return tmp_path / "ladderkeep.db"
