"""Large invented databases for the benchmarks, built once and then reused from a folder."""

import random
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.core import ledger, people
from bot.core.context import Actor, Core, Person
from bot.features.boards import boards
from bot.features.ladders import ladders
from bot.features.roles import roles
from bot.features.roles.bands import Band, Measure
from bot.scoring.ratings.decay import DAY
from storage import matches
from storage.engine.database import Database
from storage.ledger import BEGINNING
from storage.matches import NewMatch, Status

HISTORY_SECONDS = 180 * DAY
_FIRST_SERVER, _FIRST_USER = 10**17, 2 * 10**17
_HANDLES = ("Otter", "Marten", "Рысь", "Heron", "Badger", "Stoat", "Wren", "Ёж", "Pike", "Ermine", "Raven")


class Club(NamedTuple):
    """A server with one ladder."""

    number: int
    players: int
    matches: int
    kind: str = "elo"

    @property
    def id(self):
        return _FIRST_SERVER + self.number

    def person(self, seat):
        serial = self.number * self.players + seat
        return Person(f"{_HANDLES[serial % len(_HANDLES)]} {serial}", _FIRST_USER + serial)


THOUSAND_CLUBS = [Club(0, 100, 100_000), *(Club(number, 100, 901) for number in range(1, 1000))]
"""100,000 players and a million matches, a tenth of them on the first server."""


@contextmanager
def workplace():
    """The folder named on the command line, which keeps the databases for the next run, or else a temporary one."""
    with TemporaryDirectory() as temporary:
        folder = Path(sys.argv[1] if sys.argv[1:] else temporary)
        folder.mkdir(parents=True, exist_ok=True)
        yield folder


async def built(folder, clubs):
    """The path of a database that holds these clubs."""
    players, played = sum(club.players for club in clubs), sum(club.matches for club in clubs)
    path = folder / f"{len(clubs)}-{clubs[0].kind}-servers-{players}-players-{played}-matches.db"
    if not path.exists():
        print(f"Building {path.name}", flush=True)
        draft = path.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        async with Database(draft) as db:
            for club in clubs:
                await seed(Core(db), club)
        draft.rename(path)
    return path


async def seed(core, club):
    """Random pairs, at an even pace that ends now."""
    chance, now = random.Random(club.number), core.now()
    async with core.db.write() as db:
        ladder = await ladders.add(db, Actor.operator(club.id), now, "Main", club.kind)
        ids = [(await people.enrol(db, club.id, club.person(seat))).id for seat in range(club.players)]
        moments = (now - HISTORY_SECONDS * left // club.matches for left in range(club.matches, 0, -1))
        pairs = ((at, *chance.sample(ids, 2)) for at in moments)
        history = [NewMatch(at, [([winner], 1), ([loser], 2)], "3-1") for at, winner, loser in pairs]
        await matches.add(db, ladder, history, Status.CONFIRMED, now, None)
        await ledger.replay(db, ladder, BEGINNING)
    return ladder


async def furnish(core, server, top):
    """A live board and a role for the `top` players, on a server of the stand-in that has a ladder."""
    actor = replace(Actor.operator(server.id), channel_id=server.channel_id)
    ladder, role = await ladders.find(core.db.quick, server.id, "Main"), server.add_role("Top")
    await boards.pin(core, actor, ladder, server.channel_id)
    await roles.add(core, actor, role.id, role.name, ladder, Band(Measure.PLACE, 1, top))
