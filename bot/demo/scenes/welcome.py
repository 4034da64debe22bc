"""What a visitor sees first: a report that is waiting for them."""

from bot.demo.stage import Stage

# Just above the live board, so that Confirm and the top of the table fit on one screen.
ORDER = 39


async def seed(stage: Stage) -> None:
    card = await stage.run("Marten", "match report", opponent=stage.members["Otter"], result="loss", score="1-3")
    stage.opening_message_id = card.response.id if card.response else None
