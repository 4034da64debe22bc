"""What one machine carries: the real bot on 25,000 servers and their shards, through the stand-in. Linux only.

python -m benchmarks.machine [--servers 25000] [--folder FOLDER]

It takes about a quarter of an hour. FOLDER keeps the database for the next run.
"""

import argparse
import asyncio
import gc
import os
import shutil
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crowd import Crowd
from benchmarks.fleet import copied, copies
from benchmarks.load import megabytes, spread
from benchmarks.soak import own_megabytes
from benchmarks.throughput import processor_seconds
from benchmarks.timing import report
from benchmarks.world import furnish
from bot.core.context import Core
from storage.engine.database import Database
from tests.standin.crashes import rows_due
from tests.standin.process import BotProcess, until
from tests.standin.server import StandIn

SERVERS_A_SHARD = 1000
# The bot caches these for every server.
CHANNELS, ROLES = 20, 10
# One server in so many has a live board and a rank role.
FURNISHED = 10
IDLE_SECONDS, JOINS = 30, 5
USUAL_RATE, RATES, STEP_SECONDS = 20, (20, 40, 60, 80, 100, 150, 200, 300, 450, 700, 1000), 10
PATIENCE_SECONDS = 1800


class Backup(BotProcess):
    arguments = ("backup", "copy.db")


@asynccontextmanager
async def running(discord, database):
    """The bot, once it has done all that a start calls for."""
    discord.gateway.forget_sessions()
    bot, started = BotProcess(discord, database, LADDERKEEP_BACKUPS_KEPT="0"), time.monotonic()
    await bot.start()
    try:
        for what, is_so in (
            ("ready", lambda: "Ready as" in bot.log),
            ("outbox drained", lambda: not rows_due(database)),
        ):
            await until(is_so, PATIENCE_SECONDS, interval=1)
            print(
                f"  {what} after {time.monotonic() - started:.0f} s, {processor_seconds(bot.pid):.0f} s of CPU",
                flush=True,
            )
        yield bot
        assert await bot.stop() == 0, bot.log
    finally:
        await bot.kill()


async def cpu_during(bot, seconds):
    before = processor_seconds(bot.pid)
    await asyncio.sleep(seconds)
    return processor_seconds(bot.pid) - before


async def at_rest(discord, bot):
    print(f"Memory: {own_megabytes(bot.pid):.0f} MB of its own, {megabytes(bot.pid, 'VmRSS'):.0f} with its workers")
    print(f"Idle: {await cpu_during(bot, IDLE_SECONDS) / IDLE_SECONDS:.2%} of a core")
    spent = 0
    for _join in range(JOINS):
        discord.add_server()
        spent += await cpu_during(bot, 2)
    print(f"Being added to a server: {1000 * spent / JOINS:.0f} ms of CPU", flush=True)


async def back_up_under_load(discord, crowd, database):
    backup, started = await Backup(discord, database).start(), time.monotonic()
    ended = asyncio.create_task(backup.exit_code(PATIENCE_SECONDS))
    asking = asyncio.create_task(crowd.steadily(USUAL_RATE, ended.done))
    assert await ended == 0, backup.log
    print(f"A backup of {database.stat().st_size >> 20} MB: {time.monotonic() - started:.0f} s")
    seconds = [each.acknowledged for each in await asking]
    print(f"  {len(seconds)} interactions meanwhile, acknowledged (p50, p99, max): {spread(seconds)}", flush=True)
    return max(seconds)


async def raise_the_rate(discord, crowd, bot):
    """Until an acknowledgement is late. Each step waits for the answers of the one before."""
    print("a second   sent refused late   acknowledged: p50, p99, max   answered, p50  CPU ms each  429s  load")
    for rate in RATES:
        spent, throttled = processor_seconds(bot.pid), discord.rest.throttled
        timings = await crowd.steadily(rate, asyncio.create_task(asyncio.sleep(STEP_SECONDS)).done)
        seconds = [each.acknowledged for each in timings]
        late, refused = sum(each > 3 for each in seconds), sum(bool(each.refusal) for each in timings)
        print(
            f"{rate:8} {len(timings):6} {refused:7} {late:4} {spread(seconds):>29}"
            f" {median(each.answered for each in timings):15.2f}"
            f" {1000 * (processor_seconds(bot.pid) - spent) / len(timings):12.1f}"
            f" {discord.rest.throttled - throttled:5} {os.getloadavg()[0]:5.1f}",
            flush=True,
        )
        for refusal, times in Counter(each.refusal for each in timings if each.refusal).most_common(2):
            print(f"{times:>23} {refusal[:90]}")
        if late:
            break
    print(f"Memory at its peak, with workers: {megabytes(bot.pid, 'VmHWM'):.0f} MB")


async def populate(discord, database, servers):
    crowd = Crowd(discord, copies(servers))
    async with Database(database) as db:
        for number, server in enumerate(discord.servers.values()):
            while len(server.channels) < CHANNELS:
                server.add_channel(f"channel-{len(server.channels)}")
            while len(server.roles) < ROLES:
                server.add_role(f"Role {len(server.roles)}")
            if number % FURNISHED == 0:
                await furnish(Core(db), server, top=1)
    # Or the stand-in's own collections would count as the bot's delays.
    gc.freeze()
    return crowd


async def measure(discord, database, servers):
    crowd = await populate(discord, database, servers)
    print("A first start, on one shard, which posts the boards and gives the roles:", flush=True)
    async with running(discord, database):
        discord.shards = ceil(servers / SERVERS_A_SHARD)
    print(f"A restart, on {discord.shards} shards, at a load average of {os.getloadavg()[0]:.1f}:", flush=True)
    async with running(discord, database) as bot:
        await at_rest(discord, bot)
        slowest = await back_up_under_load(discord, crowd, database)
        await raise_the_rate(discord, crowd, bot)
    faults = [line for line in bot.log.splitlines() if "ERROR" in line] + discord.breaches
    print(*faults[:10], sep="\n")
    return all(
        [
            report("slowest acknowledgement during the backup, s", slowest, at_most=3),
            report("errors in the log and breaches of Discord's limits", len(faults), at_most=0),
        ]
    )


async def main(servers, folder):
    with TemporaryDirectory(dir=folder) as scratch:
        database = Path(shutil.copy(await copied(folder or Path(scratch), servers), Path(scratch, "live.db")))
        async with StandIn() as discord:
            return await measure(discord, database, servers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=25_000)
    parser.add_argument("--folder", type=Path)
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
