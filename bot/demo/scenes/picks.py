"""A fighting-game ladder with a match format, stages and characters."""

from random import Random

from bot.core import ledger
from bot.demo.stage import Stage
from bot.features.ladders import ladders, rules
from bot.features.matches import result
from bot.features.matches.picks import Picks
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.system import Format
from storage import matches
from storage.matches import Status

ORDER = 12
MATCHES = 90
DAYS = 60

STAGES = ("Harbour", "Rooftops", "Ice Cave", "Старый мост")
FIGHTERS = ("Brawler", "Ninja", "Grappler", "Archer", "Ведьма")
_PLAYERS = ("Otter", "Marten", "Рысь", "Kestrel", "Stoat")


async def seed(stage: Stage) -> None:
    actor, now, random = stage.actor(), stage.core.now(), Random("Arcade")
    settings = {"lengths": ("ft3",), "draws": False, "team_sizes": ("1v1",), "maps": STAGES, "characters": FIGHTERS}
    async with stage.core.db.write() as db:
        ladder = await ladders.add(db, actor, now - DAYS * DAY, "Arcade", default_for(Format.SIDES).kind)
        await rules.store(db, actor, now - DAYS * DAY, ladder, settings)
        for days_ago in sorted((random.uniform(5, DAYS - 1) for _match in range(MATCHES)), reverse=True):
            names = random.sample(_PLAYERS, 2)
            usual = {stage.person(name): FIGHTERS[_PLAYERS.index(name)] for name in names}
            played = result.two_sides([stage.person(names[0])], [stage.person(names[1])], 1, f"3-{random.randrange(3)}")
            new = await played.enrolled(db, actor.guild_id, now - int(days_ago * DAY))
            [match_id], _numbers = await matches.add(db, ladder, [new], Status.CONFIRMED, now, None)
            chosen = {
                person: own if random.random() < 0.7 else random.choice(FIGHTERS) for person, own in usual.items()
            }
            await Picks(random.choice(STAGES), chosen).store(db, actor.guild_id, match_id)
        await ledger.replay(db, ladder, (now - DAYS * DAY, 0))
