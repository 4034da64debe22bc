"""The demo on a club's own history."""

from bot.cli.importing import import_sheet
from bot.demo.stage import PLAYERS, Stage
from bot.services import ladders, rules
from bot.services.imports import Request


async def seed(data: bytes, request: Request, stage: Stage, *, skip_bad: bool) -> None:
    core, actor = stage.core, stage.actor()
    report = await import_sheet(core, actor, data, request, skip_bad=skip_bad)
    # An old history, or ratings with no matches yet, would otherwise open on an empty board.
    if report.top and (report.sheet.ratings or all(row.idle for row in report.top)):
        await rules.change(core, actor, await ladders.pick(core, actor, None), {"max_idle_days": 0, "min_matches": 0})
    await stage.run(PLAYERS[0], "leaderboard")
