import os
import signal
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from bot.drawing.render_process import RenderProcess
from tests.drawing.samples import PLAIN, gallery

WHO_DRAWS = SimpleNamespace(draw=os.getpid)


@pytest.fixture
def process():
    with closing(RenderProcess()) as process:
        yield process


def test_every_kind_of_picture_comes_out_as_it_does_in_this_process(process):
    for picture in {type(each): each for each in gallery("ru", PLAIN).values()}.values():
        assert process.draw(picture) == picture.draw()


def test_one_other_process_draws_everything_and_outlives_a_stop_signal(process):
    child = process.draw(WHO_DRAWS)
    os.kill(child, signal.SIGTERM)
    assert process.draw(WHO_DRAWS) == child != os.getpid()


def test_a_failed_picture_names_its_cause_and_spoils_no_other(process):
    child = process.draw(WHO_DRAWS)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        process.draw(SimpleNamespace(draw=partial(divmod, 1, 0)))
    assert process.draw(WHO_DRAWS) == child


def test_a_child_that_dies_is_replaced(process):
    with pytest.raises(RuntimeError, match="ended in the middle"):
        process.draw(SimpleNamespace(draw=partial(os._exit, 1)))
    idle = process.draw(WHO_DRAWS)
    os.kill(idle, signal.SIGKILL)
    os.waitpid(idle, 0)
    assert process.draw(WHO_DRAWS) != idle


def test_closing_ends_the_child(process):
    child = process.draw(WHO_DRAWS)
    process.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
