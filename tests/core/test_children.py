import os
import signal
from contextlib import closing
from operator import methodcaller

import pytest

from bot.core.children import Child, ChildEndedError
from tests.drawing.samples import PLAIN, gallery

pytestmark = pytest.mark.usefixtures("new_interpreters")


@pytest.fixture
def process():
    with closing(Child(niceness=0)) as process:
        yield process


def test_every_kind_of_picture_comes_out_as_it_does_in_this_process(process):
    for picture in {type(each): each for each in gallery("ru", PLAIN).values()}.values():
        assert process.call(methodcaller("draw"), picture) == picture.draw()


def test_one_other_process_does_everything_and_outlives_a_stop_signal(process):
    child = process.call(os.getpid)
    os.kill(child, signal.SIGTERM)
    assert process.call(os.getpid) == child != os.getpid()


def test_a_failed_call_names_its_cause_and_spoils_no_other(process):
    child = process.call(os.getpid)
    with pytest.raises(ZeroDivisionError) as raised:
        process.call(divmod, 1, 0)
    assert "Traceback" in raised.value.__notes__[0]
    assert process.call(os.getpid) == child


def test_a_child_that_dies_is_replaced(process):
    with pytest.raises(ChildEndedError, match="ended in the middle"):
        process.call(os._exit, 1)
    idle = process.call(os.getpid)
    os.kill(idle, signal.SIGKILL)
    os.waitpid(idle, 0)
    assert process.call(os.getpid) != idle


def test_closing_ends_the_child(process):
    child = process.call(os.getpid)
    process.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
    with pytest.raises(ChildEndedError):
        process.call(os.getpid)


def test_what_a_function_prints_is_not_taken_for_its_answer(process):
    assert process.call(os.write, 1, b"noise") == 5
