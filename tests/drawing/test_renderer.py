import asyncio
import subprocess
import sys
import threading
from dataclasses import dataclass, field

import pytest

from bot.drawing.renderer import Renderer
from bot.errors import UserError


@dataclass
class Studio:
    """Records what was drawn and where, and can hold the render thread."""

    drawn: list = field(default_factory=list)
    threads: set = field(default_factory=set)
    is_open: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Sketch:
    content: bytes
    studio: Studio = field(compare=False)

    def draw(self):
        assert self.studio.is_open.wait(10)
        self.studio.drawn.append(self.content)
        self.studio.threads.add(threading.current_thread())
        if not self.content:
            raise ValueError("nothing to draw")
        return self.content


@pytest.fixture
def studio():
    studio = Studio()
    studio.is_open.set()
    return studio


@pytest.fixture
def renderer():
    renderer = Renderer(cache_bytes=8, max_waiting=3)
    yield renderer
    renderer.close()


async def queued(renderer, studio, *contents):
    studio.is_open.clear()
    tasks = [asyncio.create_task(renderer.render(Sketch(content, studio))) for content in contents]
    await asyncio.sleep(0)
    return tasks


async def test_everything_is_drawn_on_one_other_thread(renderer, studio):
    assert await asyncio.gather(*(renderer.render(Sketch(c, studio)) for c in (b"a", b"b"))) == [b"a", b"b"]
    assert len(studio.threads) == 1
    assert threading.current_thread() not in studio.threads


async def test_the_cache_drops_what_was_used_longest_ago(renderer, studio):
    for content in (b"aaaa", b"bbbb", b"aaaa", b"cccc", b"aaaa", b"bbbb"):
        assert await renderer.render(Sketch(content, studio)) == content
    assert studio.drawn == [b"aaaa", b"bbbb", b"cccc", b"bbbb"]


async def test_identical_requests_share_a_drawing_even_if_the_first_gives_up(renderer, studio):
    first, *others = await queued(renderer, studio, *[b"a"] * 10)
    first.cancel()
    studio.is_open.set()
    assert await asyncio.gather(*others) == [b"a"] * 9
    assert studio.drawn == [b"a"]


async def test_a_full_queue_refuses_new_work_until_it_drains(renderer, studio):
    await renderer.render(Sketch(b"old", studio))
    tasks = await queued(renderer, studio, b"a", b"b", b"c")
    with pytest.raises(UserError, match="Try again"):
        await renderer.render(Sketch(b"d", studio))
    assert await renderer.render(Sketch(b"old", studio)) == b"old"
    studio.is_open.set()
    await asyncio.gather(*tasks)
    assert await renderer.render(Sketch(b"d", studio)) == b"d"


async def test_a_failure_is_not_remembered(renderer, studio):
    for _attempt in range(2):
        with pytest.raises(ValueError, match="nothing to draw"):
            await renderer.render(Sketch(b"", studio))
    assert studio.drawn == [b"", b""]


def test_only_drawing_imports_matplotlib(pytestconfig):
    script = """
import importlib, pkgutil, sys, bot.drawing
from tests.drawing.samples import PLAIN, gallery
for module in pkgutil.walk_packages(bot.__path__, "bot."):
    if ".pictures" in module.name or module.name.endswith(".renderer"):
        importlib.import_module(module.name)
for picture in gallery("ru", PLAIN).values():
    hash(picture), picture.alt_text(), picture.as_text()
sys.exit("matplotlib" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, check=False).returncode == 0
