"""The web site: pages on a long history beside a short one, its throughput, and the bot beside a flood. Linux only.

Run it with `python -m benchmarks.web [FOLDER]`. It takes about three minutes, most of them to build the databases,
which FOLDER keeps for the next run. Every request goes to a process that it starts, on loopback.
"""

import asyncio
import multiprocessing
import shutil
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AsyncExitStack
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crowd import Crowd
from benchmarks.load import megabytes
from benchmarks.scaling import LONG, SHORT
from benchmarks.timing import report
from benchmarks.world import built, workplace
from bot.core.context import Actor, Core
from bot.features.web import keys
from storage.engine.database import Database
from tests.standin.process import BotProcess
from tests.standin.server import StandIn
from tests.standin.site import SiteProcess
from tests.support import web

ROUNDS, SECONDS = 25, 4
VISITORS, FLOODERS = 8, 100
TABLE, STANDINGS = "/s/club/ladders/1", "/api/v1/club/ladders/1/standings"
PAGES = {
    "the front page": "/s/club",
    "a ladder's page": TABLE,
    "a ladder by the week's gain": f"{TABLE}?sort=gain",
    "a player's page": "/s/club/players/7",
    "a match's page": "/s/club/matches/5000",
    "the API's standings": STANDINGS,
    "the API's matches, far back": "/api/v1/club/ladders/1/matches?cursor=5000",
}
WRITE = "a posted match"


async def costs(databases):
    """CPU seconds. Each round begins with a new match, so nothing could come from a cache."""
    samples = defaultdict(list)

    async def take(key, request):
        started = time.process_time()
        answer = await request
        samples[key].append(time.process_time() - started)
        assert answer.is_success, (key, answer.text)

    async with AsyncExitStack() as stack:
        clients = {}
        for club, path in databases.items():
            core = Core(await stack.enter_async_context(Database(path)))
            await web.publish(core, club.id)
            await web.agree(core, club.id, *map(club.person, range(0, club.players, 2)))
            clients[club] = await stack.enter_async_context(web.open_web(core))
            clients[club].headers["Authorization"] = (
                f"Bearer {await keys.create(core, Actor.operator(club.id), 'Arena')}"
            )
        for turn in range(ROUNDS):
            for club, client in clients.items():
                sides = [[club.person(seat).name] for seat in (turn, turn + 1)]
                await take((WRITE, club), client.post("/api/v1/-/ladders/1/matches", json={"sides": sides}))
                for name, path in PAGES.items():
                    await take((name, club), client.get(path))
    return {key: median(each) for key, each in samples.items()}


def visit(url, path, connections, as_many):
    """Ask as fast as it answers, and count the statuses. `as_many` gives each request an address, as a proxy would."""
    deadline, serials = time.monotonic() + SECONDS, count()

    def keep_asking(_number):
        connection, statuses = HTTPConnection(url.removeprefix("http://")), Counter()
        while time.monotonic() < deadline:
            forwarded = {"X-Forwarded-For": f"2001:db8:0:{next(serials) % 65536:x}::1"} if as_many else {}
            connection.request("GET", path, headers=forwarded)
            with connection.getresponse() as answer:
                answer.read()
                statuses[answer.status] += 1
        return statuses

    with ThreadPoolExecutor(connections) as threads:
        return sum(threads.map(keep_asking, range(connections)), Counter())


async def acknowledgements(crowd, is_over):
    seconds = []
    while not is_over():
        seconds += [(await crowd.ask(kind)).acknowledged for kind in ("report", "confirm", "history")]
        await asyncio.sleep(0.1)
    return seconds


def cpu_seconds(pid):
    return sum(map(int, Path("/proc", str(pid), "stat").read_text().split()[13:15])) / 100


async def under_load(database):
    loop, holds = asyncio.get_running_loop(), []
    async with StandIn() as discord, AsyncExitStack() as stack:
        crowd = Crowd(discord, [LONG])
        visitors = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        bot = await stack.enter_async_context(BotProcess(discord, database, LADDERKEEP_BACKUPS_KEPT="0"))
        site = await stack.enter_async_context(SiteProcess(discord, database))
        for path in (TABLE, STANDINGS):
            await site.client.get(path)
            before = cpu_seconds(site.pid)
            served = (await loop.run_in_executor(visitors, visit, site.url, path, VISITORS, True))[200]
            spent = cpu_seconds(site.pid) - before
            print(f"{path}: {served / SECONDS:.0f} a second, {served / spent:.0f} a CPU second")
        await bot.logged("Ready as")
        quiet = await acknowledgements(crowd, asyncio.create_task(asyncio.sleep(SECONDS)).done)
        print(f"with no visitors, acknowledgements: median {1000 * median(quiet):.0f} ms, max {1000 * max(quiet):.0f}")
        for who, as_many in (("one address", False), ("many addresses", True)):
            flood = loop.run_in_executor(visitors, visit, site.url, TABLE, FLOODERS, as_many)
            seconds, statuses = await acknowledgements(crowd, flood.done), await flood
            print(f"a flood from {who}: {dict(statuses)}; acknowledgements: median {1000 * median(seconds):.0f} ms")
            holds += [
                statuses.keys() == {200, 429},
                report("its slowest acknowledgement, s", max(seconds), at_most=1),
                report("its median, against that with no visitors", median(seconds) / median(quiet), at_most=2),
            ]
        print(f"memory of the site: {megabytes(site.pid, 'VmHWM'):.0f} MB at its peak")
        await site.client.get(f"{TABLE}/table.png")
        print(f"with its drawing process: {megabytes(site.pid, 'VmHWM'):.0f} MB")
    return holds


async def main():
    with workplace() as folder, TemporaryDirectory(dir=folder) as scratch:
        databases = {club: Path(shutil.copy(await built(folder, [club]), scratch)) for club in (SHORT, LONG)}
        cost = await costs(databases)
        holds = [
            report(
                f"{name}, {1000 * cost[name, LONG]:.1f} ms, for 100 times the matches",
                cost[name, LONG] / cost[name, SHORT],
                at_most=1.5,
            )
            for name in (*PAGES, WRITE)
        ]
        return all(holds + await under_load(databases[LONG]))


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
