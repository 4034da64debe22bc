"""What a visitor sees first: the club panel, a report that is waiting for them, and where to go next."""

from bot.demo.scenes import cup, draft
from bot.demo.stage import MODERATOR, Stage
from bot.features.club import panels

# Just above the live board, which the report is about to change.
ORDER = 39

_WELCOME = (
    "Welcome, Otter! Further up you can [join a drafted 5v5]({draft}), or [finish the Arcade Cup]({cup})."
    " The others take their own turns."
)


async def seed(stage: Stage) -> None:
    await stage.run(MODERATOR, "board panel")
    stage.opening_message_id = (await panels.of_guild(stage.core, stage.guild.id))[stage.channel.id].message_id
    marten, history = stage.members["Marten"], stage.channel.history()
    [panel] = [each for each in history if each.id == stage.opening_message_id]
    form = await marten.click(panel, custom_id="club.report")
    await marten.submit_modal(form, {"opponents": [stage.members["Otter"]], "result": "loss", "score": "1-3"})
    bracket = next(each for each in history if cup.NAME in each.content)
    queue = next(each for each in history if each.embeds and draft.NAME in (each.embeds[0].title or ""))
    await stage.members[MODERATOR].send(stage.channel, _WELCOME.format(draft=queue.jump_url, cup=bracket.jump_url))
