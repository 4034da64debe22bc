"""`/board`: live boards and the weekly recap."""

from bot.client import Ladderkeep
from cogs.boards.commands import Boards
from cogs.boards.live import LiveBoards
from cogs.boards.weekly import WeeklyRecaps


async def setup(bot: Ladderkeep) -> None:
    WeeklyRecaps(bot)
    await bot.add_cog(Boards(LiveBoards(bot)))
