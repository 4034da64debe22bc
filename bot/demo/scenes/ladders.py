"""Eight months of singles, doubles and Auto Chess, played out from each member's hidden strength."""

from collections.abc import Callable, Iterator
from random import Random

from bot.core import ledger, people
from bot.demo.stage import Stage
from bot.features.ladders import ladders
from bot.features.matches import result
from bot.features.matches.result import Result
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.system import Format
from storage import matches
from storage.matches import Status

ORDER = 10
DAYS = 240

# These leave Marten just ahead of Otter, so that the report waiting for the visitor changes the leader.
_STRENGTH = {
    "Otter": 1.0, "Рысь": 0.9, "Night Heron": 0.7, "Badger": 0.2, "Marten": 1.2, "Ёж": 0.4, "lynx_7": -0.3,
    "Сокол": 0.1, "Kestrel": -0.6, "Pine Vole": -0.2, "たぬき": 0.5, "Stoat": -0.9, "Wren": -0.5, "Old Moose": 1.3,
}  # fmt: skip
# The days ago between which a player was away: one has decayed, one is just back, and one is new.
_AWAY = {"Old Moose": (85, 0), "Badger": (130, 50), "Wren": (DAYS, 5)}

Game = Callable[[Stage, Random, list[str]], Result]


async def seed(stage: Stage) -> None:
    actor, now = stage.actor(), stage.core.now()
    schedule: list[tuple[str, Format, int, Game]] = [
        ("Main", Format.SIDES, 330, _singles),
        ("Doubles", Format.SIDES, 130, _doubles),
        ("Auto Chess", Format.LOBBY, 90, _lobby),
    ]
    async with stage.core.db.write() as db:
        for name in stage.members:
            await people.enrol(db, actor.guild_id, stage.person(name))
        for name, shape, count, game in schedule:
            ladder = await ladders.add(db, actor, now - DAYS * DAY, name, default_for(shape).kind)
            games = [await played.enrolled(db, actor.guild_id, at) for at, played in _games(stage, name, count, game)]
            await matches.add(db, ladder, games, Status.CONFIRMED, now, None)
            await ledger.replay(db, ladder, (games[0].played_at, 0))
    await ladders.set_default(stage.core, actor, stage.channel.id, await ladders.pick(stage.core, actor, "Main"))


def _games(stage: Stage, ladder: str, count: int, game: Game) -> Iterator[tuple[int, Result]]:
    random = Random(ladder)
    for days_ago in sorted((random.uniform(0.1, DAYS) for _game in range(count)), reverse=True):
        present = [name for name in _STRENGTH if name not in _AWAY or not _AWAY[name][0] >= days_ago >= _AWAY[name][1]]
        random.shuffle(present)
        yield stage.core.now() - int(days_ago * DAY), game(stage, random, present)


def _form(random: Random, names: list[str]) -> float:
    return sum(random.gauss(_STRENGTH[name], 1) for name in names)


def _two_sides(stage: Stage, random: Random, sides: list[list[str]], to_win: int) -> Result:
    winners, losers = ([stage.person(name) for name in side] for side in sorted(sides, key=lambda s: -_form(random, s)))
    if random.random() < 0.05:
        return result.two_sides(winners, losers, 0, f"{to_win - 1}-{to_win - 1}")
    return result.two_sides(winners, losers, 1, f"{to_win}-{random.randrange(to_win)}")


def _singles(stage: Stage, random: Random, present: list[str]) -> Result:
    return _two_sides(stage, random, [present[:1], present[1:2]], to_win=3)


def _doubles(stage: Stage, random: Random, present: list[str]) -> Result:
    return _two_sides(stage, random, [present[:2], present[2:4]], to_win=10)


def _lobby(stage: Stage, random: Random, present: list[str]) -> Result:
    return result.lobby([[stage.person(name)] for name in sorted(present[:8], key=lambda name: -_form(random, [name]))])
