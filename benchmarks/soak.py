"""The bot and the site for half an hour, with live boards, rank roles, drafts, tournaments and visitors. Linux only.

python -m benchmarks.soak [--minutes 30]
"""

import argparse
import asyncio
import random
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crowd import Crowd
from benchmarks.load import megabytes, spread
from benchmarks.throughput import processor_seconds
from benchmarks.timing import report
from benchmarks.world import Club, built, furnish
from bot.core.context import Core
from storage.engine.database import Database
from tests.standin.crashes import query, rows_due
from tests.standin.process import BotProcess, until
from tests.standin.regulars import Regulars
from tests.standin.server import StandIn
from tests.standin.site import SiteProcess
from tests.support import web

CLUBS = [Club(number, 100, 200) for number in range(100)]
ASKS_A_SECOND, VISITS_A_SECOND = 4, 0.5
# So many drafted games, and so many tournaments, are under way at any moment.
AT_ONCE, THINKING_SECONDS = 2, 2
SAMPLES = 30
PAGES = ("/s/{}", "/s/{}/ladders/{ladder}", "/s/{}/ladders/{ladder}/matches", "/s/{}/matches/7", "/s/{}/tournaments")
PAGES += ("/api/v1/{}/ladders/{ladder}/standings", "/s/{}/ladders/{ladder}/table.png")


def own_megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc", str(pid), "status").read_text())[1]) / 1024


class Soak:
    def __init__(self, discord):
        self._discord, self._chance, self._crowd = discord, random.Random(1), Crowd(discord, CLUBS)
        self._idle = [Regulars(discord, discord.servers[club.id], self._hear, THINKING_SECONDS) for club in CLUBS]
        self.seconds, self.outcomes = defaultdict(list), Counter()

    async def furnish(self, database):
        async with Database(database) as db:
            for club, regulars in zip(CLUBS, self._idle, strict=True):
                await furnish(Core(db), regulars.server, top=10)
                await regulars.set_up_queue(Core(db))
                await web.publish(Core(db), club.id, f"club-{club.number}")

    async def run(self, site, seconds):
        self._site, self._ends_at = site, time.monotonic() + seconds
        async with asyncio.TaskGroup() as group:
            for play in (Regulars.play_a_drafted_game, Regulars.play_a_tournament) * AT_ONCE:
                group.create_task(self._keep_playing(play))
            group.create_task(self._keep_sending(self._visit, VISITS_A_SECOND))
            group.create_task(self._keep_sending(self._ask, ASKS_A_SECOND))

    def _hear(self, step, exchange):
        self.seconds[step].append(exchange.seconds_to_acknowledge)

    async def _keep_playing(self, play):
        while time.monotonic() < self._ends_at:
            regulars = self._idle.pop(self._chance.randrange(len(self._idle)))
            try:
                await play(regulars)
            except (AssertionError, TimeoutError) as error:
                self.outcomes["failed"] += 1
                print(f"{play.__name__}: {error!r}", flush=True)
            else:
                self.outcomes[play.__name__] += 1
                self._idle.append(regulars)

    async def _keep_sending(self, send, rate):
        """At random moments, whether or not the last has been answered."""
        async with asyncio.TaskGroup() as group:
            while time.monotonic() < self._ends_at:
                group.create_task(send())
                await asyncio.sleep(self._chance.expovariate(rate))

    async def _ask(self):
        timing = await self._crowd.ask(self._crowd.kinds(100)[0])
        self.seconds[timing.kind].append(timing.acknowledged)
        self.outcomes[timing.refusal or "served"] += 1

    async def _visit(self):
        number = self._chance.choice(CLUBS).number
        answer = await self._site.client.get(self._chance.choice(PAGES).format(f"club-{number}", ladder=number + 1))
        self.outcomes["visits" if answer.is_success else "failed"] += 1


async def watch(bot, site, database, seconds):
    """The megabytes of the bot's own process and of the site's, at each sample."""
    print("minute  bot, MB  with workers  site, MB  cores  rows due", flush=True)
    sizes, spent = [], processor_seconds(bot.pid) + processor_seconds(site.pid)
    for sample in range(1, SAMPLES + 1):
        await asyncio.sleep(seconds / SAMPLES)
        sizes.append((own := own_megabytes(bot.pid), of_site := own_megabytes(site.pid)))
        before, spent = spent, processor_seconds(bot.pid) + processor_seconds(site.pid)
        print(
            f"{sample * seconds / SAMPLES / 60:6.1f} {own:8.1f} {megabytes(bot.pid, 'VmRSS'):13.1f} {of_site:9.1f}"
            f" {(spent - before) * SAMPLES / seconds:6.2f} {rows_due(database):9}",
            flush=True,
        )
    return zip(*sizes, strict=True)


def growth(sizes):
    """The last sixth of the run against the fourth. The caches fill in the first half."""
    sixth = SAMPLES // 6
    return median(sizes[-sixth:]) / median(sizes[3 * sixth : 4 * sixth])


async def measure(discord, database, seconds):
    soak = Soak(discord)
    await soak.furnish(database)
    async with BotProcess(discord, database) as bot, SiteProcess(discord, database) as site:
        await bot.logged("Ready as")
        (own, of_site), _ran = await asyncio.gather(watch(bot, site, database, seconds), soak.run(site, seconds))
        ended = time.monotonic()
        await until(lambda: not rows_due(database), interval=0.5)
        print(f"The outbox had nothing due {time.monotonic() - ended:.0f} s after the last request. Timers left:")
        print(dict(query(database, "SELECT topic, count(*) FROM outbox GROUP BY topic")))
        assert await bot.stop() == 0, bot.log
    print("\nstep          sent   acknowledged: p50, p99, max")
    for step, each in soak.seconds.items():
        print(f"{step:<12} {len(each):>5} {spread(each):>29}")
    print(dict(soak.outcomes), f"429s from the stand-in: {discord.rest.throttled}")
    sent = (f"{method} {re.sub('[0-9]+', '…', path)}" for method, path in discord.rest.requests if "secret" not in path)
    print(dict(Counter(sent)))
    faults = [line for line in (bot.log + site.log).splitlines() if "ERROR" in line] + discord.breaches
    print(*faults[:10], sep="\n")
    return all(
        [
            report("slowest acknowledgement, s", max(map(max, soak.seconds.values())), at_most=3),
            report("the bot's own memory, MB", max(own), at_most=300),
            report("its last sixth, against its fourth", growth(own), at_most=1.03),
            report("the same for the site", growth(of_site), at_most=1.03),
            report("errors, breaches and failed games or visits", len(faults) + soak.outcomes["failed"], at_most=0),
        ]
    )


async def main(minutes):
    with TemporaryDirectory() as folder:
        database = await built(Path(folder), CLUBS)
        async with StandIn() as discord:
            return await measure(discord, database, minutes * 60)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
