"""`/board`: live boards and the weekly recap."""

from bot.chat.client import ChatClient
from cogs.boards.commands import Boards
from cogs.boards.live import LiveBoards
from cogs.boards.weekly import WeeklyRecaps


async def setup(bot: ChatClient) -> None:
    WeeklyRecaps(bot)
    await bot.add_cog(Boards(LiveBoards(bot)))
