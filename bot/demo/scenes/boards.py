"""A live board, roles for the top of its table, and a weekly recap."""

from bot.demo.stage import MODERATOR, Stage
from bot.features.boards import recaps
from bot.features.ladders import ladders
from bot.features.roles import roles
from bot.features.roles.bands import Band, Measure

ORDER = 40

_ROLES = {"Champion": Band(Measure.PLACE, None, 1), "Contender": Band(Measure.RATING, 1600, None)}


async def seed(stage: Stage) -> None:
    core, actor = stage.core, stage.actor()
    ladder = await ladders.pick(core, actor, None)
    for name, band in _ROLES.items():
        await roles.add(core, actor, stage.guild.create_role(name).id, name, ladder, band)
    await recaps.start(core, actor, ladder, stage.channel.id, weekday=0)
    await stage.run(MODERATOR, "board pin")
