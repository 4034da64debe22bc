"""An Auto Chess queue and a doubles queue, each one player short, for the visitor to fill."""

from bot.demo.stage import PLAYERS, Stage
from bot.features.queue import waiting
from bot.features.queue.settings import QueueSettings
from bot.features.queue.waiting import QueueOptions

ORDER = 35


async def seed(stage: Stage) -> None:
    lobby = await waiting.choose(stage.core, stage.actor(), QueueOptions("Auto Chess"))
    for name in PLAYERS[-7:]:
        # They are ready for as long as they wait, so that the visitor need not answer for each of them.
        actor, person = stage.actor(name), stage.person(name)
        await waiting.join(stage.core, actor, person, lobby.id, ready_minutes=QueueSettings().wait_minutes)
    await stage.run(PLAYERS[-1], "queue show", ladder="Auto Chess")
    queue = await waiting.choose(stage.core, stage.actor(), QueueOptions("Doubles"))
    for name in ("Marten", "Night Heron"):
        await waiting.join(stage.core, stage.actor(name), stage.person(name), queue.id)
    await stage.run("Badger", "queue join", ladder="Doubles")
