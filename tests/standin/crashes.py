"""Kills the bot at a random moment of some work, and checks what its database then holds."""

import asyncio
import itertools
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from bot.core.context import Actor, Core, Person
from bot.features.ladders import verify
from bot.features.web import keys
from storage.engine.database import Database
from storage.engine.migrate import migration_files
from tests.standin.forked import ForkedBot
from tests.standin.process import until
from tests.standin.server import StandIn
from tests.standin.site import SiteProcess
from tests.support.matches import beats, record

SERVER_ID = 1 << 40
HISTORY, SHEET_ROWS = 1000, 2000
MATCHES = "/api/v1/-/ladders/1/matches"
PEOPLE = [Person(f"Player {number}", 1000 + number) for number in range(8)]


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection:
        return [row[0] if len(row) == 1 else row for row in connection.execute(sql)]


def rows_due(database, within=0):
    """Of the outbox, now or in so many seconds."""
    [rows] = query(database, f"SELECT count(*) FROM outbox WHERE due_at <= {time.time() + within}")
    return rows


def is_being_written(database):
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
        return False


def schema_at(version, database=":memory:"):
    with closing(sqlite3.connect(database)) as connection:
        for number, file in migration_files().items():
            if number <= version:
                connection.executescript(f"{file.read_text(encoding='utf-8')}; PRAGMA user_version = {number}")
        return {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_schema")}


async def make_history(path):
    rng = random.Random(0)
    async with Database(path) as database:
        core, results = Core(database), [beats(*rng.sample(PEOPLE, 2)) for _match in range(HISTORY)]
        await record(core, Actor.operator(SERVER_ID), results, at=core.now() - 86400)
    return path


@dataclass
class Trial:
    history: Path
    database: Path
    rng: random.Random
    acknowledged: list = field(default_factory=list)
    killed_while_writing: bool = False
    seats = 2
    """In each new match."""

    async def run(self):
        async with StandIn() as self.discord:
            server = self.discord.add_server(SERVER_ID)
            self.members = [server.add_member(each.name, user_id=each.discord_id) for each in PEOPLE]
            self.moderator = server.add_member("Keeper", manager=True)
            await self.crash(self.new_bot())
            await self.examine(self.check)
            await self.carry_on()
        assert not self.discord.breaches
        return self

    async def examine(self, check):
        assert self.query("PRAGMA integrity_check") == ["ok"]
        assert not self.query("PRAGMA foreign_key_check")
        seats = self.query("SELECT (SELECT count(*) FROM participants WHERE match_id = id) FROM matches ORDER BY id")
        assert {*seats[:HISTORY]} == {2}
        assert {*seats[HISTORY:]} <= {self.seats}
        check()
        async with Database(self.database) as database:
            verdicts = await verify.verify(Core(database), None, lambda _done, _total: None)
        assert [verdict.problems for verdict in verdicts] == [[]]

    async def prepare(self):
        shutil.copy(self.history, self.database)

    async def carry_on(self):
        """What follows the checks, if anything."""

    def new_bot(self):
        return ForkedBot(self.discord, self.database, LADDERKEEP_BACKUPS_KEPT="0")

    async def crash(self, bot):
        await self.prepare()
        async with bot, asyncio.TaskGroup() as group:
            working = group.create_task(self.work())
            await self.wait_for_the_moment()
            self.killed_while_writing = is_being_written(self.database)
            await bot.kill()
            # Replies that left the bot before it died still count as acknowledged.
            await asyncio.sleep(0.05)
            working.cancel()
        assert "Traceback" not in bot.log, bot.log

    async def wait_for_the_moment(self):
        """Somewhere in the next two rounds of the work, at whatever pace this machine is going."""
        started = time.monotonic()
        await until(lambda: self.acknowledged)
        await asyncio.sleep(self.rng.uniform(0, 2 * (time.monotonic() - started)))

    def query(self, sql):
        return query(self.database, sql)

    def logged(self, action):
        return sorted(
            self.query(f"SELECT number FROM audit_log JOIN matches ON matches.id = match_id WHERE action = '{action}'")
        )


class Confirmations(Trial):
    async def work(self):
        self.reported = []
        await asyncio.gather(*map(self._keep_playing, self.members[::2], self.members[1::2]))

    async def _keep_playing(self, winner, loser):
        while True:
            card = await self.discord.slash(winner, "match report", opponent=loser, result="win").answer()
            self.reported.append(number := int(card.buttons["Confirm"].partition(":")[2]))
            assert not (await self.discord.click(loser, card, "Confirm").answer()).refused
            self.acknowledged.append(number)

    def check(self):
        new = f"SELECT number FROM matches WHERE number > {HISTORY}"
        confirmed = sorted(self.query(f"{new} AND status = 'confirmed'"))
        assert set(self.reported) <= set(self.query(new))
        assert set(self.acknowledged) <= set(confirmed)
        assert self.logged("match.confirmed") == confirmed


class Corrections(Trial):
    async def work(self):
        for number in self.rng.sample(range(1, HISTORY // 2), 100):
            preview = await self.discord.slash(self.moderator, "referee void", number=number, reason="Typo").answer()
            assert not (await self.discord.click(self.moderator, preview, "Confirm").answer()).refused
            self.acknowledged.append(number)

    async def wait_for_the_moment(self):
        """Most of a correction is worked out before it takes the writer."""
        await super().wait_for_the_moment()
        await until(lambda: is_being_written(self.database), interval=0.001)

    def check(self):
        voided = sorted(self.query("SELECT number FROM matches WHERE status = 'void'"))
        assert set(self.acknowledged) <= set(voided)
        assert len(voided) <= len(self.acknowledged) + 1
        assert self.logged("match.voided") == voided


class Imports(Trial):
    confirmed = False

    async def work(self):
        pairs = itertools.islice(itertools.permutations(range(50), 2), SHEET_ROWS)
        sheet = "date,winner,loser\n" + "".join(f"2020-03-25,Guest {one},Guest {other}\n" for one, other in pairs)
        preview = await self.discord.slash(self.moderator, "data import", file=("club.csv", sheet.encode())).answer()
        await until(lambda: "Import" in preview.buttons)
        await self.discord.click(self.moderator, preview, "Import").answer()
        self.confirmed = True
        await until(lambda: "is done" in preview.text)
        self.acknowledged.append(1)

    async def wait_for_the_moment(self):
        await until(lambda: self.acknowledged or (self.confirmed and is_being_written(self.database)))
        await asyncio.sleep(self.rng.uniform(0, 1) ** 2)

    def check(self):
        counts = self.query(
            """SELECT (SELECT count(*) FROM imports), (SELECT count(*) FROM matches), count(*)
               FROM players WHERE discord_id IS NULL"""
        )
        everything, nothing = [(1, HISTORY + SHEET_ROWS, 50)], [(0, HISTORY, 0)]
        assert counts == everything or (counts == nothing and not self.acknowledged)


class Migration(Trial):
    async def crash(self, bot):
        schema_at(1, self.database)
        with closing(sqlite3.connect(self.database)) as old, old:
            old.execute("ATTACH ? AS history", [str(self.history)])
            for table in self.query("SELECT name FROM sqlite_schema WHERE type = 'table'"):
                names = "SELECT name FROM pragma_table_info(?1, '{}')"
                shared = old.execute(f"{names.format('main')} INTERSECT {names.format('history')}", [table])
                columns = ", ".join(name for (name,) in shared)
                old.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM history.{table}")
        await bot.start()
        try:
            await until(lambda: self._safety_copies("*"), interval=0.001)
            await asyncio.sleep(self.rng.uniform(0, 0.3) ** 2)
        finally:
            await bot.kill()

    def check(self):
        [version] = self.query("PRAGMA user_version")
        self.killed_while_writing = version < max(migration_files())
        assert set(self.query("SELECT sql FROM sqlite_schema")) == schema_at(version)
        finished = self._safety_copies("*[0-9]")
        assert finished or version == 1
        for database in (self.database, *finished):
            assert query(database, "SELECT count(*) FROM matches WHERE status = 'confirmed'") == [HISTORY]

    def _safety_copies(self, pattern):
        return list(self.database.parent.glob(f"{self.database.name}.before-v{pattern}"))


class BotBesideTheApi(Confirmations):
    """Both processes write, and one is killed. The other has to go on."""

    kills_the_site = False

    async def crash(self, bot):
        await self.prepare()
        async with Database(self.database) as database:
            self.key, self.sent = await keys.create(Core(database), Actor.operator(SERVER_ID), "Arena"), []
        async with bot, SiteProcess(self.discord, self.database) as site, asyncio.TaskGroup() as group:
            tasks = [group.create_task(self.work()), group.create_task(self._keep_sending(site))]
            await until(lambda: self.sent)
            await self.wait_for_the_moment()
            self.killed_while_writing = await until(lambda: is_being_written(self.database), interval=0.001)
            victim, going_on = (site, self.acknowledged) if self.kills_the_site else (bot, self.sent)
            await victim.kill()
            before = len(going_on)
            await until(lambda: len(going_on) > before + 1)
            for task in tasks:
                task.cancel()
        assert "Traceback" not in bot.log + site.log, bot.log + site.log
        # The game server repeats its last request, whose answer it may never have had, and its first.
        async with SiteProcess(self.discord, self.database) as site:
            self.sent.append(await self._send(site, len(self.sent)))
            assert await self._send(site, 0) == self.sent[0]

    async def _keep_sending(self, site):
        with suppress(httpx.TransportError):
            while True:
                self.sent.append(await self._send(site, len(self.sent)))
                await asyncio.sleep(0.05)

    async def _send(self, site, serial):
        headers = {"Authorization": f"Bearer {self.key}", "Idempotency-Key": str(serial)}
        match = {"sides": [["Stoat"], ["Vole"]], "guests": True}
        while (answer := await site.client.post(MATCHES, json=match, headers=headers)).status_code == 429:  # noqa: ASYNC110
            await asyncio.sleep(1)
        assert answer.status_code == 201, answer.text
        return answer.json()["number"]

    def check(self):
        assert self.logged("web.match_sent") == self.sent
        assert set(self.reported) <= set(self.logged("match.reported"))
        assert set(self.acknowledged) <= set(self.logged("match.confirmed"))
        confirmed = self.query(f"SELECT number FROM matches WHERE number > {HISTORY} AND status = 'confirmed'")
        assert sorted(confirmed) == sorted(self.sent + self.logged("match.confirmed"))


class ApiBesideTheBot(BotBesideTheApi):
    kills_the_site = True


TRIALS = (Confirmations, Corrections, Imports, Migration, BotBesideTheApi, ApiBesideTheBot)
