"""Ranks on the main ladder, and a nickname template that the visitor can ask for."""

from bot.demo.stage import Stage
from bot.features.ladders import ladders, rules
from bot.features.nicknames import templates

ORDER = 16


async def seed(stage: Stage) -> None:
    core, actor = stage.core, stage.actor()
    ladder = await ladders.pick(core, actor, "Main")
    ranks = rules.read_settings(ladder, {"own_ranks": "Bronze, Silver 1425, Gold 1550, Diamond 1675"})
    await rules.change(stage.days_ago(1), actor, ladder, ranks)
    await templates.change(core, actor, ladder, {"nickname": templates.EXAMPLE})
