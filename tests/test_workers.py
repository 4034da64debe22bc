import asyncio
import math
import os
import sys
import time

import pytest

from bot.errors import UserError
from bot.scoring.score import parse_score
from bot.workers import Workers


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
