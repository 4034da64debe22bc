"""What a visitor sees first: a report that is waiting for them."""

from bot.demo.stage import Stage

ORDER = 90


async def seed(stage: Stage) -> None:
    await stage.run("Marten", "match report", opponent=stage.members["Otter"], result="loss", score="1-3")
