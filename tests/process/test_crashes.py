"""One SIGKILL during each kind of work. `python -m benchmarks.crashes` deals out twenty of each."""

import random

import pytest

from tests.standin import game_crashes
from tests.standin.crashes import TRIALS, make_history


@pytest.mark.parametrize("trial", [*TRIALS, *game_crashes.TRIALS])
async def test_a_kill_loses_nothing_acknowledged_and_leaves_nothing_half_done(trial, database, tmp_path):
    await trial(await make_history(tmp_path / "history.db"), database, random.Random(1)).run()
