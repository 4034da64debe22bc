"""What a visitor sees first: the club panel, and a report that is waiting for them."""

from bot.demo.stage import MODERATOR, Stage
from bot.features.club import panels

# Just above the live board, which the report is about to change.
ORDER = 39


async def seed(stage: Stage) -> None:
    await stage.run(MODERATOR, "board panel")
    stage.opening_message_id = (await panels.of_guild(stage.core, stage.guild.id))[stage.channel.id].message_id
    marten = stage.members["Marten"]
    [panel] = [each for each in stage.channel.history() if each.id == stage.opening_message_id]
    form = await marten.click(panel, custom_id="club.report")
    await marten.submit_modal(form, {"opponents": [stage.members["Otter"]], "result": "loss", "score": "1-3"})
