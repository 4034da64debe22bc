"""The demo on a club's own history."""

from bot.cli.importing import import_sheet
from bot.demo.stage import PLAYERS, Stage
from bot.services.imports import Request


async def seed(data: bytes, request: Request, stage: Stage, *, skip_bad: bool) -> None:
    await import_sheet(stage.core, stage.actor(), data, request, skip_bad=skip_bad)
    await stage.run(PLAYERS[0], "leaderboard")
