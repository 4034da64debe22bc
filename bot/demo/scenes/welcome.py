"""What a visitor sees first: a word from the moderator, the club panel, and a report that is waiting for them."""

from bot.demo.stage import MODERATOR, Stage
from bot.features.club import panels

# Just above the live board, which the report is about to change.
ORDER = 39

_WELCOME = (
    "Welcome, Otter! Scroll up to **Join** a drafted 5v5, or to play your semi-final in the **Arcade Cup**."
    " The others take their own turns."
)


async def seed(stage: Stage) -> None:
    stage.opening_message_id = (await stage.members[MODERATOR].send(stage.channel, _WELCOME)).id
    await stage.run(MODERATOR, "board panel")
    panel_id = (await panels.of_guild(stage.core, stage.guild.id))[stage.channel.id].message_id
    marten = stage.members["Marten"]
    [panel] = [each for each in stage.channel.history() if each.id == panel_id]
    form = await marten.click(panel, custom_id="club.report")
    await marten.submit_modal(form, {"opponents": [stage.members["Otter"]], "result": "loss", "score": "1-3"})
