import asyncio
import math
import os
import sys
import time

import pytest

from bot.core.workers import Workers
from bot.errors import UserError
from bot.text.score import parse_score

pytestmark = pytest.mark.usefixtures("new_interpreters")


async def test_work_runs_in_another_process():
    assert await Workers().run(os.getppid) == os.getpid()


async def test_a_users_error_comes_back_whole():
    with pytest.raises(UserError, match="“lots” is not a score"):
        await Workers().run(parse_score, "lots")


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is set on Linux only")
async def test_memory_is_capped():
    with pytest.raises(UserError, match="more than 200 MB"):
        await Workers(max_memory_mb=200).run(bytearray, 300 << 20)


async def test_one_job_at_a_time_for_each_owner_until_it_is_cancelled():
    workers = Workers()
    first = asyncio.create_task(workers.run(time.sleep, 60, owner=1))
    await asyncio.sleep(0)
    with pytest.raises(UserError, match="still being worked on"):
        await workers.run(math.sqrt, 4, owner=1)
    first.cancel()
    await asyncio.wait([first])
    assert await workers.run(math.sqrt, 4, owner=1) == 2


async def test_a_turn_covers_its_own_jobs_and_refuses_the_owners_others():
    workers = Workers()
    with workers.turn(1):
        assert await workers.run(math.sqrt, 4, owner=1) == 2
        with pytest.raises(UserError, match="still being worked on"):
            await asyncio.create_task(workers.run(math.sqrt, 4, owner=1))


async def test_only_so_many_bytes_wait_in_the_bots_memory():
    workers = Workers()
    with workers.turn(1, holding=300 << 20), pytest.raises(UserError, match="busy"), workers.turn(2, holding=101 << 20):
        pass
    with workers.turn(2, holding=400 << 20):
        pass


async def test_a_long_wait_for_a_worker_ends_in_a_refusal(monkeypatch):
    monkeypatch.setattr("bot.core.workers.MAX_WAIT_SECONDS", 0.01)
    workers = Workers()
    running = [asyncio.create_task(workers.run(time.sleep, 60)) for _slot in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(UserError, match="busy with other large jobs"):
        await workers.run(math.sqrt, 4, owner=1)
    for job in running:
        job.cancel()
    await asyncio.wait(running)
    monkeypatch.undo()
    assert await workers.run(math.sqrt, 4, owner=1) == 2
