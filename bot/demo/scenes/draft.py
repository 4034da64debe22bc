"""A 5v5 ladder rated by Skill, whose queue has a captains' draft and map bans. The visitor is one of its best."""

from random import Random

from bot.core import ledger
from bot.demo.stage import PLAYERS, Stage
from bot.features.ladders import ladders, rules
from bot.features.matches import result
from bot.features.queue import configuring, waiting
from bot.features.queue.waiting import QueueOptions
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import default_for, rivals_of
from bot.scoring.ratings.system import Format
from storage import matches
from storage.matches import Status

ORDER = 37
NAME = "Arena"
MATCHES = 60
DAYS = 45

_MAPS = ("Dam", "Delta", "Mill", "Quarry", "Rapids")
_STRENGTH = {name: -0.05 * place for place, name in enumerate(PLAYERS)} | {"Otter": 0.3}
# The turns are long, since a visitor is reading each card for the first time.
_QUEUE = {"teams": "draft", "maps": "bans", "confirmed_by": "majority", "largest_party": 2, "pick_seconds": 180}


async def seed(stage: Stage) -> None:
    await _history(stage)
    core, actor = stage.core, stage.actor()
    queue = await waiting.choose(core, actor, QueueOptions(NAME, team_size=5))
    await configuring.change(core, actor, queue.id, _QUEUE)
    for name in PLAYERS[1:6]:
        await waiting.join(core, stage.actor(name), stage.person(name), queue.id)
    await stage.run(PLAYERS[6], "queue join", ladder=NAME)


async def _history(stage: Stage) -> None:
    actor, now, random = stage.actor(), stage.core.now(), Random(NAME)
    async with stage.core.db.write() as db:
        # The other ladders show the default system.
        ladder = await ladders.add(db, actor, now - DAYS * DAY, NAME, rivals_of(default_for(Format.SIDES).kind)[0])
        await rules.store(db, actor, now - DAYS * DAY, ladder, {"draws": False, "team_sizes": ("5v5",), "maps": _MAPS})
        games = []
        for days_ago in sorted((random.uniform(1, DAYS - 1) for _match in range(MATCHES)), reverse=True):
            ten = random.sample(PLAYERS, 10)
            sides = sorted([ten[:5], ten[5:]], key=lambda side: -random.gauss(sum(map(_STRENGTH.__getitem__, side)), 1))
            winners, losers = ([*map(stage.person, side)] for side in sides)
            played = result.two_sides(winners, losers, 1, None)
            games.append(await played.enrolled(db, actor.guild_id, now - int(days_ago * DAY)))
        await matches.add(db, ladder, games, Status.CONFIRMED, now, None)
        await ledger.replay(db, ladder, (now - DAYS * DAY, 0))
