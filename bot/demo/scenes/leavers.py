"""Leavers and strangers on the Auto Chess ladder, with a report that has both."""

from bot.demo.stage import Stage
from bot.features.ladders import ladders, rules

ORDER = 34


async def seed(stage: Stage) -> None:
    ladder = await ladders.pick(stage.core, stage.actor(), "Auto Chess")
    await rules.change(stage.core, stage.actor(), ladder, {"leavers": True, "max_strangers": 3})
    order = "Kestrel, bot, Рысь, Marten (left), Stoat, Badger, 2 bots"
    await stage.run("Kestrel", "match lobby", players=order, ladder="Auto Chess")
