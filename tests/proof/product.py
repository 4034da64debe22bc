"""The real services on a real database, behind plain calls that take names."""

import asyncio
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core import ledger
from bot.core.context import STRANGER, Actor, Core, Person
from bot.features.ladders import ladders, standings
from bot.features.matches import result, views
from bot.features.seasons import podiums
from storage import matches, players, ratings
from storage.engine.database import Database
from storage.ledger import BEGINNING, END, seasons
from tests.proof.strategies import KIND_OF, OF_LOBBIES
from tests.support.clock import Clock

GUILD = 1
MODERATOR = Actor.operator(GUILD)
MEMBERS = {name: number for number, name in enumerate(["Otter", "Marten", "Badger", "Heron", "Stoat", "Wren"], 1)}


def person(name):
    return Person(name, MEMBERS.get(name))


def actor(name):
    return Actor(GUILD, person(name))


def stated(kind, sides, sets, losers_first=False, leavers=()):
    if kind in OF_LOBBIES:
        ties = (tie for _place, tie in groupby(sides, itemgetter(1)))
        order = [[person(*side) if side else STRANGER for side, _place in tie] for tie in ties]
        return result.lobby(order, map(person, leavers))
    step = -1 if losers_first else 1
    first, second = ([person(name) for name in side] for side, _place in sides[::step])
    score = " ".join("{}-{}".format(*each[::step]) for each in sets)
    return result.two_sides(first, second, (sides[1][1] - 1) * step, score)


class Product:
    def __init__(self):
        self._folder, self._runner = TemporaryDirectory(), asyncio.Runner()
        self.run, self.clock = self._runner.run, Clock()
        self._open()
        self.ladders = {name: self.call(ladders.create, MODERATOR, name, kind) for name, kind in KIND_OF.items()}

    def _open(self):
        self.core = Core(Database(Path(self._folder.name) / "proof.db"), self.clock)
        self.run(self.core.db.open())

    def restart(self):
        self.run(self.core.db.close())
        self._open()

    def close(self):
        self.run(self.core.db.close())
        self._runner.close()
        self._folder.cleanup()

    def call(self, service, *arguments):
        return self.run(service(self.core, *arguments))

    def match(self, number):
        return self.call(views.show, GUILD, number).match

    async def stored(self, home):
        """The tables and changes, in the model's form, and the podium of each closed season."""
        ladder, db = self.ladders[home], self.core.db.quick
        name_of = {player.id: player.name for player in await players.everyone(db, GUILD)}
        book, tables, medals = await ledger.rulebook(db, ladder), [], []
        for season in await seasons(db, ladder.id):
            table = await standings.table(db, ladder, self.core.now(), season)
            records = await ledger.standings_before(db, ladder, table.before, name_of)
            left = {each: await matches.count_left(db, ladder.id, each, season.start, season.end) for each in records}
            tables.append({name_of[p.player]: (*_row(p, records[p.player]), left[p.player]) for p in table.placings})
            if season.is_closed:
                medals.append({name_of[p.player]: p.rank for p in await podiums.medallists(db, ladder, season, book)})
        changes = [
            (step.at, name_of[step.player_id], step.earned_before, step.earned)
            for step in sorted(await ratings.steps_between(db, ladder.id, BEGINNING, END), key=itemgetter(0, 1))
            if step.outcome is not None
        ]
        return tables, changes, medals


def _row(placing, record):
    return placing.rank, placing.earned, placing.decay, record.matches, record.wins, record.losses, record.draws
