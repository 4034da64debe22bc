from functools import partial

import pytest

from bot.drawing.renderer import Renderer
from tests.support import site, web


@pytest.fixture
def pictures_as_text(monkeypatch):
    """In place of its pixels, a picture is answered with everything that they would be drawn from."""
    monkeypatch.setattr(web, "Renderer", partial(Renderer, lambda picture: f"{picture.alt_text()}\n{picture}".encode()))


@pytest.fixture
async def visitor(core):
    """A client of the sample club, all of whose members have agreed to be named."""
    await site.fill(core)
    await web.agree(core, site.GUILD, site.OTTER, site.MARTEN, site.HERON)
    async with web.open_web(core) as client:
        yield client
