"""The demo on a club's own history."""

from collections.abc import Awaitable, Callable

from bot.core.context import Actor, Core
from bot.demo.stage import PLAYERS, Stage
from bot.features.imports import ImportSummary
from bot.features.ladders import ladders, rules


async def seed(bring_in: Callable[[Core, Actor], Awaitable[ImportSummary]], stage: Stage) -> None:
    core, actor = stage.core, stage.actor()
    report = await bring_in(core, actor)
    # An old history, or ratings with no matches yet, would otherwise open on an empty board.
    if report.top and (report.sheet.ratings or all(row.idle for row in report.top)):
        await rules.change(core, actor, await ladders.pick(core, actor, None), {"max_idle_days": 0, "min_matches": 0})
    await stage.run(PLAYERS[0], "leaderboard")
