"""The real bot, as a process, under bursts and a steady crowd from a thousand servers. Linux only.

Run it with `python -m benchmarks.load [FOLDER]`. It takes about eight minutes, one of them to build the database,
which FOLDER keeps for the next run.
"""

import asyncio
import shutil
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.crowd import MIX, Crowd
from benchmarks.timing import report
from benchmarks.world import THOUSAND_CLUBS, built, workplace
from tests.standin.process import BotProcess
from tests.standin.server import StandIn
from tests.support import pokercraft

BURST, BURSTS = 500, 3
POKER_HANDS = 8000
STEADY_USERS, STEADY_SECONDS, STEADY_ROUNDS = 32, 20, 12
FLOOD = 2000
# Lets the bot finish what follows an answer, such as removing a ping.
PAUSE_SECONDS = 2


def megabytes(pid, field):
    """Of a process and its children together. Pages that they share count twice."""
    process = Path("/proc", str(pid))
    children = [child for listing in process.glob("task/*/children") for child in listing.read_text().split()]
    [line] = (line for line in (process / "status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) / 1024 + sum(megabytes(child, field) for child in children)


def spread(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"{cuts[49]:6.2f} {cuts[98]:6.2f} {max(seconds):6.2f}"


def tabulate(title, timings):
    print(f"\n{title:<24} sent refused   acknowledged: p50, p99, max   served: p50, p99, max")
    for kind in (*MIX, "all"):
        rows = [each for each in timings if kind in (each.kind, "all")]
        served = [each.answered for each in rows if not each.refusal]
        acknowledged = spread([each.acknowledged for each in rows])
        print(f"{kind:<22} {len(rows):>6} {len(rows) - len(served):>7} {acknowledged:>29} {spread(served):>23}")
    for refusal, times in Counter(each.refusal for each in timings if each.refusal).items():
        print(f"{times} times: {refusal}", flush=True)


async def timed(work):
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def plain_bursts(crowd):
    timings = []
    for _burst in range(BURSTS):
        timings += await crowd.burst(crowd.kinds(BURST))
        await asyncio.sleep(PAUSE_SECONDS)
    return timings


async def bursts_beside_heavy_work(crowd):
    """Each burst lands just after a correction has taken the writer, with a poker analysis under way."""
    export, timings = pokercraft.export(POKER_HANDS), []
    for number in range(1, BURSTS + 1):
        confirm_void = await crowd.propose_void(number)
        analysis = asyncio.create_task(timed(crowd.analyse_poker(*export)))
        await asyncio.sleep(1)
        correction = asyncio.create_task(timed(confirm_void()))
        await asyncio.sleep(0.2)
        timings += await crowd.burst(crowd.kinds(BURST))
        print(f"correction {await correction:.1f} s, analysis {await analysis:.1f} s", flush=True)
    return timings


async def steady_round(crowd, duration=STEADY_SECONDS):
    """Each user asks again as soon as they are answered."""
    kinds, timings, deadline = crowd.kinds(20_000), [], time.monotonic() + duration

    async def keep_asking():
        while kinds and time.monotonic() < deadline:
            timings.append(await crowd.ask(kinds.pop()))

    seconds = await timed(asyncio.gather(*(keep_asking() for _user in range(STEADY_USERS))))
    return timings, sum(not each.refusal for each in timings) / seconds


async def measure(discord, crowd, bot):
    await bot.logged("Ready as")
    await crowd.burst(["leaderboard", "profile"] + ["report"] * (BURST * MIX["confirm"] // 100))
    tabulate("Bursts", plain := await plain_bursts(crowd))
    tabulate("Bursts beside heavy work", heavy := await bursts_beside_heavy_work(crowd))

    steady, rates, memory = [], [], []
    for _round in range(STEADY_ROUNDS):
        timings, rate = await steady_round(crowd)
        steady += timings
        rates.append(rate)
        memory.append(megabytes(bot.pid, "VmRSS"))
    tabulate("Steady", steady)
    print(f"\nserved a second: median {median(rates):.0f}; by round", *(f"{rate:.0f}" for rate in rates))
    print(f"memory, MB: peak {megabytes(bot.pid, 'VmHWM'):.0f}; by round", *(f"{size:.0f}" for size in memory))
    print(f"429s from the stand-in: {discord.rest.throttled}")
    tabulate("A flood", await crowd.burst(crowd.kinds(FLOOD)))
    print(f"memory, MB: peak {megabytes(bot.pid, 'VmHWM'):.0f}")

    assert await bot.stop() == 0, bot.log
    faults = [line for line in bot.log.splitlines() if "ERROR" in line] + discord.breaches
    print(*faults[:10], sep="\n")
    slowest = max(each.acknowledged for each in (*plain, *heavy, *steady))
    return all(
        [
            report("slowest acknowledgement, s", slowest, at_most=3),
            report("memory in steady use, MB", max(memory), at_most=300),
            report("memory after the last round, against the second", memory[-1] / memory[1], at_most=1.03),
            report("errors in the log and breaches of Discord's limits", len(faults), at_most=0),
        ]
    )


async def main():
    with workplace() as folder, TemporaryDirectory(dir=folder) as scratch:
        database = shutil.copy(await built(folder, THOUSAND_CLUBS), scratch)
        async with StandIn() as discord:
            crowd = Crowd(discord, THOUSAND_CLUBS)
            async with BotProcess(discord, database, LADDERKEEP_BACKUPS_KEPT="0") as bot:
                return await measure(discord, crowd, bot)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
