"""A doubles queue that is one player short, for the visitor to fill."""

from bot.demo.stage import Stage
from bot.features.queue import waiting
from bot.features.queue.waiting import QueueOptions

ORDER = 35


async def seed(stage: Stage) -> None:
    queue = await waiting.choose(stage.core, stage.actor(), QueueOptions("Doubles"))
    for name in ("Marten", "Night Heron"):
        await waiting.join(stage.core, stage.actor(name), stage.person(name), queue.id)
    await stage.run("Badger", "queue join", ladder="Doubles")
